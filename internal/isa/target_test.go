package isa

import (
	"io/fs"
	"testing"
)

func TestBuiltInFilesAreSound(t *testing.T) {
	files, err := fs.ReadDir(targetFiles, "targets")
	if err != nil || len(files) == 0 {
		t.Fatal("there are no files", err)
	}
	for _, file := range files {
		records := loadTargetFile("targets/" + file.Name())
		if found := records.Diagnostics(); len(found) > 0 {
			t.Errorf("%s: %v", file.Name(), found)
		}
		if tables := records.DerivedFrom("InstructionTable"); len(tables) != 1 {
			t.Errorf("%s has %d tables", file.Name(), len(tables))
		}
		for _, rule := range records.DerivedFrom("TableEncoding") {
			for text := range rule.Value("Unless").Elems() {
				condition, _ := text.Text()
				if _, err := parseCondition(condition); err != nil {
					t.Errorf("%s: %v", file.Name(), err)
				}
			}
		}
	}
}

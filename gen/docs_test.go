package gen_test

import (
	"os"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/tgparse"
)

// TestDocs runs the examples on the pages about tables. Blocks that share a name after
// their language are one example: its TableGen, Go statements that use the
// table, and the text that those print or that checking reports.
func TestDocs(t *testing.T) {
	t.Parallel()
	var page []byte
	for _, name := range []string{"tables", "columns", "processors", "searchable", "instructions", "targets"} {
		text, err := os.ReadFile("../docs/" + name + ".md")
		if err != nil {
			t.Fatal(err)
		}
		page = append(page, text...)
	}
	examples := map[string]map[string]string{}
	for _, block := range regexp.MustCompile("(?s)```(\\w+) (\\w+)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		if examples[block[2]] == nil {
			examples[block[2]] = map[string]string{}
		}
		examples[block[2]][block[1]] = block[3]
	}
	if len(examples) == 0 {
		t.Fatal("no examples")
	}
	all, got := program{}, map[string]string{}
	for name, blocks := range examples {
		model, found := check(t, name+".td", tgparse.Options{FS: fstest.MapFS{name + ".td": {Data: []byte(blocks["tablegen"])}}})
		if len(found) > 0 {
			got[name] = found.Error() + "\n"
		} else {
			all.add(name, blocks["go"], printGo(t, model))
		}
	}
	printed := all.run(t)
	for name, blocks := range examples {
		if text := got[name] + printed[name]; text != blocks["text"] {
			t.Errorf("%s (-page +got):\n%s", name, cmp.Diff(blocks["text"], text))
		}
	}
}

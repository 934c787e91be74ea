package docs

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestLayout holds the table of packages in development.md against the packages and their imports.
func TestLayout(t *testing.T) {
	const module = "github.com/tblgo/tblgo/"
	page, err := os.ReadFile("development.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "| Package | Job |")
	table, _, _ = strings.Cut(table, "\n\n")
	rows := map[string]int{}
	for i, row := range strings.Split(table, "\n|") {
		cell, _, _ := strings.Cut(row, "|")
		for _, name := range regexp.MustCompile(`[a-z][^\x60]+`).FindAllString(cell, -1) {
			rows[name] = i
		}
	}
	entryOf := func(pkg string) string {
		if top, _, _ := strings.Cut(pkg, "/"); rows[top+"/..."] > 0 {
			return top + "/..."
		}
		return pkg
	}
	list, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for line := range strings.Lines(string(list)) {
		words := strings.Fields(line)
		entry := entryOf(strings.TrimPrefix(words[0], module))
		if found = append(found, entry); rows[entry] == 0 {
			t.Errorf("the table lacks %s", entry)
		}
		for _, path := range words[1:] {
			if pkg, ours := strings.CutPrefix(path, module); ours && entryOf(pkg) != entry && rows[entryOf(pkg)] <= rows[entry] {
				t.Errorf("%s imports %s, which is not below it", entry, pkg)
			}
		}
	}
	for entry := range rows {
		if !slices.Contains(found, entry) {
			t.Errorf("there is no package %s", entry)
		}
	}
}

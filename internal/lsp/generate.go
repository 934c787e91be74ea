package lsp

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// maxEntries is how many files and directories of one folder are searched for go:generate lines.
const maxEntries = 200_000

// A generateScanner finds the roots that go:generate lines name.
type generateScanner struct {
	roots func(args []string) []Root
	files map[string]scannedFile
}

type scannedFile struct {
	stamp stamp
	roots []Root
}

// scan returns the roots of the Go files below dir. Like the go command, it
// leaves out testdata, vendor, and names that start with a dot or an underscore.
func (g *generateScanner) scan(dir string) []Root {
	var roots []Root
	entries := 0
	// A directory that cannot be read has no roots. The separator follows a link.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
		if entries++; entries > maxEntries || entry == nil {
			return fs.SkipAll
		}
		name := entry.Name()
		ignored := entries > 1 && (name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor" || name == "node_modules")
		switch {
		case entry.IsDir() && (ignored || err != nil):
			return fs.SkipDir
		case !ignored && entry.Type().IsRegular() && strings.HasSuffix(name, ".go"):
			if now := stampOf(file); g.files[file].stamp != now {
				g.files[file] = scannedFile{now, g.read(file)}
			}
			roots = append(roots, g.files[file].roots...)
		}
		return nil
	})
	return roots
}

func (g *generateScanner) read(file string) []Root {
	text, err := os.ReadFile(file)
	if err != nil || !bytes.Contains(text, []byte("tblgo")) {
		return nil
	}
	var roots []Root
	aliases := map[string][]string{}
	for line := range strings.Lines(string(text)) {
		rest, ok := strings.CutPrefix(line, "//go:generate")
		if !ok || strings.TrimLeft(rest, " \t") == rest {
			continue
		}
		words := generateWords(rest, file)
		if len(words) > 2 && words[0] == "-command" {
			aliases[words[1]] = words[2:]
			continue
		}
		if len(words) > 0 && aliases[words[0]] != nil {
			words = slices.Concat(aliases[words[0]], words[1:])
		}
		if i := slices.IndexFunc(words, namesTblgo); i >= 0 {
			for _, root := range g.roots(words[i+1:]) {
				root.IncludeDirs = append(root.IncludeDirs, ".") // the command's working directory
				roots = append(roots, root.within(filepath.Dir(file)))
			}
		}
	}
	return roots
}

// namesTblgo reports whether word is the program, as a command or as a package to run.
func namesTblgo(word string) bool {
	name, _, _ := strings.Cut(path.Base(filepath.ToSlash(word)), "@")
	return name == "tblgo" || name == "tblgo.exe"
}

var generateWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(\\.|[^"\\])*"|\S+`) })

// generateWords splits a line of the given file, and expands its variables, as go generate does.
func generateWords(line, file string) []string {
	variables := map[string]string{"GOFILE": filepath.Base(file), "GOOS": runtime.GOOS, "GOARCH": runtime.GOARCH, "DOLLAR": "$"}
	words := generateWord().FindAllString(line, -1)
	for i, word := range words {
		if unquoted, err := strconv.Unquote(word); err == nil && word[0] == '"' {
			word = unquoted
		}
		words[i] = os.Expand(word, func(name string) string {
			if name == "GOPACKAGE" {
				return "p" // it can only name the output, which does not matter here
			}
			return cmp.Or(variables[name], os.Getenv(name))
		})
	}
	return words
}

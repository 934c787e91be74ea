// Package gogenerate reads the go:generate lines of a Go file, as go generate does.
package gogenerate

import (
	"cmp"
	"go/parser"
	"go/token"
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

var word = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(\\.|[^"\\])*"|\S+`) })

// Arguments returns what each go:generate line of a file that runs tblgo passes to it.
func Arguments(file, text string) [][]string {
	var all [][]string
	for _, words := range commands(file, text) {
		if i := slices.IndexFunc(words, namesTblgo); i >= 0 {
			all = append(all, words[i+1:])
		}
	}
	return all
}

// namesTblgo reports whether word is the program, as a command or as a package to run.
func namesTblgo(word string) bool {
	name, _, _ := strings.Cut(path.Base(filepath.ToSlash(word)), "@")
	return name == "tblgo" || name == "tblgo.exe"
}

// commands returns the words of each command that go generate runs for a file, with variables and aliases expanded.
func commands(file, text string) [][]string {
	variables := map[string]string{
		"GOFILE": filepath.Base(file), "GOOS": runtime.GOOS, "GOARCH": runtime.GOARCH, "DOLLAR": "$",
	}
	if tree, err := parser.ParseFile(token.NewFileSet(), file, text, parser.PackageClauseOnly); err == nil {
		variables["GOPACKAGE"] = tree.Name.Name
	}
	var all [][]string
	aliases := map[string][]string{}
	for i, line := range strings.Split(text, "\n") {
		rest, ok := strings.CutPrefix(line, "//go:generate")
		if !ok || strings.TrimLeft(rest, " \t") == rest {
			continue
		}
		words := split(rest)
		if len(words) > 2 && words[0] == "-command" {
			aliases[words[1]] = words[2:]
			continue
		}
		if len(words) > 0 && aliases[words[0]] != nil {
			words = slices.Concat(aliases[words[0]], words[1:])
		}
		variables["GOLINE"] = strconv.Itoa(i + 1)
		for i := range words {
			words[i] = os.Expand(words[i], func(name string) string { return cmp.Or(variables[name], os.Getenv(name)) })
		}
		all = append(all, words)
	}
	return all
}

func split(line string) []string {
	words := word().FindAllString(line, -1)
	for i, word := range words {
		if unquoted, err := strconv.Unquote(word); err == nil && word[0] == '"' {
			words[i] = unquoted
		}
	}
	return words
}

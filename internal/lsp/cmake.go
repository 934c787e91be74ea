package lsp

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// compileCommandsName is the file in which LLVM's CMake rules list the roots of a build, each as
//
//	--- !FileInfo:
//	  filepath: "/llvm/lib/Target/X86/X86.td"
//	  includes: "/llvm/include;/llvm/lib/Target"
//
// That is YAML, but CMake pastes these very lines together, so they are read as lines.
const compileCommandsName = "tablegen_compile_commands.yml"

// buildRoots returns the roots that such a file lists. A root that several rules read gets the directories of all.
func (s *server) buildRoots(file *diag.File) []Root {
	var roots []Root
	indexOf, current := map[string]int{}, -1
	dir := filepath.Dir(file.Name)
	for i, line := range strings.Split(file.Text, "\n") {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		value = unquote(strings.TrimSpace(value))
		switch {
		case key == "" || key == "..." || key[0] == '#':
		case strings.HasPrefix(key, "---"):
			current = -1
		case key == "filepath":
			var known bool
			current, known = indexOf[value]
			if !known {
				current, indexOf[value], roots = len(roots), len(roots), append(roots, Root{File: resolve(dir, value)})
			}
		case key == "includes" && current >= 0:
			for include := range strings.SplitSeq(value, ";") {
				if root := &roots[current]; include != "" && !slices.Contains(root.IncludeDirs, resolve(dir, include)) {
					root.IncludeDirs = append(root.IncludeDirs, resolve(dir, include))
				}
			}
		default:
			s.warn("%s:%d: expected filepath and then includes, as CMake writes them; the rest is left out", file.Name, i+1)
			return roots
		}
	}
	return roots
}

// unquote takes the quotes off a value. CMake escapes nothing, so a backslash that starts no escape stays.
func unquote(value string) string {
	if text, err := strconv.Unquote(value); err == nil {
		return text
	}
	return strings.Trim(value, `"'`)
}

// buildsAbove returns the lists of the builds that may know a directory: those in it
// and in each one above it, up to the top of its workspace folder or repository.
func buildsAbove(dir string, folders []string) []string {
	top := paths.Repository(dir)
	for _, folder := range folders {
		if isWithin(dir, folder) && (top == "" || isWithin(top, folder)) {
			top = folder
		}
	}
	lists := buildsIn(dir, 2)
	for top != "" && dir != top {
		dir = filepath.Dir(dir)
		lists = append(lists, buildsIn(dir, 2)...)
	}
	return lists
}

// buildsIn returns the list in dir, or else those in the directories within it, as far down as build/debug.
func buildsIn(dir string, depth int) []string {
	if list := filepath.Join(dir, compileCommandsName); stampOf(list).regular {
		return []string{list}
	} else if depth == 0 {
		return nil
	}
	var lists []string
	entries, _ := os.ReadDir(dir) // a directory that cannot be read holds no build
	for _, entry := range entries {
		below := 0
		if name := strings.ToLower(entry.Name()); strings.Contains(name, "build") || name == "out" {
			below = depth - 1
		}
		if !entry.Type().IsRegular() {
			lists = append(lists, buildsIn(filepath.Join(dir, entry.Name()), below)...)
		}
	}
	return lists
}

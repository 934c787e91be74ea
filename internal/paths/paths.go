// Package paths says where a file really is, whatever links and working directory it was named through.
package paths

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

const separator = string(filepath.Separator)

// Abs returns an absolute name for the same file. Unlike filepath.Abs, it keeps
// each "..", which after a link leads to the parent of the link's target.
func Abs(name string) string {
	if runtime.GOOS == "windows" { // which drops "dir/.." before it follows links
		name, _ = filepath.Abs(name)
	} else if !filepath.IsAbs(name) {
		cwd, _ := os.Getwd()
		name = cwd + separator + name
	}
	return name
}

// Real returns the absolute path without links that name leads to. The file need not exist.
func Real(name string) string {
	links := 255 // more is a loop, which opening the file reports
	var follow func(name string) string
	follow = func(name string) string {
		if target, err := filepath.EvalSymlinks(name); err == nil {
			return target
		}
		dir, base := filepath.Split(strings.TrimRight(name, separator))
		if base == "" {
			return name
		}
		dir = follow(dir)
		target, err := os.Readlink(filepath.Join(dir, base))
		links--
		if err != nil || links < 0 {
			return filepath.Join(dir, base)
		}
		if !filepath.IsAbs(target) {
			target = dir + separator + target
		}
		return follow(target)
	}
	return follow(Abs(name))
}

// Below returns the way from dir to path, and whether path is dir or lies inside it. It follows no links.
func Below(dir, path string) (string, bool) {
	rel, err := filepath.Rel(dir, path)
	return rel, err == nil && filepath.IsLocal(rel)
}

// Repository returns the top of the git work tree that holds the real directory dir, or "".
func Repository(dir string) string { return nearestWith(".git", dir) }

// Module returns the top of the Go module that holds the absolute directory dir, or "".
func Module(dir string) string { return nearestWith("go.mod", dir) }

// nearestWith returns the first directory from dir upwards that has an entry of that name, or "".
func nearestWith(name, dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return dir
		}
		if filepath.Dir(dir) == dir {
			return ""
		}
	}
}

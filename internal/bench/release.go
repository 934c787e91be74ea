//go:build unix

package main

import (
	"os"
	"path/filepath"
)

// lastRelease is the commit that a gain is measured against.
const lastRelease = "fa9ab40"

// releasedTree returns a directory that holds the files of the release, and
// its commands in bin. The first call takes them from git's history and builds them.
func (b *bench) releasedTree() string {
	tree := filepath.Join(b.temp, "release")
	if _, err := os.Stat(tree); err == nil {
		return tree
	}
	archive := tree + ".tar"
	must(0, os.Mkdir(tree, 0o777))
	outputOf("", "git", "archive", "--output", archive, b.release)
	outputOf(tree, "tar", "-xf", archive)
	outputOf(tree, "go", "build", "-o", "bin/", "./cmd/...")
	return tree
}

// released returns the path of a command, such as tblgo, as it was released.
func (b *bench) released(command string) string {
	return filepath.Join(b.releasedTree(), "bin", command)
}

//go:build unix

package main

import "fmt"

// tools times the commands that llvm-tblgen has no counterpart of, beside the release.
func (b *bench) tools() {
	header("Work", "tblgo", "The release", "Wall")
	// Both read the release's defs, which each of them can.
	defs := b.releasedTree() + "/defs"
	root := defs + "/amdgpu.td"
	outputOf(defs, "git", "init", "--quiet")
	outputOf(defs, "git", "add", ".")
	outputOf(defs, "git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "--quiet", "-m", "defs")
	for _, work := range []struct {
		name string
		args []string
	}{
		{"`explain` in `defs/`", []string{"explain", root, "gfx90a.MaxWavesPerEU"}},
		{"`diff --git HEAD` of `defs/`", []string{"diff", "--git", "HEAD", root}},
		{"`gen --format json` of `defs/`", []string{"gen", "--format", "json", "-o", "-", root}},
		{"`gen --format markdown` of `defs/`", []string{"gen", "--format", "markdown", "-o", "-", root}},
		{"`fmt -l` of `defs/`", []string{"fmt", "-l", defs}},
		{"`fmt -l` of LLVM's targets", []string{"fmt", "-l", b.llvm + "/lib/Target"}},
	} {
		costs := measure(command(work.args, b.tblgo), command(work.args, b.released("tblgo")))
		fmt.Printf("| %s | %s | %s | %.1fx |\n", work.name, costs[0], costs[1], ratio(costs[1].wall, costs[0].wall))
	}
}

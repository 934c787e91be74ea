package main

import (
	"strings"
	"testing"

	"github.com/tblgo/tblgo/internal/cli"
)

func TestOwnFilesAreFormatted(t *testing.T) {
	var out strings.Builder
	if run(&env{ctx: t.Context(), stdout: &out, stderr: &out}, []string{"fmt", "-d", "../../defs", "../../tgparse/include"}) != cli.ExitOK {
		t.Errorf("run: go run ./cmd/tblgo fmt -w defs tgparse/include\n%s", &out)
	}
}

func TestGPUPageIsFresh(t *testing.T) {
	var out strings.Builder
	args := []string{"gen", "--check", "--template", "../../docs/gpus.md.tmpl", "-o", "../../docs/gpus.md", "../../defs/amdgpu.td"}
	if run(&env{ctx: t.Context(), stdout: &out, stderr: &out}, args) != cli.ExitOK {
		t.Errorf("run: make generate\n%s", &out)
	}
}

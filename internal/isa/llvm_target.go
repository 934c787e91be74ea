package isa

import (
	"io/fs"
	"path/filepath"

	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// An LLVMTarget is one of LLVM's own targets, which tblgo knows by the name of the input's Target def.
type LLVMTarget struct {
	def   *tgparse.Record // nil if the input has none of them
	holds map[*diag.File]bool
}

// FindLLVMTarget returns the input's. It holds no file if there is none.
func FindLLVMTarget(recs *tgparse.Records) LLVMTarget {
	for _, def := range recs.DerivedFrom("Target") {
		if _, err := fs.Stat(targetFiles, targetFileName(def)); err == nil {
			return LLVMTarget{def, map[*diag.File]bool{}}
		}
	}
	return LLVMTarget{}
}

func targetFileName(def *tgparse.Record) string { return "targets/" + def.Name() + ".td" }

// Holds reports whether a file lies in or below the directory of the target's def.
func (t LLVMTarget) Holds(f *diag.File) bool {
	if t.def == nil || f.BuiltIn {
		return false
	}
	inside, isKnown := t.holds[f]
	if !isKnown {
		_, inside = paths.Below(filepath.Dir(paths.Abs(t.def.Span().File.Name)), paths.Abs(f.Name))
		t.holds[f] = inside
	}
	return inside
}

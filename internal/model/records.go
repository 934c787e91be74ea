package model

import (
	"strings"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// isMadeUp reports whether a name in that form is the evaluator's. An anonymous
// defm has one that no record does, so there the source must tell.
func (b *builder) isMadeUp(name string) bool {
	if r := b.Records.Def(name); r != nil {
		return td.OwnName(r) == ""
	}
	return !b.lookalikes()[name] && !b.lookalikes()[td.MadeUpPrefix]
}

// lookalikes returns the names of that form in the files, and the bare prefix if a number may be pasted to it.
func lookalikes(files []*diag.File) map[string]bool {
	found := map[string]bool{}
	for _, f := range files {
		for _, name, rest := td.CutMadeUpName(f.Text); name != ""; _, name, rest = td.CutMadeUpName(rest) {
			found[name] = true
		}
		if strings.Contains(f.Text, td.MadeUpPrefix+`"`) {
			found[td.MadeUpPrefix] = true
		}
	}
	return found
}

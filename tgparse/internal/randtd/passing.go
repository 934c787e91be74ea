package randtd

import "strings"

// llvm-tblgen converts an argument at some places and not at others. To find
// out which, programs get a number that is passed down a chain of them, under
// types that differ, and is then shown as it arrived.

// numberTypes can each hold 0 and 1, which is all that is passed.
var numberTypes = [][]string{{"int", "bit", "bits<1>"}, {"int", "bits<4>"}}

var numbers = map[string][]string{
	"int": {"0", "1"}, "bit": {"!eq(0, 0)", "!eq(0, 1)"}, "bits<1>": {"0b0", "0b1"}, "bits<4>": {"0b0000", "0b0001"},
}

// Each link declares the multiclass NEW<TYPE x>, and passes x on to OLD.
var (
	parentLinks = []string{
		"multiclass NEW<TYPE x> : OLD<x>;",
		"multiclass NEW<TYPE x> : OLD<x = x>;",
		"multiclass NEW<TYPE x> : OLD<OTHER> { assert !le(x, 1), \"\"; }",
		"multiclass NEW<TYPE x, ALSO y = x> : OLD<y>;",
	}
	defmLinks = []string{
		"multiclass NEW<TYPE x> { defm _m : OLD<x>; }",
		"multiclass NEW<TYPE x, ALSO y = x> { defm _d : OLD<y>; }",
		"multiclass NEW<TYPE x> { defvar y = x; defm _v : OLD<y>; }",
		"multiclass NEW<TYPE x> { foreach y = [x] in defm _f : OLD<y>; }",
	}
)

func (w *writer) passing() {
	types := pick(w, numberTypes)
	old := ""
	link := func(form string) {
		name := w.fresh("P")
		other := pick(w, numbers[pick(w, types)])
		w.line("%s", strings.NewReplacer("NEW", name, "OLD", old, "TYPE", pick(w, types), "ALSO", pick(w, types), "OTHER",
			other).Replace(form))
		old = name
	}
	link("class NEW<TYPE x> { dag Passed = (op x); ALSO Held = x; }")
	link("multiclass NEW<TYPE x> { def _shown : OLD<x> { dag Arrived = (op x, [x], !repr(x)); } }")
	// With two parents in the chain, llvm-tblgen may skip a conversion; docs/language.md lists that.
	for _, links := range [][]string{defmLinks, parentLinks, defmLinks} {
		if w.IntN(3) > 0 {
			link(pick(w, links))
		}
	}
	w.line("defm passed : %s<%s>;", old, pick(w, numbers[pick(w, types)]))
}

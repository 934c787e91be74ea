package eval

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// Each warning here is for valid TableGen that is probably a slip, and is drawn
// narrowly enough that none of LLVM's or MLIR's own files sets it off.

// warnOfPastedName warns of a name after # that is taken as text, but looks like a misspelt variable.
func (c *compiler) warnOfPastedName(n *syntax.Node, sym *symbol) {
	const shortest = 5
	name := c.text(n)
	if !c.pasting || len(name) < shortest || name[0] == '_' || sym.global != nil {
		return
	}
	c.m.Spend(len(c.bound) + len(c.globals))
	variables := func(yield func(string) bool) {
		for _, list := range [][]*binding{c.bound, c.globals} {
			for _, b := range list {
				if (b.typ == stringType || b.typ == intType) && !yield(b.name.name) {
					return
				}
			}
		}
	}
	if near := spell.Within(name, variables, 1); near != "" && !strings.EqualFold(name, near) && c.p.Def(name) == nil {
		c.m.warn(c.pos(n), diag.NearVariable, "'%s' is not defined, so # pastes it as text", name).suggest(near)
	}
}

// warnOfNewField warns of a def that declares a field where it meant to set an inherited one.
func (c *compiler) warnOfNewField(f *Field) {
	const shortest = 6 // shorter names are often one letter apart by design
	r, name := c.record, f.Name()
	if r.class != nil || len(name) < shortest || f.sym.isField || r.inherited.count() == 0 {
		return
	}
	c.m.Spend(r.inherited.count())
	near := spell.Within(name, r.inherited.names(), 1)
	if near == "" || differInDigits(name, near) {
		return
	}
	if old := r.inherited.find(c.intern(near)); old.Type == f.Type {
		c.m.warn(f.read.pos, diag.NearField, "this declares a new field '%s'; to set the inherited one, write 'let %s'",
			name, near).
			add(old.read.pos, "'"+near+"' is declared here")
	}
}

// differInDigits reports whether two names are the same but for their digits, as in Src0 and Src1.
func differInDigits(a, b string) bool {
	letters := func(s string) string {
		return string(slices.DeleteFunc([]byte(s), func(c byte) bool { return '0' <= c && c <= '9' }))
	}
	return letters(a) == letters(b)
}

// warnOfOverwriting warns of a def whose body declares a field twice, other than bits, or sets it
// to two different numbers.
func (c *compiler) warnOfOverwriting(old *step, how How, at pos, e *expr) {
	twoNumbers := old.value.isConst() && e.isConst() && e.typ == intType && e.val != old.value.val
	if c.record.class == nil && (old.how == Declared && how == Redeclared && old.field.Type.Kind != value.Bits ||
		old.how == Let && how == Let && twoNumbers) {
		c.m.warn(at, diag.OverwrittenField, "'%s' is set twice in this def, and only the last value counts",
			old.field.Name()).
			add(old.pos, "the first value is here")
	}
}

// warnOfUnusedParams warns of each parameter of a class or multiclass that nothing reads. They are bound from mark on.
func (c *compiler) warnOfUnusedParams(mark int, owner *symbol) {
	for _, b := range c.bound[mark:] {
		if !b.used && b.pos.start != 0 { // NAME has no place
			c.m.warn(b.pos, diag.UnusedArgument, "'%s' never uses its parameter '%s', so a value given for it is lost",
				owner.name, b.name.name)
		}
	}
}

// warnOfLeadingZero warns of a decimal number that C and Go would read as another, in octal.
func (c *compiler) warnOfLeadingZero(n *syntax.Node, decimal int64) {
	text := c.text(n)
	if c.file.Library || decimal < 8 || text[0] != '0' {
		return
	}
	if text[1] == 'x' { // targets have many such numbers, and ParseInt would make an error for each
		return
	}
	octal, err := strconv.ParseInt(text, 8, 64)
	if err != nil {
		return
	}
	const message = "%s is the decimal number %d, since TableGen has no octal; write %[2]d, or %#x for the octal number"
	c.m.warn(c.pos(n), diag.LeadingZero, message, text, decimal, octal)
}

// warnOfOverlaps warns of the lets in a body that set a bit which an earlier one has set.
func (c *compiler) warnOfOverlaps(steps []step) {
	if c.file.Library {
		return
	}
	for _, s := range steps {
		if s.how == Let && s.value.kind == patchExpr && len(s.value.args()) > 1 {
			c.warnOfOverlapsIn(s.field, s.value.args())
		}
	}
}

// warnOfOverlapsIn passes over two habits of LLVM's targets. One is to set a wide range, and then a
// part of it. The other is to let a range reach into a constant, in a body that sets every bit.
func (c *compiler) warnOfOverlapsIn(f *Field, pieces []expr) {
	overlaps, setsEveryBit := findOverlaps(pieces, f.Type.Width)
	for _, o := range overlaps {
		leavesSome := o.count < o.earlier.bitRange().Width
		isPart := o.count == o.later.bitRange().Width && leavesSome
		reachesIn := leavesSome && o.earlier.args()[0].isConst() && setsEveryBit
		if !isPart && !reachesIn {
			const message = "bit %d of '%s' is set twice in this body, and only the last value counts"
			c.m.warn(o.later.pos, diag.OverwrittenBit, message, o.lowest, f.Name()).
				add(o.earlier.pos, "the first value is here")
		}
	}
}

// An overlap is the bits that a piece takes from one earlier piece.
type overlap struct {
	earlier, later *expr
	lowest         int
	count          int32
}

// findOverlaps returns the first overlap of each piece that has one, and whether the pieces fill the width.
func findOverlaps(pieces []expr, width int) (overlaps []overlap, filled bool) {
	const usual = 128 // so that the list is seldom on the heap
	setBy := slices.Grow(make([]*expr, 0, usual), width)[:width]
	for i := range pieces {
		o, bits := overlap{later: &pieces[i]}, pieces[i].bitRange()
		for k := range int(bits.Width) {
			bit := bits.Index(k)
			if o.earlier == nil {
				o.earlier, o.lowest = setBy[bit], bit
			}
			if o.earlier != nil && o.earlier == setBy[bit] {
				o.count++
			}
			setBy[bit] = o.later
		}
		if o.earlier != nil {
			overlaps = append(overlaps, o)
		}
	}
	return overlaps, !slices.Contains(setBy, nil)
}

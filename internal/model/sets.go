package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
)

// A set expression is a dag such as (sub (sequence "R%u", 0, 15), SP), in which
// LLVM lists the members of a register class. It stands for records in an
// order, each once. Within it, a def that has a set of its own stands for that.

// An element is a record, or a tuple of registers, which has only a name.
type element struct {
	record *tgparse.Record
	name   string
}

// A setExpander works out the sets of one column.
type setExpander struct {
	recs   *tgparse.Records
	column string
	ofDef  map[*tgparse.Record]*expansion
}

func newSetExpander(recs *tgparse.Records, column string) *setExpander {
	return &setExpander{recs: recs, column: column, ofDef: map[*tgparse.Record]*expansion{}}
}

type expansion struct {
	elements []element
	err      *conversionError
}

// convertSet returns the list that a set expression stands for.
func (b *builder) convertSet(dag tgparse.Value, typ *Type) (Value, *conversionError) {
	elements, err := typ.set.expand(dag)
	list := make([]Value, len(elements))
	for i := 0; i < len(elements) && err == nil; i++ {
		switch e := elements[i]; {
		case e.record != nil:
			list[i], err = b.fromRecord(e.record, typ.Elem)
		case typ.Elem.Kind == RecordName:
			list[i] = Value{Kind: RecordName, Text: e.name}
		default:
			err = cannotConvert("the tuple '%s' is not a def, so it can only be a string", e.name)
		}
	}
	return Value{Kind: List, List: list}, err
}

func (x *setExpander) expand(v tgparse.Value) ([]element, *conversionError) {
	if r, ok := v.Record(); ok {
		return x.expandDef(r)
	}
	operator := "add"
	switch op, isDag := v.Operator().Record(); {
	case v.Kind() == tgparse.Invalid:
		return nil, alreadyReported
	case isDag:
		operator = op.Name()
	case v.Kind() != tgparse.List:
		return nil, cannotConvert("%s is not a def, a list or a set expression", td.Shown(v))
	}
	args := slices.Collect(v.Elems())
	if operator == "sequence" {
		return x.sequence(v, args)
	}
	if withCount := countedOperators[operator]; withCount != nil {
		n, isNumber := v.Index(1).Int()
		if len(args) != 2 || !isNumber || n < 0 && !strings.HasPrefix(operator, "rot") || n == 0 && operator == "decimate" {
			return nil, cannotConvert("%s wants a set and a count", td.Shown(v))
		}
		set, err := x.expand(args[0])
		if len(set) == 0 {
			return nil, err
		}
		return withCount(set, n), nil
	}
	sets, err := x.expandEach(args)
	switch {
	case err != nil:
		return nil, err
	case operator == "add":
		return distinct(slices.Concat(sets...)), nil
	case operator == "interleave":
		return distinct(interleaved(sets)), nil
	case operator == "sub" && len(sets) >= 2, operator == "and" && len(sets) == 2:
		others := map[element]bool{}
		for _, e := range slices.Concat(sets[1:]...) {
			others[e] = true
		}
		return slices.DeleteFunc(slices.Clone(sets[0]), func(e element) bool { return others[e] == (operator == "sub") }), nil
	case operator == "sub" || operator == "and":
		return nil, cannotConvert("%s wants two sets", td.Shown(v))
	}
	return nil, cannotConvert(
		"the operator of %s is not add, sub, and, shl, trunc, rotl, rotr, decimate, interleave or sequence", td.Shown(v))
}

func (x *setExpander) expandEach(args []tgparse.Value) (sets [][]element, err *conversionError) {
	sets = make([][]element, len(args))
	for i := 0; i < len(args) && err == nil; i++ {
		sets[i], err = x.expand(args[i])
	}
	return sets, err
}

// countedOperators take a set that is not empty, and a number.
var countedOperators = map[string]func(set []element, n int64) []element{
	"shl":   func(set []element, n int64) []element { return set[min(n, int64(len(set))):] },
	"trunc": func(set []element, n int64) []element { return set[:min(n, int64(len(set)))] },
	"rotl":  rotated,
	"rotr":  func(set []element, n int64) []element { return rotated(set, -(n % int64(len(set)))) },
	"decimate": func(set []element, n int64) (kept []element) {
		for chunk := range slices.Chunk(set, int(min(n, int64(len(set))))) {
			kept = append(kept, chunk[0])
		}
		return kept
	},
}

func rotated(set []element, left int64) []element {
	size := int64(len(set))
	first := (left%size + size) % size
	return slices.Concat(set[first:], set[:first])
}

func interleaved(sets [][]element) (all []element) {
	for i := 0; len(sets) > 0; i++ {
		sets = slices.DeleteFunc(sets, func(set []element) bool { return i == len(set) })
		for _, set := range sets {
			all = append(all, set[i])
		}
	}
	return all
}

func distinct(all []element) []element {
	seen := make(map[element]bool, len(all))
	return slices.DeleteFunc(all, func(e element) bool {
		again := seen[e]
		seen[e] = true
		return again
	})
}

// sequence expands (sequence "R%u", from, to), which may have a stride as well.
func (x *setExpander) sequence(dag tgparse.Value, args []tgparse.Value) ([]element, *conversionError) {
	format, isText := dag.Index(0).Text()
	from, hasFrom := dag.Index(1).Int()
	to, hasTo := dag.Index(2).Int()
	stride := int64(1)
	if len(args) == 4 {
		stride, _ = args[3].Int()
	}
	spell := numberedNames(format)
	if !isText || spell == nil || !hasFrom || !hasTo || len(args) > 4 || min(from, to) < 0 || stride < 1 {
		return nil, cannotConvert(
			`%s wants a name such as "R%%u", the first and last numbers, and perhaps a stride`, td.Shown(dag))
	}
	steps := (to - from) / stride
	if steps < 0 {
		steps, stride = -steps, -stride
	}
	var all []element
	for i := int64(0); i <= steps; i++ {
		name := spell(from + i*stride)
		r := x.recs.Def(name)
		if r == nil {
			return nil, cannotConvert("%s names '%s', which is no def", td.Shown(dag), name)
		}
		set, err := x.expandDef(r)
		if err != nil {
			return nil, err
		}
		all = append(all, set...)
	}
	return distinct(all), nil
}

// numberedNames returns what C's printf does with a format for one number, or nil if it is none.
func numberedNames(format string) func(int64) string {
	before, rest, _ := strings.Cut(format, "%")
	after := strings.TrimLeft(rest, "0123456789")
	width := rest[:len(rest)-len(after)]
	verb := map[string]string{"u": "d", "d": "d", "i": "d", "x": "x", "X": "X"}[after[:min(len(after), 1)]]
	if verb == "" || len(width) > 2 {
		return nil
	}
	return func(n int64) string { return before + fmt.Sprintf("%"+width+verb, n) + after[1:] }
}

func (x *setExpander) expandDef(r *tgparse.Record) ([]element, *conversionError) {
	e := x.ofDef[r]
	if e != nil {
		return e.elements, e.err
	}
	e = &expansion{err: cannotConvert("the set of %s holds itself", td.Called(r))}
	x.ofDef[r] = e
	switch own, members := r.Value(x.column), r.Value("MemberList"); {
	case own.Kind() == tgparse.Dag:
		e.elements, e.err = x.expand(own)
	case r.IsA("RegisterClass") && members.Kind() == tgparse.Dag:
		e.elements, e.err = x.expand(members)
	case r.IsA("RegisterTuples") && r.Value("SubRegs").Kind() == tgparse.List:
		e.elements, e.err = x.tuples(r)
	default:
		e.elements, e.err = []element{{r, r.Name()}}, nil
	}
	return e.elements, e.err
}

// tuples returns the registers that LLVM makes from a RegisterTuples: the first of each of its
// sets together, then the second, and so on.
func (x *setExpander) tuples(r *tgparse.Record) ([]element, *conversionError) {
	sets, err := x.expandEach(slices.Collect(r.Value("SubRegs").Elems()))
	if err != nil || len(sets) == 0 {
		return nil, err
	}
	var tuples []element
	for i := range slices.MinFunc(sets, func(a, b []element) int { return len(a) - len(b) }) {
		names := make([]string, len(sets))
		for j, set := range sets {
			names[j] = set[i].name
		}
		tuples = append(tuples, element{name: strings.Join(names, "_")})
	}
	return distinct(tuples), nil
}

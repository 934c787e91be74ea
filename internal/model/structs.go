package model

import (
	"fmt"
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A cell holds a copy of each record that it reaches, so a few defs that refer
// to each other can ask for a great deal. These bound what they may ask for.
const (
	maxStructDepth  = 64
	maxStructWeight = 20_000_000 // values in all cells that hold structs, with 16 bytes of text as one
)

// A structValue is what one record gives as a struct.
type structValue struct {
	Value
	structTally
	done bool
}

// A structTally measures the structs within one struct or, at the top, in all cells.
type structTally struct{ depth, weight int }

// structOf returns the struct that d declares, and builds it the first time. It is nil after an error.
func (b *builder) structOf(d *declaration) *Struct {
	if d.begun {
		return d.structure
	}
	d.begun = true
	if !b.isSound(d) {
		return nil
	}
	s := &Struct{Heading: d.Heading, Noun: b.noun(d), declaration: d, values: map[*tgparse.Record]*structValue{}}
	d.structure = s
	b.built.Structs = append(b.built.Structs, s)
	for _, r := range d.lookupDefs {
		b.Add(td.ErrorAt(r, diag.BadOption, "%s has no rows to look up", d.called()))
	}
	b.refuseBodyFields(d)
	b.addClassColumns(&s.Layout, d, func(string) bool { return false })
	b.finishColumns(&s.Layout, d)
	for _, c := range s.Columns {
		if c.holdsDirectly(s, map[*Struct]bool{}) {
			found := diag.Errorf(c.Span, diag.StructCycle,
				"struct '%s' holds itself through '%s', which is not optional", s.Name, c.Name)
			b.Add(report.WithHint(found, "allow ? with: def : %s { let Optional = true; }", c.OptionClass()))
			c.Optional = true
		}
	}
	return s
}

// holdsDirectly reports whether every value of c has an s within it.
func (c *Column) holdsDirectly(s *Struct, seen map[*Struct]bool) bool {
	inner := c.Type.Struct
	if inner == nil || c.Optional || seen[inner] {
		return false
	}
	seen[inner] = true
	return inner == s || slices.ContainsFunc(inner.Columns, func(c *Column) bool { return c.holdsDirectly(s, seen) })
}

// structValue returns the fields of r, and notes their problems the first time.
func (b *builder) structValue(s *Struct, r *tgparse.Record) (Value, *conversionError) {
	class := s.declaration.class.Name()
	if !r.IsA(class) {
		return Value{}, cannotConvert("%s is not of class '%s'", td.Called(r), class)
	}
	v := s.values[r]
	if v == nil {
		v = &structValue{}
		s.values[r] = v
		b.checkStructFields(s, r)
		if err := b.fillStruct(v, s, r); err != nil {
			return Value{}, err
		}
	}
	switch {
	case !v.done:
		return Value{}, cannotConvert("%s would hold itself, without end", td.Called(r))
	case v.Kind == Absent:
		return Value{}, alreadyReported
	}
	b.inStruct.depth = max(b.inStruct.depth, v.depth)
	b.inStruct.weight += v.weight
	if b.inStruct.weight > maxStructWeight {
		b.Add(diag.Errorf(s.Span, diag.Limit, "the structs in the tables hold more than %d values", maxStructWeight))
		return Value{}, alreadyReported
	}
	return v.Value, nil
}

// checkStructFields warns of the first field that a struct would drop unasked, since its class lacks it.
func (b *builder) checkStructFields(s *Struct, r *tgparse.Record) {
	if s.warned || !s.declaration.keepsAllFields() {
		return
	}
	for _, name := range r.FieldNames() {
		if s.Column(name) == nil {
			f, _ := r.Field(name)
			b.Add(s.declaration.leftOutWarning(r, f))
			s.warned = true
			return
		}
	}
}

// fillStruct converts the fields of r. After an error v is Absent.
func (b *builder) fillStruct(v *structValue, s *Struct, r *tgparse.Record) *conversionError {
	outer := b.inStruct
	b.inStruct = structTally{}
	row := &Row{Label: td.Label(r), Record: r}
	fields := make([]Value, len(s.Columns))
	isSound := true
	for i, c := range s.Columns {
		cell := b.checkedCell(row, c)
		fields[i] = cell.Value
		isSound = isSound && cell.Source != FromMistake
		b.inStruct.weight += plainWeight(cell.Value)
	}
	v.structTally = structTally{depth: b.inStruct.depth + 1, weight: b.inStruct.weight + 1}
	v.done = true
	b.inStruct = outer
	if v.depth > maxStructDepth {
		reason := fmt.Sprintf("its structs nest deeper than the limit of %d", maxStructDepth)
		return &conversionError{code: diag.Limit, reason: reason}
	}
	if isSound {
		v.Value = Value{Kind: Fields, List: fields, Struct: s}
	}
	return nil
}

// plainWeight measures v apart from its structs, which count themselves.
func plainWeight(v Value) int {
	weight := 1 + len(v.Text)/16
	if v.Kind == List {
		for _, elem := range v.List {
			weight += plainWeight(elem)
		}
	}
	return weight
}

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

// structOf returns the struct that d declares, and builds it the first time. It is nil after an error.
func (b *builder) structOf(d *declaration) *Struct {
	if d.begun {
		return d.structure
	}
	if d.begun = true; !b.isSound(d) {
		return nil
	}
	s := &Struct{Heading: d.Heading, Noun: b.noun(d, d.class.Name()), class: d.class, values: map[*tgparse.Record]*structValue{}}
	d.structure, b.model.Structs = s, append(b.model.Structs, s)
	b.refuse(d, d.tableOptions, "Prefix", "ConstantPrefix", "NameField")
	b.Gather(&d.tableOptions, d.record, "Columns")
	if r := d.tableOptions["Columns"]; r != nil {
		b.addNamedColumns(&s.Layout, d, b.Records.DerivedFrom(d.class.Name()), b.Settings(r, "Columns"))
	} else {
		s.keepsAll = true
		for _, f := range d.class.Fields() {
			s.addColumn(d.newColumn(f))
		}
	}
	for _, f := range d.record.Fields() {
		if f.Owner() == nil {
			b.Add(diag.Errorf(f.Span(), diag.BadOption, "struct '%s' takes its fields from class '%s', and cannot add '%s'", d.Name, d.class.Name(), f.Name))
		}
	}
	b.finishColumns(&s.Layout, d)
	for _, c := range s.Columns {
		if c.holdsDirectly(s, map[*Struct]bool{}) {
			b.Add(report.WithHint(diag.Errorf(c.Span, diag.StructCycle, "struct '%s' holds itself through '%s', which is not optional", s.Name, c.Name),
				"allow ? with: def : %s { let Optional = true; }", c.OptionClass()))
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
func (b *builder) structValue(s *Struct, r *tgparse.Record) (Value, *misfit) {
	if !r.IsA(s.class.Name()) {
		return Value{}, misfitf("%s is not of class '%s'", td.Called(r), s.class.Name())
	}
	v := s.values[r]
	if v == nil {
		v = &structValue{}
		s.values[r] = v
		b.checkLeftOut(s, r)
		if why := b.fillStruct(v, s, r); why != nil {
			return Value{}, why
		}
	}
	switch {
	case !v.done:
		return Value{}, misfitf("%s would hold itself, without end", td.Called(r))
	case v.Kind == Absent:
		return Value{}, reported
	}
	b.inStruct.depth, b.inStruct.weight = max(b.inStruct.depth, v.depth), b.inStruct.weight+v.weight
	if b.inStruct.weight > maxStructWeight {
		b.Add(diag.Errorf(s.Span, diag.Limit, "the structs in the tables hold more than %d values", maxStructWeight))
		return Value{}, reported
	}
	return v.Value, nil
}

// checkLeftOut warns of the first field that a struct would drop unasked, since its class lacks it.
func (b *builder) checkLeftOut(s *Struct, r *tgparse.Record) {
	if !s.keepsAll {
		return
	}
	for _, name := range r.FieldNames() {
		if s.Column(name) == nil {
			f, _ := r.Field(name)
			d := report.Warningf(f.Span(), diag.LeftOutField, "struct '%s' leaves out the field '%s' of %s, since class '%s' lacks it", s.Name, name, td.Called(r), s.class.Name())
			b.Add(report.WithHint(d, "choose the fields, which may be those of any record, in the body of '%s': let Columns = [...];", s.Name))
			s.keepsAll = false
			return
		}
	}
}

// A structTally measures the structs within one struct or, at the top, in all cells.
type structTally struct{ depth, weight int }

// fillStruct converts the fields of r. After an error v is Absent.
func (b *builder) fillStruct(v *structValue, s *Struct, r *tgparse.Record) *misfit {
	outer := b.inStruct
	b.inStruct = structTally{}
	defer func() { b.inStruct, v.done = outer, true }()
	row, fields, sound := &Row{Label: td.Label(r), Record: r}, make([]Value, len(s.Columns)), true
	for i, c := range s.Columns {
		cell := b.settledCell(row, c, r.Value(c.Name))
		fields[i], sound = cell.Value, sound && cell.Source != FromMistake
		b.inStruct.weight += plainWeight(cell.Value)
	}
	if v.depth, v.weight = b.inStruct.depth+1, b.inStruct.weight+1; v.depth > maxStructDepth {
		return &misfit{code: diag.Limit, reason: fmt.Sprintf("its structs nest deeper than the limit of %d", maxStructDepth)}
	}
	if sound {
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

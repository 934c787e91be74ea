package tablediff

import (
	"reflect"

	"github.com/tblgo/tblgo/internal/model"
)

// A change is breaking if a caller stops compiling, which api.go decides. This file has the
// other two reasons: a call means something else, or what was stored no longer reads back.

// removalBreaks reports whether the loss of an element of a list at p is breaking. what is the word for it.
func (c *comparison) removalBreaks(p place, what string, removed item) bool {
	if !removed.value.IsValid() { // it is only a name
		return what == "alias" && !c.readsBack(*p.table, removed.name)
	}
	thing := thingOf(p, what, removed)
	stopsCompiling := c.breaksCallers(thing)
	switch thing.Part {
	case model.RowPart:
		return stopsCompiling || c.from.tables[thing.Owner].NamedRows && !c.readsBack(thing.Owner, removed.name)
	case model.FeaturePart, model.MemberPart, model.LookupPart:
		return true
	case "": // even if another has taken over its Go names, nothing says that it has the same rows
		return stopsCompiling || what != "struct"
	}
	return stopsCompiling
}

// readsBack reports whether a row's name or alias still gives the same constant.
func (c *comparison) readsBack(table, name string) bool {
	old, now := c.from.tables[table].Row(name), c.to.tables[table].Row(name)
	if old == nil || now == nil {
		return old == nil
	}
	constant := func(s *side, row *model.Row) string {
		return s.goName(model.Thing{Owner: table, Part: model.RowPart, Name: row.Name})
	}
	return old.Name == now.Name || constant(c.from, old) == constant(c.to, now)
}

// cellBreaks reports whether a change in a column of the old side is breaking: if it
// has the numbers of the constants, or describes the encodings.
func cellBreaks(t *model.Table, column *model.Column) bool {
	return column == t.ValueColumn || column.DerivedFrom != ""
}

// fieldBreaks reports whether the change of a field at p is breaking, as its tag says.
func (c *comparison) fieldBreaks(p place, field reflect.StructField, now reflect.Value) bool {
	switch field.Tag.Get("breaks") {
	case "always":
		return true
	case "gained":
		return !now.IsZero()
	case "declared":
		return c.from.enums[*p.table].ValueField != ""
	}
	return false
}

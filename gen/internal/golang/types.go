package golang

import (
	"slices"

	"github.com/tblgo/tblgo/internal/model"
)

// goType returns the type that callers see.
func (p *Plan) goType(t *model.Type) string {
	switch t.Kind {
	case model.List:
		return "[]" + p.goType(t.Elem)
	case model.RowRef:
		return p.tables[t.Table].api["Kind"]
	case model.FeatureRef:
		return p.tables[t.Table].api["Feature"]
	case model.MemberRef:
		return p.enums[t.Enum].typ
	case model.Fields:
		return p.structs[t.Struct].name
	}
	return t.String() // the other types have the same names in Go
}

// fieldType returns the type of a column as the field of an exported struct.
func (p *Plan) fieldType(c *model.Column) string {
	if c.Optional {
		return "*" + p.goType(&c.Type)
	}
	return p.goType(&c.Type)
}

// results returns those of a column's method.
func (p *Plan) results(c *model.Column) string {
	if c.Optional {
		return "(" + p.goType(&c.Type) + ", bool)"
	}
	return p.goType(&c.Type)
}

// isIndirect reports whether a copy of the column's field would share memory with the original.
func isIndirect(c *model.Column) bool { return c.Optional || holdsWhere(c, isIndirect) }

// holdsSlice reports whether the column's field is a slice, or has one within it.
func holdsSlice(c *model.Column) bool { return !c.Optional && holdsWhere(c, holdsSlice) }

// holdsWhere reports whether c is a list, or a struct with a column that passes the test.
func holdsWhere(c *model.Column, test func(*model.Column) bool) bool {
	return c.Type.Kind == model.List || c.Type.Kind == model.Fields && slices.ContainsFunc(c.Type.Struct.Columns, test)
}

// structKind says whether callers can compare a struct of these columns with ==.
func structKind(columns []*model.Column) string {
	if slices.ContainsFunc(columns, holdsSlice) {
		return "struct"
	}
	return "comparable struct"
}

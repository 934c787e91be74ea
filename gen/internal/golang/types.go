package golang

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tblgo/tblgo/internal/model"
)

const duration = "time.Duration"

// numberTypes lists the types of numbers whose ranges are known.
var numberTypes = []struct {
	name string
	kind model.Kind
	bits int
}{
	{"int", model.Int, 0}, {"int8", model.Int, 8}, {"int16", model.Int, 16}, {"int32", model.Int, 32}, {"int64", model.Int, 64},
	{"uint", model.Uint, 0}, {"uint8", model.Uint, 8}, {"uint16", model.Uint, 16}, {"uint32", model.Uint, 32}, {"uint64", model.Uint, 64},
	{"byte", model.Uint, 8}, {"rune", model.Int, 32}, {"uintptr", model.Uint, 0},
	{"float32", model.Float, 32}, {"float64", model.Float, 64}, {duration, model.Int, 64},
}

// NumberType describes a GoType that is one of Go's types of numbers, or time.Duration.
func NumberType(name string) (model.NumberType, bool) {
	for _, t := range numberTypes {
		if t.name == name {
			return model.NumberType{Kind: t.kind, Bits: t.bits, Parse: func(text string) (model.Value, bool) {
				if d, err := time.ParseDuration(text); name == duration && err == nil {
					return model.Value{Kind: model.Int, Int: int64(d)}, true
				}
				return parseNumber(text, t.kind == model.Float)
			}}, true
		}
	}
	return model.NumberType{}, false
}

// parseNumber reads a literal. Where a fraction is wanted, a leading zero is not octal.
func parseNumber(text string, fraction bool) (model.Value, bool) {
	if digits := strings.TrimLeft(text, "+-."); digits == "" || digits[0] < '0' || digits[0] > '9' {
		return model.Value{}, false // such as Inf and NaN
	}
	f, err := strconv.ParseFloat(text, 64)
	isFloat := err == nil || math.IsInf(f, 0)
	if isFloat && fraction {
		return model.FloatValue(f), true
	}
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return model.Value{Kind: model.Int, Int: n}, true
	}
	if n, err := strconv.ParseUint(text, 0, 64); err == nil {
		return model.Value{Kind: model.Uint, Int: int64(n)}, true
	}
	isFloat = isFloat && (strings.ContainsAny(text, ".eEpP") || text[0] != '0') // 08 is a mistake in Go, and not 8
	if isFloat && f == math.Trunc(f) && math.Abs(f) < 1<<53 {                   // such as 1e6
		return model.Value{Kind: model.Int, Int: int64(f)}, true
	}
	return model.FloatValue(f), isFloat
}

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
func isIndirect(c *model.Column) bool {
	return c.Optional || c.Type.Kind == model.List || c.Type.Kind == model.Fields && slices.ContainsFunc(c.Type.Struct.Columns, isIndirect)
}

// structKind says whether callers can compare a struct of these columns with ==.
func structKind(columns []*model.Column) string {
	var holdsSlice func(c *model.Column) bool
	holdsSlice = func(c *model.Column) bool {
		return !c.Optional && (c.Type.Kind == model.List || c.Type.Kind == model.Fields && slices.ContainsFunc(c.Type.Struct.Columns, holdsSlice))
	}
	if slices.ContainsFunc(columns, holdsSlice) {
		return "struct"
	}
	return "comparable struct"
}

package eval

import (
	"fmt"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// brief prints a value for a message.
func (p *Program) brief(v Value) string {
	pr := printer{p: p, brief: true}
	return diag.Clip(string(pr.value(nil, v)))
}

// describe returns a value with its kind, for a message.
func (m *machine) describe(v Value) string {
	switch text := m.p.brief(v); v.Kind() {
	case value.Def:
		if t := recordOf(v).shape.typ; recordOf(v).inst == nil && len(t.Classes) > 0 {
			return fmt.Sprintf("the %s '%s'", t, text)
		}
		return "the record '" + text + "'"
	case value.Bit, value.Bits, value.Int, value.String, value.List, value.Dag:
		return "the " + [...]string{value.Bit: "bit", value.Bits: "bits", value.Int: "int", value.String: "string",
			value.List: "list", value.Dag: "dag"}[v.Kind()] + " " + text
	default:
		return text
	}
}

func (m *machine) describeRecord(r *Record) string { return "'" + m.p.brief(recordValue(r)) + "'" }

func (m *machine) describeExpr(e *expr) string {
	if e.isConst() || e.typ == nil {
		return m.describe(e.val)
	}
	return "a value of type " + e.typ.String()
}

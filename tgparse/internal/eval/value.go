package eval

import "github.com/tblgo/tblgo/tgparse/internal/value"

// A Value is a TableGen value.
type Value = value.Value

// pointers fixes what values and slots point to.
var pointers value.Pointers[Record, expr]

func recordValue(r *Record) Value {
	if r.inst != nil {
		return pointers.Def(r, r.shape.typ.id, r.inst.hash)
	}
	return pointers.Def(r, r.shape.typ.id, uint64(r.index))
}

// recordOf returns the record of a Def, and nil for any other value.
func recordOf(v Value) *Record { return pointers.Record(v) }

// variableValue returns what read finds in a variable that has no value.
func variableValue(read *expr) Value { return pointers.Variable(read, read.name(), read.typ.id) }

// stuck returns what is left of the operation e, which cannot be done with these operands.
func (m *machine) stuck(e *expr, operands ...Value) Value {
	m.at = e.pos
	return pointers.Unresolved(&m.Arena, e, e.typ.id, operands)
}

// unconverted returns what is left of making v, the value of e, one of type t.
func (m *machine) unconverted(e *expr, v Value, t *Type) Value {
	m.at = e.pos
	return pointers.Unconverted(&m.Arena, e, t.id, v)
}

// typeOf returns the type that a list or a record was made with, or that of an open value.
func (p *Program) typeOf(v Value) *Type { return p.types.all[v.Type()] }

package eval

import (
	"math"
	"strconv"
)

// A printer writes values as llvm-tblgen does.
type printer struct {
	p *Program
	m *machine // if it prints for !repr
	// brief is for messages: it stops early, and spells an instance as it was written.
	brief bool
}

// AppendValue appends v as llvm-tblgen prints it.
func (p *Program) AppendValue(b []byte, v Value) []byte {
	pr := printer{p: p}
	return pr.value(b, v)
}

func (pr *printer) value(b []byte, v Value) []byte {
	const briefLength = 200
	if pr.brief && len(b) > briefLength {
		return b
	}
	switch v.kind() {
	case Failed:
		return append(b, "<error>"...)
	case Unset:
		return append(b, '?')
	case Bit:
		return append(b, '0'+byte(v.n))
	case Int:
		return strconv.AppendInt(b, v.n, 10)
	case String:
		if v.has(isCode) {
			return append(append(append(b, "[{"...), v.str()...), "}]"...)
		}
		return append(append(append(b, '"'), v.str()...), '"')
	case word, Bits:
		return pr.bits(b, v)
	case List:
		return append(pr.join(append(b, '['), v.elems()), ']')
	case Dag:
		return pr.dag(b, v.elems())
	case Def:
		return pr.name(b, v.record())
	case variable:
		return append(b, v.expr().sym.name...)
	case fieldBit:
		return bitSuffix(append(b, v.symbol().name...), v.n)
	case stuckBit:
		return bitSuffix(pr.value(b, v.elems()[0]), v.n)
	}
	return pr.unresolved(b, v.elems()[0], v.elems()[1:])
}

func bitSuffix(b []byte, i int64) []byte {
	return append(strconv.AppendInt(append(b, '{'), i, 10), '}')
}

func (pr *printer) name(b []byte, r *Record) []byte {
	switch {
	case r.inst == nil:
	case pr.brief:
		args := r.inst.args
		for len(args) > 0 && args[len(args)-1].kind() == Failed {
			args = args[:len(args)-1]
		}
		b = append(append(b, r.inst.class.name...), '<')
		for i, v := range args {
			if b = comma(b, i); v.kind() == Failed {
				b = append(b, "default"...)
			} else {
				b = pr.value(b, v)
			}
		}
		return append(b, '>')
	case r.name == "":
		pr.m.needOrder()
	}
	return append(b, r.name...)
}

func comma(b []byte, i int) []byte {
	if i > 0 {
		return append(b, ", "...)
	}
	return b
}

func (pr *printer) join(b []byte, values []Value) []byte {
	for i, v := range values {
		b = pr.value(comma(b, i), v)
	}
	return b
}

func (pr *printer) bits(b []byte, v Value) []byte {
	b = append(b, "{ "...)
	for i := int(v.len) - 1; i >= 0; i-- {
		if v.kind() == word {
			b = append(b, '0'+byte(v.n>>i&1))
		} else {
			b = pr.value(b, v.elems()[i])
		}
		b = comma(b, i)
	}
	return append(b, " }"...)
}

func (pr *printer) dag(b []byte, pairs []Value) []byte {
	b = append(b, '(')
	for i := 0; i < len(pairs); i += 2 {
		if i == 2 {
			b = append(b, ' ')
		}
		b = pr.value(comma(b, i-2), pairs[i])
		if name := pairs[i+1]; name.kind() == String {
			b = append(append(b, ":$"...), name.str()...)
		}
	}
	return append(b, ')')
}

func (pr *printer) unresolved(b []byte, head Value, operands []Value) []byte {
	op, t := opcode(head.len), pr.p.types.all[head.n]
	switch op {
	case opConst:
		return append(b, '?')
	case opSelect:
		return append(append(pr.value(b, operands[0]), '.'), head.expr().sym.name...)
	case opElement, opElements:
		return append(pr.value(append(pr.value(b, operands[0]), '['), operands[1]), ']')
	case opSpan:
		return pr.value(append(pr.value(b, operands[0]), "..."...), operands[1])
	case opInstance:
		b = append(append(b, t.String()...), '<')
		for i, v := range operands {
			b = pr.value(append(strconv.AppendInt(comma(b, i), int64(i), 10), ": "...), v)
		}
		return append(b, '>')
	}
	b = append(b, operators[op].name...)
	switch op {
	case opIsA, opExists, opInstances:
		t, operands = head.expr().args[1].typ, operands[:1]
		fallthrough
	case opCast, opGetDagArg:
		b = append(append(append(b, '<'), t.String()...), '>')
	case opSubstr:
		if len(operands) == 2 {
			operands = []Value{operands[0], operands[1], intValue(math.MaxInt64)}
		}
	case opFind:
		if len(operands) == 2 {
			operands = []Value{operands[0], operands[1], intValue(0)}
		}
	}
	b = append(b, '(')
	for i, v := range operands {
		if op == opCond && i%2 == 1 || op == opSwitch && i%2 == 0 && i > 0 {
			b = append(b, ": "...)
		} else {
			b = comma(b, i)
		}
		b = pr.value(b, v)
	}
	return append(b, ')')
}

// AppendRecord appends a record with the given values as llvm-tblgen prints it, after "def ".
// After each field it calls spill, which may write b out and return it empty.
func (p *Program) AppendRecord(b []byte, r *Record, values []Value, spill func([]byte) []byte) []byte {
	pr := printer{p: p}
	return pr.record(b, r, values, spill)
}

func (pr *printer) record(b []byte, r *Record, values []Value, spill func([]byte) []byte) []byte {
	b = append(pr.name(b, r), " {"...)
	var room [64]*Class
	for i, c := range r.shape.superclasses(room[:0]) {
		if i == 0 {
			b = append(b, "\t//"...)
		}
		b = append(append(b, ' '), c.name...)
	}
	b = append(b, '\n')
	fields := r.shape.fields.list()
	for _, loose := range []bool{true, false} {
		for i, v := range values {
			if fields[i].Loose == loose {
				b = spill(pr.field(b, fields[i], v))
			}
		}
	}
	return append(b, "}\n"...)
}

func (pr *printer) field(b []byte, f *Field, v Value) []byte {
	if b = append(b, "  "...); f.Loose {
		b = append(b, "field "...)
	}
	if v.kind() == String && v.has(isCode) {
		b = append(b, "code"...)
	} else {
		b = append(b, f.Type.String()...)
	}
	b = append(append(append(b, ' '), f.Name()...), " = "...)
	return append(pr.value(b, v), ";\n"...)
}

package eval

import (
	"strconv"

	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// A printer writes values as llvm-tblgen does.
type printer struct {
	p *Program
	m *machine // if it prints for !repr
	// brief is for messages: it stops early, and spells an instance as it was written.
	brief bool
	// madeUp says that a made-up name, or text made from one, has been printed.
	madeUp bool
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
	switch v.Kind() {
	case value.Failed:
		return append(b, "<error>"...)
	case value.Unset, value.ChosenUnset, value.Varying:
		return append(b, '?')
	case value.Bit:
		return append(b, '0'+byte(v.Int()))
	case value.Int:
		return strconv.AppendInt(b, v.Int(), 10)
	case value.String:
		pr.madeUp = pr.madeUp || v.IsMadeUp()
		if v.IsCode() {
			return append(append(append(b, "[{"...), v.Text()...), "}]"...)
		}
		return append(append(append(b, '"'), v.Text()...), '"')
	case value.Bits:
		return pr.bits(b, v)
	case value.List:
		return append(pr.join(append(b, '['), v.Parts()), ']')
	case value.Dag:
		return pr.dag(b, v.Parts())
	case value.Def:
		return pr.name(b, recordOf(v))
	case value.Variable:
		return append(b, pr.p.symbolIn(pointers.Source(v)).name...)
	case value.FieldBit:
		return bitSuffix(append(b, pr.p.symbols[v.Field()].name...), v.BitIndex())
	case value.UnresolvedBit:
		return bitSuffix(pr.value(b, v.Parts()[0]), v.BitIndex())
	case value.Unconverted:
		return pr.call(b, "!cast", pr.p.typeOf(v), v.Parts())
	}
	switch e := pointers.Source(v); {
	case e.op().print != nil:
		return e.op().print(pr, b, e, v.Parts())
	case e.op().typed == requiredType:
		return pr.call(b, e.op().name, pr.p.typeArgument(e), v.Parts())
	default:
		return pr.call(b, e.op().name, nil, v.Parts())
	}
}

func bitSuffix(b []byte, i int) []byte {
	return append(strconv.AppendInt(append(b, '{'), int64(i), 10), '}')
}

func (pr *printer) name(b []byte, r *Record) []byte {
	switch {
	case r.inst == nil:
	case pr.brief:
		args := r.inst.args
		for len(args) > 0 && args[len(args)-1].Failed() {
			args = args[:len(args)-1]
		}
		b = append(append(b, r.inst.class.name...), '<')
		for i, v := range args {
			b = comma(b, i)
			if v.Failed() {
				b = append(b, "default"...)
			} else {
				b = pr.value(b, v)
			}
		}
		return append(b, '>')
	case pr.m == nil:
		r.finalize()
	case r.name == "":
		pr.m.needOrder()
	}
	pr.madeUp = pr.madeUp || r.madeUp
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
	for i := v.Len() - 1; i >= 0; i-- {
		if bit := v.Index(i); bit.Kind() == value.Bit {
			b = append(b, '0'+byte(bit.Int()))
		} else {
			b = pr.value(b, bit)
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
		if name := pairs[i+1]; name.Kind() == value.String {
			pr.madeUp = pr.madeUp || name.IsMadeUp()
			b = append(append(b, ":$"...), name.Text()...)
		}
	}
	return append(b, ')')
}

// call appends name<t>(operands). t may be nil.
func (pr *printer) call(b []byte, name string, t *Type, operands []Value) []byte {
	b = append(b, name...)
	if t != nil {
		b = append(append(append(b, '<'), t.String()...), '>')
	}
	return append(pr.join(append(b, '('), operands), ')')
}

// printPairs prints an operator whose operands come in pairs from the given index on.
func printPairs(first int) func(pr *printer, b []byte, e *expr, operands []Value) []byte {
	return func(pr *printer, b []byte, e *expr, operands []Value) []byte {
		b = append(append(b, e.op().name...), '(')
		for i, v := range operands {
			if i > first && (i-first)%2 == 1 {
				b = append(b, ": "...)
			} else {
				b = comma(b, i)
			}
			b = pr.value(b, v)
		}
		return append(b, ')')
	}
}

func printSelect(pr *printer, b []byte, e *expr, operands []Value) []byte {
	return append(append(pr.value(b, operands[0]), '.'), pr.p.symbolIn(e).name...)
}

func printIndex(pr *printer, b []byte, _ *expr, operands []Value) []byte {
	return append(pr.value(append(pr.value(b, operands[0]), '['), operands[1]), ']')
}

func printSpan(pr *printer, b []byte, _ *expr, operands []Value) []byte {
	return pr.value(append(pr.value(b, operands[0]), "..."...), operands[1])
}

func printInstance(pr *printer, b []byte, e *expr, operands []Value) []byte {
	b = append(append(b, e.typ.String()...), '<')
	for i, v := range operands {
		b = pr.value(append(strconv.AppendInt(comma(b, i), int64(i), 10), ": "...), v)
	}
	return append(b, '>')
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
	b = append(b, "  "...)
	if f.Loose {
		b = append(b, "field "...)
	}
	if v.IsCode() {
		b = append(b, "code"...)
	} else {
		b = append(b, f.Type.String()...)
	}
	b = append(append(append(b, ' '), f.Name()...), " = "...)
	return append(pr.value(b, v), ";\n"...)
}

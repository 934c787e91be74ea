package golang

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/isa"
)

// The method of each operand, and the builder of each instruction.
//
// A method has the shifts and masks of its operand as constants. An array, indexed
// by the instruction, says which of its layouts applies, if any. With just one
// layout there is no branch, and the compiler inlines the method.

// An operandUse is the layouts that the operands of one name have.
type operandUse struct {
	// layouts has an expression for each, as a uint64.
	layouts literalList
	// layoutOf has an index into those for each encoding that has the operand.
	layoutOf []encodingLayout
}

type encodingLayout struct{ encoding, layout int }

// operandUses returns them by the name of the operand.
func (d *decoderPrinter) operandUses() map[string]*operandUse {
	uses := map[string]*operandUse{}
	var key []byte
	note := func(operand string, encoding int, expression func() string) {
		u := uses[operand]
		if u == nil {
			u = &operandUse{}
			uses[operand] = u
		}
		if last := len(u.layoutOf) - 1; last < 0 || u.layoutOf[last].encoding != encoding {
			u.layoutOf = append(u.layoutOf, encodingLayout{encoding, u.layouts.add(key, expression)})
		}
	}
	for index := 1; index < d.homes; index++ {
		e := d.encodings[index].encoding
		for i := range e.Operands {
			o := &e.Operands[i]
			key = appendOperandKey(key[:0], o)
			note(o.Name, index, func() string { return valueExpression(o) })
		}
		key = key[:0]
		for _, trailer := range e.Trailers {
			for _, word := range trailer.Words {
				note(word, index, func() string { return trailingExpression(word) })
			}
		}
	}
	return uses
}

// trailingExpression returns one for a trailing word of inst, which is zero if it has none.
func trailingExpression(word string) string {
	return "func() uint64 {\nvalue, _ := inst.Operand(" + quote(word) + ")\nreturn value\n}()"
}

// valueExpression returns one for the value of an operand of inst, as a uint64.
func valueExpression(o *isa.Operand) string {
	var terms []string
	for _, p := range movedPieces(o) {
		term := "inst.bits." + [...]string{"lo", "hi"}[p.half]
		if p.left > 0 {
			term += "<<" + strconv.Itoa(p.left)
		} else if p.left < 0 {
			term += ">>" + strconv.Itoa(-p.left)
		}
		terms = append(terms, term+"&"+hex(p.mask))
	}
	if o.Fixed != 0 {
		terms = append(terms, hex(o.Fixed))
	}
	value := "(" + strings.Join(terms, " | ") + ")"
	if above := bits.LeadingZeros64(o.Sign); o.Sign != 0 && above > 0 {
		value = fmt.Sprintf("uint64(int64(%s<<%d) >> %[2]d)", value, above)
	}
	if o.Scale != 1 {
		value = fmt.Sprintf("(%s * %d)", value, o.Scale)
	}
	return value
}

// operandMethods writes the method of each operand that has one.
func (d *decoderPrinter) operandMethods() {
	uses := d.operandUses()
	// The arrays have a power of two of entries, so that an index needs no check.
	size := 1 << bits.Len(uint(d.homes-1))
	index := "inst.Op"
	if d.HasAdditional() {
		index = d.scope["indexOf"] + "(inst)"
	}
	var methods []*operandMethod
	for _, m := range d.names.instructions.methods {
		if m.goName == "" {
			continue
		}
		methods = append(methods, m)
		layouts := uses[m.operand].layouts.literals
		pairs := []string{
			"Method", m.goName, "Type", m.goType(), "name", m.operand,
			"layout", fmt.Sprintf("%s[%s&%d]", d.layoutArray(m), index, size-1),
		}
		d.code.WriteString("\n" + d.doc("", "$Method returns the operand $name, or zero if inst has none.", pairs...))
		d.print("func (inst $Inst) $Method() $Type {\n", pairs...)
		if len(layouts) == 1 {
			d.print("return $Type($value & uint64($layout))\n}\n", append(pairs, "value", layouts[0])...)
			continue
		}
		d.print("switch $layout {\n", pairs...)
		for i, value := range layouts {
			d.print("case $n:\nreturn $Type($value)\n", append(pairs, "n", strconv.Itoa(i+1), "value", withoutParentheses(value))...)
		}
		d.print("}\nreturn 0\n}\n")
	}
	for _, m := range methods {
		d.layoutData(d.layoutArray(m), size, uses[m.operand])
	}
}

func withoutParentheses(expression string) string {
	if inner, ok := strings.CutPrefix(expression, "("); ok {
		return strings.TrimSuffix(inner, ")")
	}
	return expression
}

func (d *decoderPrinter) layoutArray(m *operandMethod) string {
	return private(d.names.own, "layoutOf"+m.goName)
}

// layoutData declares the array that a method reads. Its entries count the layouts
// from 1 or, if there is only one, are -1, which has all bits set.
func (d *decoderPrinter) layoutData(name string, size int, u *operandUse) {
	const perLine = 6
	count := len(u.layouts.literals)
	elem := unsignedFor(count)
	if count == 1 {
		elem = "int8"
	}
	b := d.topBlock(fmt.Sprintf("\nvar %s = [%d]%s{\n", name, size, elem))
	for line := range slices.Chunk(u.layoutOf, perLine) {
		lead := "\t"
		for _, entry := range line {
			value := "-1"
			if count > 1 {
				value = strconv.Itoa(entry.layout + 1)
			}
			b.add(lead, d.encodingKey(entry.encoding), ": ", value, ",")
			lead = " "
		}
		b.add("\n")
	}
	b.add("}\n")
}

// encodingKey returns the index of an encoding, as the constant of its Op if it is that.
func (d *decoderPrinter) encodingKey(index int) string {
	if index <= len(d.set.Instructions) {
		return d.names.constant(index - 1)
	}
	return strconv.Itoa(index)
}

// builders writes that of each instruction that has one.
func (d *decoderPrinter) builders() {
	inst, newInst := d.scope["Inst"], d.scope["NewInst"]
	for i, builder := range d.names.instructions.builders {
		if builder.goName == "" {
			continue
		}
		var parameters, values []string
		for _, p := range builder.parameters {
			parameters, values = append(parameters, p.name+" "+p.goType), append(values, "int64("+p.name+")")
		}
		op := d.names.constant(i)
		arguments := strings.Join(append([]string{op}, values...), ", ")
		if len(d.set.Instructions[i].Encoding.Trailers) > 0 {
			parameters = append(parameters, trailingParameter+" ...int64")
			arguments = op + ", append(append(make([]int64, 0, " + strconv.Itoa(len(values)+d.Trailing) + ")"
			arguments = strings.Join(append([]string{arguments}, values...), ", ") + "), " + trailingParameter + "...)..."
			if len(values) == 0 {
				arguments = op + ", " + trailingParameter + "..."
			}
		}
		d.topBlock("\n// ").add(builder.goName, " is ", newInst, " for ", op, ".\n",
			"func ", builder.goName, "(", strings.Join(parameters, ", "), ") (", inst, ", error) {\n",
			"\treturn ", newInst, "(", arguments, ")\n}\n")
	}
}

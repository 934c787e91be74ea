package golang

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/isa"
)

// The method of each operand, and the builder of each instruction.
//
// A method has the shifts and masks of its operand as constants. An array, indexed by the
// instruction, says which of its layouts applies, if any. Most operands have one layout.
// Their array holds a mask of all bits or of none, which spares the method a branch.

// An operandUse is the layouts that the operands of one name have.
type operandUse struct {
	// layouts has an expression for each, as a uint64.
	layouts literalList
	// layoutOf has an index into those for each encoding that has the operand.
	layoutOf []encodingLayout
}

type encodingLayout struct{ encoding, layout int }

func (u *operandUse) hasOneLayout() bool { return len(u.layouts.literals) == 1 }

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
	// As much of the scale as is a power of two goes into the shifts.
	doublings := bits.TrailingZeros64(o.Scale)
	var terms []string
	for _, p := range movedPieces(o) {
		half, left, mask := "inst.bits."+[...]string{"lo", "hi"}[p.half], p.left+doublings, p.mask<<doublings
		if p.mask&o.Sign == 0 {
			terms = append(terms, shifted(half, left)+"&"+hex(mask))
			continue
		}
		// The sign goes to the top, and is copied on its way back.
		sign := o.Sign << doublings
		above := bits.LeadingZeros64(sign)
		term := "uint64(" + shifted("int64("+shifted(half, above+left)+")", -above) + ")"
		if others := (sign - 1) &^ mask; others != 0 {
			term += "&^" + hex(others)
		}
		terms = append(terms, term)
	}
	if o.Fixed != 0 {
		terms = append(terms, hex((o.Fixed|-(o.Fixed&o.Sign))<<doublings))
	}
	value := strings.Join(terms, " | ")
	if rest := o.Scale >> doublings; rest != 1 {
		return fmt.Sprintf("(%s) * %d", value, rest)
	}
	return value
}

func shifted(expression string, left int) string {
	switch {
	case left > 0:
		return expression + "<<" + strconv.Itoa(left)
	case left < 0:
		return expression + ">>" + strconv.Itoa(-left)
	}
	return expression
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
		if d.isLeftOut(d.scope["Inst"], m.goName) {
			continue
		}
		methods = append(methods, m)
		use := uses[m.operand]
		pairs := []string{
			"Method", m.goName, "Type", m.goType(), "name", m.operand,
			"layout", fmt.Sprintf("%s[%s&%d]", d.layoutArray(m), index, size-1),
		}
		d.code.WriteString("\n" + d.doc("", "$Method returns the operand $name, or zero if inst has none.", pairs...))
		d.print("func (inst $Inst) $Method() $Type {\n", pairs...)
		if use.hasOneLayout() {
			d.print("return $Type($value) & $Type($layout)\n}\n", append(pairs, "value", use.layouts.literals[0])...)
			continue
		}
		d.print("switch $layout {\n", pairs...)
		for i, value := range use.layouts.literals {
			d.print("case $n:\nreturn $Type($value)\n", append(pairs, "n", strconv.Itoa(i+1), "value", value)...)
		}
		d.print("}\nreturn 0\n}\n")
	}
	for _, m := range methods {
		d.layoutData(d.layoutArray(m), size, uses[m.operand])
	}
}

func (d *decoderPrinter) layoutArray(m *operandMethod) string {
	return private(d.names.own, "layoutOf"+m.goName)
}

// layoutData declares the array that a method reads.
// Its entries count the layouts from 1. A lone layout is -1, which has all bits set in any type.
func (d *decoderPrinter) layoutData(name string, size int, u *operandUse) {
	const perLine = 6
	entryType, firstLayout := unsignedFor(len(u.layouts.literals)), 1
	if u.hasOneLayout() {
		entryType, firstLayout = "int8", -1
	}
	b := d.topBlock(fmt.Sprintf("\nvar %s = [%d]%s{\n", name, size, entryType))
	addElements(b, u.layoutOf, perLine, func(entry encodingLayout) {
		b.add(d.encodingKey(entry.encoding), ": ", strconv.Itoa(firstLayout+entry.layout))
	})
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
		if d.isLeftOut("", builder.goName) {
			continue
		}
		var parameters, values []string
		for _, p := range builder.parameters {
			parameters, values = append(parameters, p.name+" "+p.goType), append(values, "int64("+p.name+")")
		}
		op := d.names.constant(i)
		if len(d.set.Instructions[i].Encoding.Trailers) > 0 {
			parameters = append(parameters, trailingParameter+" ...int64")
			values = []string{d.withTrailingWords(values) + "..."}
		}
		arguments := strings.Join(append([]string{op}, values...), ", ")
		d.topBlock("\n// ").add(builder.goName, " is ", newInst, " for ", op, ".\n",
			"func ", builder.goName, "(", strings.Join(parameters, ", "), ") (", inst, ", error) {\n",
			"\treturn ", newInst, "(", arguments, ")\n}\n")
	}
}

// withTrailingWords returns an expression for a slice of a builder's values, and then of its trailing words.
func (d *decoderPrinter) withTrailingWords(values []string) string {
	if len(values) == 0 {
		return trailingParameter
	}
	const format = "append(append(make([]int64, 0, %d), %s), %s...)"
	return fmt.Sprintf(format, len(values)+d.Trailing, strings.Join(values, ", "), trailingParameter)
}

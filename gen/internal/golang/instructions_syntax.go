package golang

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/isa"
)

// The arrays that assembly text is printed and parsed by. instructions/asm.tmpl declares their types.
// Nothing else refers to them and no code fills them, so the linker drops them from a program that only decodes.

// A syntaxPrinter collects what many encodings share.
type syntaxPrinter struct {
	*decoderPrinter
	formLists, values literalList
	nameLists         map[*isa.Names]string // see nameFields
	key               []byte
}

// styleNames are the constants in asm.tmpl.
var styleNames = [...]string{isa.Raw: "raw", isa.Decimal: "decimal", isa.WithSign: "withSign", isa.Hex: "hexadecimal"}

// syntax writes the code and data of assembly text.
func (d *decoderPrinter) syntax() {
	d.execute("asm")
	if d.Has("ParseAsm") {
		d.execute("parse")
		d.numbers(d.scope["byWord"], "", d.encodingsByWord())
	}
	p := &syntaxPrinter{decoderPrinter: d, nameLists: map[*isa.Names]string{}}
	p.formLists.add(nil, func() string { return "{{}}" })
	lines := make([]string, 0, 4*d.homes)
	for _, e := range d.encodings[1:d.homes] {
		syntax := &e.encoding.Syntax
		lines = append(lines, "\t{", quote(syntax.Lead), ", "+strconv.Itoa(p.formList(syntax.Forms)), "},\n")
	}
	b := d.topBlock(d.expand("\nvar $syntaxes = [...]$syntax{\n\t{},\n"))
	b.add(lines...)
	b.add("}\n")
	d.list("$formLists = [...][]$form", &p.formLists)
	if len(p.values.literals) > 0 {
		d.list("$values = [...]$value", &p.values)
	}
}

// encodingsByWord returns their indexes in order of the word that their text begins with.
func (d *decoderPrinter) encodingsByWord() []int {
	words, order := make([]string, d.homes), make([]int, d.homes-1)
	for i := range order {
		order[i], words[i+1] = i+1, d.encodings[i+1].encoding.Syntax.FirstWord()
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(strings.Compare(words[a], words[b]), a-b) })
	return order
}

// formList returns the index of a list of forms.
func (p *syntaxPrinter) formList(forms []isa.Form) int {
	text := []byte("{")
	for i, f := range forms {
		if i > 0 {
			text = append(text, ", "...)
		}
		var fields []string
		if !f.Hidden.IsZero() {
			fields = append(fields, "hidden: "+p.scope["word"]+p.word(f.Hidden))
		}
		if f.Trailer != 0 {
			fields = append(fields, "trailer: "+strconv.Itoa(f.Trailer))
		}
		if len(f.Slots) > 0 {
			fields = append(fields, "slots: "+p.slots(f.Slots))
		}
		if f.End != "" {
			fields = append(fields, "end: "+quote(f.End))
		}
		text = append(append(append(text, '{'), strings.Join(fields, ", ")...), '}')
	}
	text = append(text, '}')
	return p.formLists.add(text, func() string { return string(text) })
}

// slots returns a literal of some.
func (p *syntaxPrinter) slots(slots []isa.Slot) string {
	var text strings.Builder
	text.WriteString("[]" + p.scope["slot"] + "{")
	for i := range slots {
		if i > 0 {
			text.WriteString(", ")
		}
		value := p.scope["values"] + "[" + strconv.Itoa(p.value(&slots[i])) + "]"
		text.WriteString("{" + quote(slots[i].Before) + ", &" + value + "}")
	}
	return text.String() + "}"
}

// value returns the index of that of a slot.
func (p *syntaxPrinter) value(slot *isa.Slot) int {
	names := p.nameFields(slot.Names)
	p.key = append(appendOperandKey(p.key[:0], &slot.Operand), byte(slot.Style), byte(slot.TrailingWord))
	p.key = append(strconv.AppendInt(p.key, slot.Offset, 10), names...)
	return p.values.add(p.key, func() string {
		o := &slot.Operand
		text := fmt.Sprintf("{operand: %s{%s}, style: %s, fixed: %#x, sign: %#x, scale: %d",
			p.scope["operand"], p.operandBits(o), p.scope[styleNames[slot.Style]], o.Fixed, o.Sign, o.Scale)
		if slot.Offset != 0 {
			text += ", offset: " + strconv.FormatInt(slot.Offset, 10)
		}
		if slot.TrailingWord != 0 {
			text += ", trailingWord: " + strconv.Itoa(slot.TrailingWord)
		}
		return text + names + "}"
	})
}

// nameFields returns those of a value that has some names. The first call declares the slices that they refer to.
func (p *syntaxPrinter) nameFields(names *isa.Names) string {
	fields, isDeclared := p.nameLists[names]
	if isDeclared || names == nil {
		return fields
	}
	number := strconv.Itoa(len(p.nameLists) + 1)
	fields = ", names: " + p.nameList("names"+number, names.Printed)
	if len(names.Aliases) > 0 {
		fields += ", aliases: " + p.nameList("aliases"+number, names.Aliases)
	}
	p.nameLists[names] = fields
	return fields
}

// nameList declares a slice, and returns its name. A part of an array would take code to fill in.
func (p *syntaxPrinter) nameList(part string, names []isa.Name) string {
	const perLine = 8
	variable := private(p.names.own, part)
	b := p.topBlock("\nvar " + variable + " = []" + p.scope["name"] + "{\n")
	addElements(b, names, perLine, func(name isa.Name) {
		b.add("{", strconv.FormatUint(name.Bits, 10), ", ", quote(name.Text), "}")
	})
	b.add("}\n")
	return variable
}

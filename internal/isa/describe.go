package isa

import (
	"fmt"
	"strconv"
)

// A Column is a fact that every instruction has. Together with the Facts of a
// Set, the columns say all that decoding depends on, for the outputs that need
// not know what an instruction is.
type Column struct {
	Name, Doc string
	Kind      Kind
	// From is the field that the values are worked out from.
	From string
	// IsMethod says that programs can ask an instruction for it. The other columns only describe the decoder.
	IsMethod bool
	// IsKey says that instructions may be looked up by it.
	IsKey bool
	// Of returns the value of one instruction. It is safe in parallel.
	Of func(*Instruction) Value
}

// A Fact holds for a Set as a whole.
type Fact struct {
	Name  string
	Value Value
}

// A Kind is the type of a Value.
type Kind uint8

// The kinds.
const (
	Absent Kind = iota
	Text
	Number
	TextList
)

// A Value is the content of a Column or a Fact. Its Kind says which field holds it.
type Value struct {
	Kind   Kind
	Text   string
	Number int64
	List   []string
}

func textValue(text string) Value   { return Value{Kind: Text, Text: text} }
func numberValue(n int) Value       { return Value{Kind: Number, Number: int64(n)} }
func listValue(list []string) Value { return Value{Kind: TextList, List: list} }

// describe gives the set its Columns and Facts.
func (s *reader) describe() {
	s.Columns = []Column{{
		Name: "Mnemonic", Kind: Text, From: "AsmString", IsMethod: true, IsKey: true,
		Doc: "Mnemonic returns the word that the instruction begins with in assembly.",
		Of:  func(in *Instruction) Value { return textValue(in.Mnemonic) },
	}, {
		Name: "Size", Kind: Number, From: "Size", IsMethod: true,
		Doc: "Size returns the bytes in the instruction, without any words that trail it.",
		Of:  func(in *Instruction) Value { return numberValue(in.Encoding.Size) },
	}, {
		Name: "Encoding", Kind: Text, From: instField,
		Doc: "The bits, from the most significant on.",
		Of:  func(in *Instruction) Value { return textValue(in.encodingText()) },
	}, {
		Name: "Operands", Kind: TextList, From: instField,
		Doc: "The operands, in order.",
		Of:  func(in *Instruction) Value { return listValue(in.Encoding.operandTexts()) },
	}, {
		Name: "Trailing", Kind: TextList, From: instField,
		Doc: "The values of operands that make words follow.",
		Of:  func(in *Instruction) Value { return listValue(in.trailing) },
	}, {
		Name: namespaceField, Kind: Text, From: namespaceField,
		Doc: "The group of encodings that the instruction is in.",
		Of:  func(in *Instruction) Value { return textValue(in.namespace) },
	}}
	var namespaces Value
	if s.namespaces.order != nil {
		namespaces = listValue(s.namespaces.order)
	}
	byteOrder := "little"
	if s.Decoder.BigEndian {
		byteOrder = "big"
	}
	s.Facts = []Fact{
		{"ByteOrder", textValue(byteOrder)},
		{"WordSize", numberValue(s.layout.wordSize)},
		{"Namespaces", namespaces},
	}
	if len(s.layout.fields) > 0 {
		s.Facts = append(s.Facts, Fact{"Layouts", listValue(s.layout.texts())})
	}
}

// encodingText returns the bits of each of a row's encodings, and the conditions on them.
func (in *Instruction) encodingText() string {
	text := in.Encoding.Text
	for _, e := range in.Additional {
		text += ", or " + e.Text
	}
	for _, exception := range in.exceptions {
		text += "; " + exception
	}
	return text
}

func (e *Encoding) operandTexts() []string {
	texts := make([]string, len(e.Operands))
	for i := range e.Operands {
		texts[i] = e.Operands[i].String()
	}
	return texts
}

// String returns the operand's name, and how its value differs from its bits.
func (o *Operand) String() string {
	text := o.Name
	if o.Fixed != 0 {
		text += fmt.Sprintf(" | %#x", o.Fixed)
	}
	if o.Values != nil {
		text += fmt.Sprint(" with its bits in ", o.Values)
	}
	if o.Sign != 0 {
		text += " signed"
		if o.Sign > o.bits() {
			text += fmt.Sprintf(" at %#x", o.Sign)
		}
	}
	if o.Scale != 1 {
		text += " * " + strconv.FormatUint(o.Scale, 10)
	}
	if o.TypeOf.Text != "" {
		text += " of " + o.TypeOf.Text
	}
	return text
}

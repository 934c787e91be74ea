package isa

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/tblgo/tblgo/internal/isa/bitmatch"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
)

// written is an encoding as its def has it. Bits go by their numbers in Inst.
type written struct {
	size              int
	known, ones, soft bitmatch.Word // soft is the known bits in SoftFail
	operands          []writtenOperand
	flaw              flaw
}

// A flaw is what is wrong with an encoding, if anything.
type flaw struct {
	kind   flawKind
	reason string
}

type flawKind uint8

const (
	sound     flawKind = iota
	slip               // there is an encoding, but not the one that was meant
	unencoded          // the def has none, which may be meant
	unusable           // it has one that no decoder here can hold
	failed             // an error was reported for it
)

func flawf(kind flawKind, format string, args ...any) flaw {
	return flaw{kind, fmt.Sprintf(format, args...)}
}

type writtenOperand struct {
	name   string
	pieces []Piece // with bits of Inst as their places
	width  int     // of the field
	// set is the bits that the field gives a value, and fixed is that value.
	set, fixed uint64
	// def is what the operand is in the def's InOperandList, if anything.
	def *tgparse.Record
}

// operandIndex returns that of the operand with the given name, or -1.
func (w *written) operandIndex(name string) int {
	return slices.IndexFunc(w.operands, func(o writtenOperand) bool { return o.name == name })
}

func (w *written) hasOperand(name string) bool { return w.operandIndex(name) >= 0 }

// readEncoding reads the fields Inst, Size and SoftFail, with the changes that TableEncoding defs make.
func readEncoding(in *Instruction, reversed bool) (w written) {
	inst := in.encodingDef.Value(instField)
	w.size, w.flaw = readSize(in, inst)
	if w.flaw.kind != sound {
		return w
	}
	first := 0
	if reversed {
		first = firstReversedBit(inst, 8*w.size)
	}
	changed := in.changedBits(inst)
	var open bitmatch.Word
	for i := range max(inst.Len()-first, len(changed)) {
		var bit tgparse.Value
		switch {
		case i < len(changed) && changed[i].Kind() != tgparse.Invalid:
			bit = changed[i]
		case first+i < inst.Len():
			bit = inst.Index(first + i)
		default:
			continue
		}
		w.readBit(i, bit)
		if bit.Kind() == tgparse.Unset && i < 8*w.size {
			open = open.Or(bitmatch.Bit(i))
		}
	}
	if w.known.IsZero() && len(w.operands) == 0 && w.flaw.kind == sound {
		w.flaw = flawf(unencoded, "no bit of Inst is set")
	}
	filled := in.filler().And(open)
	w.soft = onesOf(in.encodingDef.Value("SoftFail"), first).And(w.known).Or(filled)
	w.known, w.ones = w.known.Or(filled), w.ones.Or(filled)
	w.readOperands(in)
	return w
}

// readSize returns the bytes of an instruction, or why it has no encoding.
func readSize(in *Instruction, inst tgparse.Value) (int, flaw) {
	size, sized := cmp.Or(in.changeOf("Size"), in.encodingDef).Value("Size").Int()
	if !sized {
		size = int64(inst.Len() / 8)
	}
	_, hasInst := in.encodingDef.FieldType(instField)
	switch {
	case inst.Kind() == tgparse.Invalid && hasInst:
		return 0, flaw{kind: failed}
	case inst.Kind() != tgparse.Bits:
		return 0, flawf(unencoded, "it has no field bits<n> Inst")
	case !sized && inst.Len()%8 != 0:
		return 0, flawf(unusable, "Inst has %d bits, which are not whole bytes", inst.Len())
	case size <= 0:
		return 0, flawf(unencoded, "its Size is %d", size)
	case size > MaxInstructionSize:
		return 0, flawf(unusable, "it has %d bytes, and the limit is %d", size, MaxInstructionSize)
	}
	return int(size), flaw{}
}

// firstReversedBit returns the bit of Inst with which an instruction of so many bits begins, if the bits
// are reversed. As in LLVM, the instruction is the last bits of a wider Inst. If those hold nothing, it is the first.
func firstReversedBit(inst tgparse.Value, width int) int {
	for i := width; i < inst.Len(); i++ {
		if holdsSomething(inst.Index(i)) {
			return inst.Len() - width
		}
	}
	first := max(inst.Len()-width, 0)
	for i := range first {
		if inst.Index(i).Kind() != tgparse.Unset {
			return 0
		}
	}
	return first
}

// holdsSomething reports whether a bit of Inst is 1 or a bit of a field.
func holdsSomething(bit tgparse.Value) bool {
	one, known := bit.Bool()
	return one || !known && bit.Kind() != tgparse.Unset
}

// onesOf returns the bits of a field that are 1, from the given one on.
func onesOf(field tgparse.Value, first int) (ones bitmatch.Word) {
	if n, ok := field.Int(); ok && n == 0 {
		return ones
	}
	for i := range min(field.Len()-first, 8*MaxInstructionSize) {
		if set, _ := field.Index(first + i).Bool(); set {
			ones = ones.Or(bitmatch.Bit(i))
		}
	}
	return ones
}

func (w *written) readBit(i int, bit tgparse.Value) {
	one, known := bit.Bool()
	switch {
	case bit.Kind() == tgparse.Unset:
		return
	case i >= 8*w.size:
		if holdsSomething(bit) && w.flaw.kind == sound {
			w.flaw = flawf(slip, "bit %d of Inst lies beyond its Size of %d bytes", i, w.size)
		}
		return
	case known:
		if w.known = w.known.Or(bitmatch.Bit(i)); one {
			w.ones = w.ones.Or(bitmatch.Bit(i))
		}
		return
	}
	name, from, ok := bit.BitOf()
	switch {
	case bit.Kind() == tgparse.Invalid:
		w.flaw.kind = failed
	case !ok:
		w.flaw = flawf(unusable, "bit %d of Inst is %s, want 0, 1, ? or a bit of a field", i, td.Shown(bit))
	case from >= 64:
		w.flaw = flawf(unusable, "the operand '%s' has more than 64 bits", name)
	default:
		at := w.operandIndex(name)
		if at < 0 {
			at, w.operands = len(w.operands), append(w.operands, writtenOperand{name: name})
		}
		w.operands[at].pieces = extend(w.operands[at].pieces, from, i)
	}
}

// extend adds one bit to some pieces, as part of the last if it can be.
func extend(pieces []Piece, from, place int) []Piece {
	if len(pieces) > 0 && place%64 != 0 {
		if last := &pieces[len(pieces)-1]; last.From+last.Width == from && last.Place+last.Width == place {
			last.Width++
			return pieces
		}
	}
	return append(pieces, Piece{from, place, 1})
}

// readOperands reads the field of each operand, and puts them in order: as
// LLVM's lists of operands have them, and then as their fields are declared.
func (w *written) readOperands(in *Instruction) {
	for i := range w.operands {
		o := &w.operands[i]
		f := in.operandField(o.name)
		o.width = max(f.Type.Width(), 1)
		for bit := range min(f.Value.Len(), 64) {
			if n, ok := f.Value.Index(bit).Int(); ok {
				o.set, o.fixed = o.set|1<<bit, o.fixed|uint64(n)<<bit
			}
		}
	}
	rest := w.operands
	comesNext := func(name string, def tgparse.Value) {
		i := slices.IndexFunc(rest, func(o writtenOperand) bool { return o.name == name })
		if i >= 0 {
			rest[i].def, _ = def.Record()
			rest[0], rest[i] = rest[i], rest[0]
			rest = rest[1:]
		}
	}
	if len(rest) > 0 {
		visitOperands(in.Record.Value("OutOperandList"), tgparse.Value{}, comesNext)
		visitOperands(in.Record.Value("InOperandList"), tgparse.Value{}, comesNext)
	}
	if len(rest) > 1 {
		for _, name := range in.encodingDef.FieldNames() {
			comesNext(name, tgparse.Value{})
		}
	}
}

// visitOperands visits the name and the type of each operand in a list. An operand such as (Memory $base, $offset)
// names its parts. A part without a type of its own has the one in Memory's MIOperandInfo, which is given as types.
func visitOperands(list, types tgparse.Value, visit func(name string, def tgparse.Value)) {
	for i := 0; list.Kind() == tgparse.Dag && i < list.Len(); i++ {
		operand := list.Index(i)
		if operand.Kind() == tgparse.Dag {
			visit(list.ArgName(i), operand.Operator())
			var partTypes tgparse.Value
			if whole, ok := operand.Operator().Record(); ok {
				partTypes = whole.Value("MIOperandInfo")
			}
			visitOperands(operand, partTypes, visit)
			continue
		}
		if operand.IsUnset() && i < types.Len() {
			operand = types.Index(i)
		}
		visit(list.ArgName(i), operand)
	}
}

// placed returns the encoding, given the place of each bit of Inst.
func (w *written) placed(places []int) Encoding {
	e := Encoding{Size: w.size, Operands: make([]Operand, len(w.operands))}
	for i, place := range places {
		if w.known.Has(i) && !w.soft.Has(i) {
			e.Mask = e.Mask.Or(bitmatch.Bit(place))
		}
		if w.ones.Has(i) {
			e.Bits = e.Bits.Or(bitmatch.Bit(place))
		}
	}
	var scratch []Piece
	for i, o := range w.operands {
		scratch = scratch[:0]
		for _, p := range o.pieces {
			for bit := range p.Width {
				scratch = append(scratch, Piece{p.From + bit, places[p.Place+bit], 1})
			}
		}
		slices.SortStableFunc(scratch, func(a, b Piece) int { return a.Place - b.Place })
		e.Operands[i] = Operand{Name: o.name, Fixed: o.fixed, Scale: 1}
		for _, p := range scratch {
			e.Operands[i].Pieces = extend(e.Operands[i].Pieces, p.From, p.Place)
		}
	}
	return e
}

// spelt returns the bits from the most significant on, as in "imm{11-0} 000 rd{4-0} 0010011".
// A bit that need not have its value is in parentheses.
func (w *written) spelt(reversed bool) string {
	type source struct {
		name string
		from int
	}
	var sources [8 * MaxInstructionSize]source
	for _, o := range w.operands {
		for _, p := range o.pieces {
			for bit := range p.Width {
				sources[p.Place+bit] = source{o.name, p.From + bit}
			}
		}
	}
	count := 8 * w.size
	bitAt := func(n int) int {
		if reversed {
			return n
		}
		return count - 1 - n
	}
	text := make([]byte, 0, 2*count)
	for n := 0; n < count; n++ {
		i := bitAt(n)
		if n > 0 && (sources[i].name != "" || sources[bitAt(n-1)].name != "") {
			text = append(text, ' ')
		}
		digit := byte('0')
		if w.ones.Has(i) {
			digit = '1'
		}
		switch first := sources[i]; {
		case first.name != "":
			last := first
			for n+1 < count && sources[bitAt(n+1)] == (source{last.name, last.from - 1}) {
				n, last.from = n+1, last.from-1
			}
			text = strconv.AppendInt(append(append(text, first.name...), '{'), int64(first.from), 10)
			if last != first {
				text = strconv.AppendInt(append(text, '-'), int64(last.from), 10)
			}
			text = append(text, '}')
		case w.soft.Has(i):
			text = append(text, '(', digit, ')')
		case w.known.Has(i):
			text = append(text, digit)
		default:
			text = append(text, '?')
		}
	}
	return string(text)
}

package golang

import "strconv"

// code writes the functions of an instruction table, which differ only in what the table does not need.
func (d *decoderPrinter) code() {
	pairs := []string{
		"span", strconv.Itoa(d.set.Decoder.Span), "trailing", strconv.Itoa(d.trailing),
		"shiftAt", strconv.Itoa(nodeShiftAt), "indexAt", strconv.Itoa(nodeIndexAt),
	}
	// choose defines a name as one of two templates.
	choose := func(name string, needed bool, with, without string) {
		if !needed {
			with = without
		}
		pairs = append(pairs, name, d.expand(with, pairs...))
	}
	choose("Order", d.set.Decoder.BigEndian, "BigEndian", "LittleEndian")
	choose("firstByte", d.set.Decoder.BigEndian, "i", "t.size - 1 - i")
	pairs = append(pairs, "bitsInSpan", strconv.Itoa(8*min(d.set.Decoder.Span, 8)))
	choose("readHalf", d.set.Decoder.Span > 1, "uint64($binary.$Order.Uint$bitsInSpan(code))", "uint64(code[0])")
	choose("writeHalf", d.set.Decoder.Span > 1, "$binary.$Order.PutUint$bitsInSpan(code[:], uint$bitsInSpan(w.lo))", "code[0] = byte(w.lo)")
	choose("wordMethods", d.wide, wideWord, narrowWord)

	choose("adjustFields", d.adjusts, "\n// The value is ((bits | fixed) ^ sign - sign) * scale.\nfixed, sign, scale uint64", "")
	choose("adjusted", d.adjusts, "((v | o.fixed) ^ o.sign - o.sign) * o.scale", "v")
	choose("unscale", d.adjusts, "\nif o.sign != 0 {\nv = uint64(value / int64(o.scale))\n} else {\nv /= o.scale\n}", "")

	choose("valuesField", d.limits, "\nvalues []uint64 // all that it may hold, unless nil", "")
	choose("isAllowed", d.limits, " && (o.values == nil || $slices.Contains(o.values, o.raw(*w)))", "")
	choose("differ", len(d.choices) > 0, "w.xor($encodings[e.op].bits)", "differ")

	trails := d.trailing > 0
	choose("tailField", trails, "\ntail [$trailing]byte // the words that trail it", "")
	choose("trailersField", trails, "\ntrailers []$trailer", "")
	choose("decodeTail", trails, `
		if end := inst.Size(); end > len(code) {
			return $Inst{}, false
		} else if end > int(e.size) {
			copy(inst.tail[:], code[e.size:end])
		}`, "")
	choose("tailSize", trails, "\nif t := inst.trailer(); t != nil {\nreturn int(inst.Op.encoding().size) + len(t.words)*t.size\n}", "")
	choose("appendTail", trails, "append(append(code, bytes[:e.size]...), inst.tail[:inst.Size()-int(e.size)]...)", "append(code, bytes[:e.size]...)")
	choose("yieldTail", trails, `
		if t := inst.trailer(); t != nil {
			for i, name := range t.words {
				if !yield(name, t.read(inst.tail[i*t.size:])) {
					return
				}
			}
		}`, "")
	choose("setTail", trails, `
		if t := inst.trailer(); t != nil {
			if i := $slices.Index(t.words, name); i >= 0 {
				if !t.write(inst.tail[i*t.size:], uint64(value)) {
					return $Inst{}, inst.Op.misfit(name, value)
				}
				return inst, nil
			}
		}`, "")
	choose("trimTail", trails, "\nclear(inst.tail[inst.Size()-int(inst.Op.encoding().size):])", "")
	choose("newTail", trails, `
		if t := inst.trailer(); t != nil && len(operands) == want+len(t.words) {
			for i, name := range t.words {
				if value := operands[want+i]; !t.write(inst.tail[i*t.size:], uint64(value)) {
					return $Inst{}, op.misfit(name, value)
				}
			}
			return inst, nil
		} else if t != nil {
			want += len(t.words)
		}`, "")
	choose("trailerMethods", trails, trailerTemplate, "")
	d.print(instructionTemplate, pairs...)
}

const instructionTemplate = `
// $Inst is one $noun with its operands. It is a value that == compares.
// One with only its Op set has all bits of its operands zero.
type $Inst struct {
	Op $Kind
	bits $word // where it differs from the bits of its Op$tailField
}

// $Decode returns the $noun that code begins with. It reports false
// if the bytes are no $noun, or only the start of one.
func $Decode(code []byte) ($Inst, bool) {
	w := $load(code)
	node := $nodes[0]
	for width := node & 15; width != 0; width = node & 15 {
		shift := node >> $shiftAt & 127
		node = $nodes[node>>$indexAt+uint32(w.half(shift >= 64)>>(shift&63))&(1<<width-1)]
	}
	var cut $word // the bits that match of longer ones, which win if the rest does too
	for i := node >> $indexAt; ; i++ {
		e := &$encodings[$leaves[i]]
		differ := w.xor(e.bits)
		if int(e.size) > len(code) {
			if mask := e.mask.and($extents[len(code)]); differ.and(mask) == ($word{}) {
				cut = cut.xor(mask.andNot(cut))
			}
			continue
		}
		if differ.and(e.mask) != ($word{}) {
			continue
		}
		if e.op == $None || cut.andNot(e.mask) != ($word{}) {
			return $Inst{}, false
		}
		inst := $Inst{Op: e.op, bits: $differ.and($extents[e.size])}$decodeTail
		return inst, true
	}
}

// Size returns the number of bytes that Append adds.
func (inst $Inst) Size() int {$tailSize
	return int(inst.Op.encoding().size)
}

// Append adds the bytes of inst to code. After $Decode, they are those that were read.
func (inst $Inst) Append(code []byte) []byte {
	e := inst.Op.encoding()
	bytes := inst.bits.andNot(e.mask).xor(e.bits).bytes()
	return $appendTail
}

// Operands yields the name and the value of each operand. Convert a signed one to int64.
func (inst $Inst) Operands() $iter.Seq2[string, uint64] {
	return func(yield func(string, uint64) bool) {
		operands := inst.Op.format().operands
		for i := range operands {
			if o := &operands[i]; !yield(o.name, o.adjust(o.raw(inst.bits))) {
				return
			}
		}$yieldTail
	}
}

// Operand returns the value of the operand with the given name, if inst has one.
func (inst $Inst) Operand(name string) (uint64, bool) {
	for other, value := range inst.Operands() {
		if other == name {
			return value, true
		}
	}
	return 0, false
}

// $NewInst returns op with the given operands, in the order that Operands yields them.
// A value that does not fit is an error.
func $NewInst(op $Kind, operands ...int64) ($Inst, error) {
	if op.encoding().size == 0 {
		return $Inst{}, $errors.New("no $noun has the number " + $strconv.Itoa(int(op)))
	}
	inst, fields := $Inst{Op: op}, op.format().operands
	want := len(fields)
	for i, value := range operands[:min(len(operands), want)] {
		if !fields[i].scatter(&inst.bits, value) {
			return $Inst{}, op.misfit(fields[i].name, value)
		}
	}$newTail
	if len(operands) != want {
		return $Inst{}, $errors.New(op.String() + " takes " + $strconv.Itoa(want) + " operands, not " + $strconv.Itoa(len(operands)))
	}
	return inst, nil
}

// With returns inst with another value for one operand. A value that does not fit is an error.
func (inst $Inst) With(name string, value int64) ($Inst, error) {
	operands := inst.Op.format().operands
	for i := range operands {
		if operands[i].name == name {
			if !operands[i].scatter(&inst.bits, value) {
				return $Inst{}, inst.Op.misfit(name, value)
			}$trimTail
			return inst, nil
		}
	}$setTail
	return $Inst{}, $errors.New(inst.Op.String() + " has no operand " + $strconv.Quote(name))
}

// String returns the name of the Op and each operand, as in "ADD rd=1 offset=-4". It is not assembly.
func (inst $Inst) String() string {
	text := inst.Op.String()
	for name, value := range inst.Operands() {
		text += " " + name + "=" + $strconv.FormatInt(int64(value), 10)
	}
	return text
}

// MarshalText returns the bytes of inst in hexadecimal, which keeps every bit.
func (inst $Inst) MarshalText() ([]byte, error) {
	code := inst.Append(nil)
	if decoded, _ := $Decode(code); decoded != inst {
		return nil, $errors.New("the bytes of " + inst.String() + " would read back as " + decoded.String())
	}
	return $hex.AppendEncode(nil, code), nil
}

// UnmarshalText accepts what MarshalText returns.
func (inst *$Inst) UnmarshalText(text []byte) error {
	code, err := $hex.AppendDecode(nil, text)
	decoded, _ := $Decode(code)
	if err != nil || decoded.Size() != len(code) {
		return $errors.New("unknown $noun " + $strconv.Quote(string(text)))
	}
	*inst = decoded
	return nil
}

func (k $Kind) misfit(operand string, value int64) error {
	return $errors.New("the operand " + operand + " of " + k.String() + " cannot hold " + $strconv.FormatInt(value, 10))
}

func (k $Kind) encoding() *$encoding {
	if int(k) >= len($rows) {
		k = $None
	}
	return &$encodings[k]
}

func (k $Kind) format() *$format {
	return &$formats[k.encoding().format]
}

type $encoding struct {
	mask, bits $word
	op $Kind
	format uint16
	size uint8
}

type $format struct {
	operands []$operand$trailersField
}

type $operand struct {
	name string
	first $piece
	more []$piece$valuesField$adjustFields
}

// $piece is the bits of an operand that one half of a word gives, turned left.
type $piece struct {
	mask uint64
	turn, half uint8
}

func (p *$piece) read(w $word) uint64 {
	return $bits.RotateLeft64(w.half(p.half != 0), int(p.turn)) & p.mask
}

func (p *$piece) write(w *$word, v uint64) {
	w.flip(p.half != 0, $bits.RotateLeft64(p.read(*w)^v&p.mask, -int(p.turn)))
}

func (o *$operand) raw(w $word) uint64 {
	v := o.first.read(w)
	for i := range o.more {
		v |= o.more[i].read(w)
	}
	return v
}

func (o *$operand) adjust(v uint64) uint64 {
	return $adjusted
}

// scatter puts a value in w, and reports whether it reads back.
func (o *$operand) scatter(w *$word, value int64) bool {
	v := uint64(value)$unscale
	o.first.write(w, v)
	for i := range o.more {
		o.more[i].write(w, v)
	}
	return o.adjust(o.raw(*w)) == uint64(value)$isAllowed
}
$trailerMethods
// $load returns the first bytes of code, with zeros for those that it lacks.
func $load(code []byte) $word {
	if len(code) < $span {
		var padded [$span]byte
		copy(padded[:], code)
		code = padded[:]
	}
$wordMethods`

// narrowWord and wideWord each end $load, and then declare $word.
const narrowWord = `	return $word{$readHalf}
}

type $word struct{ lo uint64 }

func (w $word) and(v $word) $word { return $word{w.lo & v.lo} }

func (w $word) andNot(v $word) $word { return $word{w.lo &^ v.lo} }

func (w $word) xor(v $word) $word { return $word{w.lo ^ v.lo} }

func (w $word) half(bool) uint64 { return w.lo }

func (w *$word) flip(_ bool, bits uint64) { w.lo ^= bits }

func (w $word) bytes() (code [$span]byte) {
	$writeHalf
	return code
}
`

const wideWord = `	return $word{$binary.$Order.Uint64(code), $binary.$Order.Uint64(code[8:])}
}

type $word struct{ lo, hi uint64 }

func (w $word) and(v $word) $word { return $word{w.lo & v.lo, w.hi & v.hi} }

func (w $word) andNot(v $word) $word { return $word{w.lo &^ v.lo, w.hi &^ v.hi} }

func (w $word) xor(v $word) $word { return $word{w.lo ^ v.lo, w.hi ^ v.hi} }

func (w $word) half(second bool) uint64 {
	if second {
		return w.hi
	}
	return w.lo
}

func (w *$word) flip(second bool, bits uint64) {
	if second {
		w.hi ^= bits
	} else {
		w.lo ^= bits
	}
}

func (w $word) bytes() (code [$span]byte) {
	$binary.$Order.PutUint64(code[:], w.lo)
	$binary.$Order.PutUint64(code[8:], w.hi)
	return code
}
`

const trailerTemplate = `
// $trailer is words of one size, which follow if the operands have certain bits.
type $trailer struct {
	mask, bits $word
	words []string
	size int
	signed bool
}

func (inst *$Inst) trailer() *$trailer {
	trailers := inst.Op.format().trailers
	for i := range trailers {
		if inst.bits.and(trailers[i].mask) == trailers[i].bits {
			return &trailers[i]
		}
	}
	return nil
}

func (t *$trailer) read(code []byte) (v uint64) {
	for i := range t.size {
		v = v<<8 | uint64(code[$firstByte])
	}
	if unused := 64 - 8*t.size; t.signed {
		v = uint64(int64(v<<unused) >> unused)
	}
	return v
}

// write puts a word in code, and reports whether it fits.
func (t *$trailer) write(code []byte, v uint64) bool {
	for i := range t.size {
		code[$firstByte] = byte(v >> (8 * (t.size - 1 - i)))
	}
	return t.read(code) == v
}
`

package dump

import (
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tblgo/tblgo/tgparse/internal/eval"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// JSON writes the records as llvm-tblgen's --dump-json does. It sorts them.
func JSON(w io.Writer, p *eval.Program, records []*eval.Record) error {
	sortByName(records)
	if err := writeIndex(w, p, records); err != nil {
		return err
	}
	err := stream(w, p, records, func(reader *eval.Reader, out *output) formatter {
		e := &encoder{p: p, reader: reader, out: out, plans: map[eval.Layout]*plan{}}
		return e.record
	})
	if err == nil {
		_, err = io.WriteString(w, "}\n")
	}
	return err
}

// writeIndex opens the document, and lists the records of each class.
func writeIndex(w io.Writer, p *eval.Program, records []*eval.Record) error {
	byName := map[string]*[]int32{}
	for _, c := range p.Classes {
		byName[c.Name()] = new([]int32)
	}
	listsOf := map[eval.Layout][]*[]int32{}
	for i, r := range records {
		lists, ok := listsOf[r.Layout()]
		if !ok {
			for _, c := range r.AppendSuperclasses(nil) {
				lists = append(lists, byName[c.Name()])
			}
			listsOf[r.Layout()] = lists
		}
		for _, list := range lists {
			*list = append(*list, int32(i))
		}
	}
	out := output{w: w}
	b := []byte(`{"!instanceof":{`)
	for i, class := range slices.Sorted(maps.Keys(byName)) {
		b = append(appendString(comma(b, i), class), ":["...)
		for j, r := range *byName[class] {
			b = out.spill(appendString(comma(b, j), records[r].Name()))
		}
		b = append(b, ']')
	}
	out.write(append(b, `},"!tablegen_json_version":1`...))
	return out.err
}

type encoder struct {
	p       *eval.Program
	reader  *eval.Reader
	out     *output
	plans   map[eval.Layout]*plan
	orders  map[**eval.Field][]key
	printed []byte
}

// A plan is the text that records of one layout share.
type plan struct {
	loose, superclasses []byte
	keys                []key
}

// A key is a field's name as it is written, and the index of its value.
type key struct {
	text  string
	index int
}

func (e *encoder) planOf(r *eval.Record) *plan {
	if pl := e.plans[r.Layout()]; pl != nil {
		return pl
	}
	pl := &plan{keys: e.keysOf(r.Fields())}
	for _, f := range r.Fields() {
		if f.Loose {
			pl.loose = appendString(comma(pl.loose, len(pl.loose)), f.Name())
		}
	}
	for i, c := range r.AppendSuperclasses(nil) {
		pl.superclasses = appendString(comma(pl.superclasses, i), c.Name())
	}
	e.plans[r.Layout()] = pl
	return pl
}

// keysOf returns the fields in order of name. Many layouts share one list of fields.
func (e *encoder) keysOf(fields []*eval.Field) []key {
	if len(fields) == 0 {
		return nil
	}
	if keys := e.orders[&fields[0]]; keys != nil {
		return keys
	}
	keys := make([]key, len(fields))
	for i, f := range fields {
		keys[i] = key{`,"` + f.Name() + `":`, i}
	}
	slices.SortFunc(keys, func(a, b key) int { return strings.Compare(a.text, b.text) })
	if e.orders == nil {
		e.orders = map[**eval.Field][]key{}
	}
	e.orders[&fields[0]] = keys
	return keys
}

func (e *encoder) record(b []byte, r *eval.Record, values []eval.Value) []byte {
	pl := e.planOf(r)
	b = append(appendString(append(b, ','), r.Name()), `:{"!anonymous":`...)
	b = append(strconv.AppendBool(b, r.Anonymous()), `,"!fields":[`...)
	b = append(append(b, pl.loose...), `],"!locs":[`...)
	for i, at := range e.reader.Locations(r) {
		line, _ := at.File.Position(at.Start)
		b = appendEscaped(append(comma(b, i), '"'), at.File.Name[strings.LastIndexAny(at.File.Name, `/\`)+1:])
		b = append(strconv.AppendInt(append(b, ':'), int64(line), 10), '"')
	}
	b = append(appendString(append(b, `],"!name":`...), r.Name()), `,"!superclasses":[`...)
	b = append(append(b, pl.superclasses...), ']')
	for _, k := range pl.keys {
		b = e.out.spill(e.value(append(b, k.text...), values[k.index]))
	}
	return append(b, '}')
}

func (e *encoder) value(b []byte, v eval.Value) []byte {
	switch v.Kind() {
	case value.Failed, value.Unset, value.ChosenUnset:
		return append(b, "null"...)
	case value.Bit, value.Int:
		n := v.Int()
		if 0 <= n && n <= 9 {
			return append(b, '0'+byte(n))
		}
		return strconv.AppendInt(b, n, 10)
	case value.String:
		return appendString(b, v.Text())
	case value.Bits, value.List:
		return e.array(b, v)
	case value.Def:
		name := eval.RecordOf(v).Name()
		b = append(appendString(append(b, `{"def":`...), name), `,"kind":"def","printable":`...)
		return append(appendString(b, name), '}')
	case value.Dag:
		return e.out.spill(append(e.printable(e.dag(b, v), v), '}'))
	}
	name, bit, ok := e.p.Variable(v)
	switch {
	case !ok:
		return append(e.printable(append(b, `{"kind":"complex"`...), v), '}')
	case bit < 0:
		b = append(b, `{"kind":"var"`...)
	default:
		b = append(strconv.AppendInt(append(b, `{"index":`...), int64(bit), 10), `,"kind":"varbit"`...)
	}
	return append(appendString(append(e.printable(b, v), `,"var":`...), name), '}')
}

func (e *encoder) array(b []byte, v eval.Value) []byte {
	b = append(b, '[')
	if n, known := v.Number(); known && v.Len() <= 64 {
		for i := range v.Len() {
			b = append(comma(b, i), '0'+byte(n>>i&1))
		}
		return append(b, ']')
	}
	for i := range v.Len() {
		b = e.value(comma(b, i), v.Index(i))
	}
	return append(b, ']')
}

// dag appends the keys of a dag that come before "printable".
func (e *encoder) dag(b []byte, v eval.Value) []byte {
	b = append(b, `{"args":[`...)
	for i := range v.Len() {
		b = append(e.value(append(comma(b, i), '['), v.Index(i)), ',')
		if _, name := v.Arg(i); name.Kind() == value.String {
			b = append(appendString(b, name.Text()), ']')
		} else {
			b = append(b, "null]"...)
		}
	}
	b = append(b, `],"kind":"dag"`...)
	operator, name := v.Operator()
	if name.Kind() == value.String {
		b = appendString(append(b, `,"name":`...), name.Text())
	}
	return e.value(append(b, `,"operator":`...), operator)
}

func (e *encoder) printable(b []byte, v eval.Value) []byte {
	e.printed = e.p.AppendValue(e.printed[:0], v)
	return append(appendEscaped(append(b, `,"printable":"`...), e.printed), '"')
}

func comma(b []byte, i int) []byte {
	if i > 0 {
		return append(b, ',')
	}
	return b
}

func appendString(b []byte, s string) []byte {
	return append(appendEscaped(append(b, '"'), s), '"')
}

// plain tells which bytes stand for themselves in a JSON string.
var plain = func() (table [256]bool) {
	for c := ' '; c < utf8.RuneSelf; c++ {
		table[c] = c != '"' && c != '\\'
	}
	return table
}()

func appendEscaped[T string | []byte](b []byte, s T) []byte {
	const hex = "0123456789abcdef"
	from := 0
	for i := 0; i < len(s); i++ {
		c := s[i]
		if plain[c] {
			continue
		}
		b = append(b, s[from:i]...)
		switch n := strings.IndexByte("\"\\\n\r\t", c); {
		case n >= 0:
			b = append(b, '\\', `"\nrt`[n])
		case c < ' ':
			b = append(b, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		default: // JSON is UTF-8, so a byte that is not becomes U+FFFD, as in llvm-tblgen
			r, size := utf8.DecodeRuneInString(string(s[i:min(i+utf8.UTFMax, len(s))]))
			b, i = utf8.AppendRune(b, r), i+size-1
		}
		from = i + 1
	}
	return append(b, s[from:]...)
}

package golang

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tblgo/tblgo/internal/model"
)

// A block is text that needs no formatter. It may run to megabytes, so it grows
// in pieces and is never copied to make room.
type block struct {
	full [][]byte
	text []byte // the last piece
}

func (b *block) add(parts ...string) {
	const piece = 256 << 10
	for _, part := range parts {
		if len(b.text)+len(part) > cap(b.text) && len(b.text) > piece/8 {
			b.full, b.text = append(b.full, b.text), make([]byte, 0, piece)
		}
		b.text = append(b.text, part...)
	}
}

// A line is a line of data in two parts, whose second lines up with its neighbours'.
type line struct {
	doc         string
	left, right string
}

// standsApart reports whether a line gets empty lines around it. Beyond these sizes, gofmt
// has further rules for lining up a key and a value, which a line by itself is spared.
func (l line) standsApart() bool { return len(l.left) > 40 || len(l.right) > 1e5 }

// addAligned adds lines. As in gofmt, a comment starts a new run.
func (b *block) addAligned(indent string, lines []line) {
	width := 0
	for i, l := range lines {
		if i == 0 || l.doc != "" {
			width = 0
			for j := i; j < len(lines) && (j == i || lines[j].doc == ""); j++ {
				width = max(width, utf8.RuneCountInString(lines[j].left))
			}
		}
		gap := ""
		if l.right != "" {
			gap = strings.Repeat(" ", width+1-utf8.RuneCountInString(l.left))
		}
		b.add(l.doc, indent, l.left, gap, l.right, "\n")
	}
}

// addFields adds the fields of a struct in an array.
func (b *block) addFields(fields []line) {
	for len(fields) > 0 {
		run := 1
		for run < len(fields) && !fields[0].standsApart() && !fields[run].standsApart() {
			run++
		}
		b.addAligned("\t\t", fields[:run])
		fields = fields[run:]
		if len(fields) > 0 {
			b.add("\n")
		}
	}
}

// array declares one whose n elements are structs, with one field to a line.
// element appends the fields of each, and gives its key if it has one.
func (p *printer) array(name, elem string, n int, element func(i int, fields []line) (key string, all []line)) {
	p.print("\nvar $name = [...]$elem{\n", "name", name, "elem", elem)
	var b *block
	if n > 0 {
		b = p.newBlock()
	}
	var key string
	var fields []line
	for i := range n {
		key, fields = element(i, fields[:0])
		if key != "" {
			b.add("\t", key, ": ")
		} else {
			b.add("\t")
		}
		if len(fields) == 0 {
			b.add("{},\n")
			continue
		}
		b.add("{\n")
		b.addFields(fields)
		b.add("\t},\n")
	}
	p.print("}\n")
}

// addElements writes those of a slice or an array, several to a line. add writes one, without its comma.
func addElements[T any](b *block, elements []T, perLine int, add func(T)) {
	for line := range slices.Chunk(elements, perLine) {
		lead := "\t"
		for _, element := range line {
			b.add(lead)
			add(element)
			lead = ", "
		}
		b.add(",\n")
	}
}

// numbers declares an array of the smallest type that holds the values, or of elem.
func (p *printer) numbers(name, elem string, values []int) {
	const perLine = 16
	if elem == "" {
		elem = unsignedFor(slices.Max(values))
	}
	b := p.topBlock("\nvar " + name + " = [...]" + elem + "{\n")
	var digits []byte
	addElements(b, values, perLine, func(n int) {
		digits = strconv.AppendInt(digits[:0], int64(n), 10)
		b.add(string(digits))
	})
	b.add("}\n")
}

// unsignedFor returns the smallest unsigned type that holds n.
func unsignedFor(n int) string { return "uint" + strconv.Itoa(model.SizeFor(bits.Len(uint(n)))) }

// constants writes a group of them, below a template for its comment.
func (p *printer) constants(doc string, constants []line) {
	if len(constants) > 0 {
		p.print("\n// " + doc + "\nconst (\n")
		p.newBlock().addAligned("\t", constants)
		p.print(")\n")
	}
}

// quote is strconv.Quote, but quick for the plain text that most cells hold.
func quote(s string) string {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return strconv.Quote(s)
		}
	}
	return `"` + s + `"`
}

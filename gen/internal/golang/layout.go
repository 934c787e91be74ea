package golang

import (
	"math/bits"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/tblgo/tblgo/gen/model"
)

// A line is a line of data in two parts, whose second lines up with its neighbours'.
type line struct {
	doc         string
	left, right string
}

// appendAligned appends lines to data. As in gofmt, a comment starts a new run.
func appendAligned(data []byte, indent string, lines []line) []byte {
	width := 0
	for i, l := range lines {
		if i == 0 || l.doc != "" {
			width = 0
			for j := i; j < len(lines) && (j == i || lines[j].doc == ""); j++ {
				width = max(width, utf8.RuneCountInString(lines[j].left))
			}
			data = append(data, l.doc...)
		}
		data = append(append(data, indent...), l.left...)
		if l.right != "" {
			for range width + 1 - utf8.RuneCountInString(l.left) {
				data = append(data, ' ')
			}
			data = append(data, l.right...)
		}
		data = append(data, '\n')
	}
	return data
}

// appendElement appends a struct in an array, one field to a line. key may be empty.
func (p *printer) appendElement(data []byte, key string, fields []line) []byte {
	// gofmt has further rules for lining up keys and values beyond these sizes.
	const longKey, longValue = 40, 1e5
	data = append(data, '\t')
	if key != "" {
		data = append(append(data, key...), ": "...)
	}
	if len(fields) == 0 {
		return append(data, "{},\n"...)
	}
	for _, f := range fields {
		p.irregular = p.irregular || len(f.left) > longKey || len(f.right) > longValue
	}
	return append(appendAligned(append(data, "{\n"...), "\t\t", fields), "\t},\n"...)
}

// numbers declares an array of the smallest type that holds the values, or of elem.
func (p *printer) numbers(name, elem string, values []int) {
	const perLine = 16
	if elem == "" {
		elem = unsignedFor(slices.Max(values))
	}
	data := []byte("\nvar " + name + " = [...]" + elem + "{\n")
	for chunk := range slices.Chunk(values, perLine) {
		gap := byte('\t')
		for _, n := range chunk {
			data, gap = append(strconv.AppendInt(append(data, gap), int64(n), 10), ','), ' '
		}
		data = append(data, '\n')
	}
	p.topBlock(append(data, "}\n"...))
}

func (p *printer) array(name, elem string, data []byte) {
	p.print("\nvar $name = [...]$elem{\n", "name", name, "elem", elem)
	p.block(data)
	p.print("}\n")
}

// unsignedFor returns the smallest unsigned type that holds n.
func unsignedFor(n int) string { return "uint" + strconv.Itoa(model.SizeFor(bits.Len(uint(n)))) }

// constants writes a group of them, below a template for its comment.
func (p *printer) constants(doc string, constants []line) {
	if len(constants) > 0 {
		p.print("\n// " + doc + "\nconst (\n")
		p.block(appendAligned(nil, "\t", constants))
		p.print(")\n")
	}
}

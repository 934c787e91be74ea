package gen

import (
	"go/token"
	"slices"
	"strings"
	"unicode"
)

// lookup writes a look-up. It uses $Row, $rows, and $row for the result with the index i.
func (p *printer) lookup(t *Table, l *Lookup) {
	args := parameters(l.Key)
	groups, first := t.groups(l), 0
	var params, tests, columns []string
	for i, c := range l.Key {
		params = append(params, args[i]+" "+c.keyType().goType)
		columns = append(columns, c.GoName)
		if len(groups) > 0 { // the test may need an import
			tests = append(tests, p.keyTest(c, args[i], l.ignoreCase))
		}
	}
	if t.IsProcessorTable {
		first = 1 // None comes before the rows
	}
	names := []string{
		"Lookup", l.GoName, "params", strings.Join(params, ", "), "args", strings.Join(args, ", "), "test", strings.Join(tests, " && "),
		"order", private(l.GoName, "order"), "starts", private(l.GoName, "starts"), "search", private(l.GoName, "search"),
	}
	write := func(template, find string) {
		p.documented(l.doc, lookupDoc(t, l), template, append(names, "find", find, "columns", series(columns))...)
	}
	s := search{owner: l.GoName, groups: groups, fold: l.ignoreCase}
	switch {
	case len(groups) == 0 && l.Many:
		write("func $Lookup($params) iter.Seq[$Row] {\n\treturn slices.Values([]$Row(nil))\n}\n", "")
	case len(groups) == 0:
		write("func $Lookup($params) ($Row, bool) {\n\treturn $zero, false\n}\n", "")
	case l.Many:
		var order []int
		starts := []int{0}
		for _, g := range groups {
			for _, row := range g.rows {
				order = append(order, first+row)
			}
			starts = append(starts, len(order))
		}
		s.answer = func(i int) int { return i }
		find, declare := p.statements(s, p.hashOf(groups[0].key, args, l.ignoreCase))
		write(manyTemplate, find)
		declare()
		p.numbers(private(l.GoName, "starts"), "", starts)
		p.numbers(private(l.GoName, "order"), "uint32", order)
	default:
		s.answer = func(i int) int { return first + groups[i].rows[0] }
		find, declare := p.statements(s, p.hashOf(groups[0].key, args, l.ignoreCase))
		write(uniqueTemplate, find)
		declare()
	}
}

const uniqueTemplate = `func $Lookup($params) ($Row, bool) {
	$find
	if r := &$rows[i]; $test {
		return $row, true
	}
	return $zero, false
}
`

// The search is a function of its own, so that the rest is inlined and the iterator is not allocated.
const manyTemplate = `func $Lookup($params) iter.Seq[$Row] {
	return func(yield func($Row) bool) {
		for _, i := range $search($args) {
			if !yield($row) {
				return
			}
		}
	}
}

func $search($params) []uint32 {
	$find
	found := $order[$starts[i]:$starts[int(i)+1]]
	if r := &$rows[found[0]]; $test {
		return found
	}
	return nil
}
`

// lookupDoc returns the template for a look-up's doc comment.
func lookupDoc(t *Table, l *Lookup) string {
	doc := "$Lookup returns the first row of the table $Table"
	switch {
	case t.IsProcessorTable && l.Many:
		doc = "$Lookup yields each processor"
	case t.IsProcessorTable:
		doc = "$Lookup returns the processor"
	case l.Many:
		doc = "$Lookup yields each row of the table $Table"
	}
	switch {
	case l.Key[0].Type.Kind == List:
		return doc + " that has the given value among its $columns."
	case l.ignoreCase && slices.ContainsFunc(l.Key, func(c *Column) bool { return c.Type.Kind == String }):
		return doc + " with the given $columns.\n// The case of ASCII letters is ignored."
	}
	return doc + " with the given $columns."
}

// keyTest returns an expression that is true if the row r has arg in column c.
func (p *printer) keyTest(c *Column, arg string, ignoreCase bool) string {
	cell := "r." + c.GoName
	if c.Optional {
		cell += ".value"
	}
	switch {
	case c.Type.Kind == List:
		p.imports[`"slices"`] = true
		return "slices.Contains(" + cell + ", " + arg + ")"
	case c.Type.Kind == String && ignoreCase:
		return p.helper("keyEqual") + "(" + cell + ", " + arg + ")"
	}
	return cell + " == " + arg
}

// parameters names the parts of a key, so that none hides a name that a look-up uses.
func parameters(key []*Column) []string {
	taken := []string{"h", "i", "r", "found", "yield", "iter", "slices"}
	for _, c := range key {
		name := unexported(c.GoName)
		for token.IsKeyword(name) || token.IsExported(name) || slices.Contains(predeclared, name) || slices.Contains(taken, name) {
			name = "by" + exported(name)
		}
		taken = append(taken, name)
	}
	return taken[len(taken)-len(key):]
}

// predeclared lists the names of Go's that the body of a look-up may use.
var predeclared = []string{"bool", "true", "false", "nil", "int", "uint32", "uint64"}

// unexported lowers the first word of name: ELFMach gives elfMach.
func unexported(name string) string {
	runes := []rune(name)
	for i := 0; i < len(runes) && unicode.IsUpper(runes[i]); i++ {
		if i > 0 && i+1 < len(runes) && unicode.IsLower(runes[i+1]) {
			break
		}
		runes[i] = unicode.ToLower(runes[i])
	}
	return string(runes)
}

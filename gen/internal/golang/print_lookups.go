package golang

import (
	"go/token"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/report"
)

// lookups writes a table's look-ups. They use $Row, $rows and $zero, and $row
// for the result with the index i in $rows, where the first row has the index first.
func (p *printer) lookups(t *model.Table, names *tableNames, first int) {
	for i, l := range t.Lookups {
		p.lookup(t, l, names.lookups[i], first)
	}
}

func (p *printer) lookup(t *model.Table, l *model.Lookup, function string, first int) {
	groups, args := t.Groups(l), p.parameters(l.Key)
	var params, columns []string
	for i, c := range l.Key {
		params, columns = append(params, args[i]+" "+p.goType(c.KeyType())), append(columns, p.fields[c])
	}
	pairs := []string{
		"Lookup", function, "params", strings.Join(params, ", "), "args", strings.Join(args, ", "), "columns", report.Series(columns, "and"),
		"order", private(function, "order"), "starts", private(function, "starts"), "search", private(function, "search"),
	}
	if len(groups) == 0 {
		template := "func $Lookup($params) ($Row, bool) {\n\treturn $zero, false\n}\n"
		if l.Many {
			template = "func $Lookup($params) $iter.Seq[$Row] {\n\treturn $slices.Values([]$Row(nil))\n}\n"
		}
		p.documented(l.Doc, lookupDoc(t, l), template, pairs...)
		return
	}
	pairs = append(pairs, "test", p.keyTest(l.Key, args, l.IgnoreCase))
	s := search{owner: function, keys: len(groups), code: p.hashCode(l, args), hash: func(seed uint64, i int) uint64 {
		return p.hashKey(seed, l.Key, groups[i].Key, l.IgnoreCase)
	}}
	mixedCase := slices.ContainsFunc(groups, func(g model.Group) bool { return hasMixedCase(t, l, g) })
	if !l.Many && !mixedCase {
		s.answer = func(i int) int { return first + groups[i].Rows[0] }
		find, declare := p.statements(s)
		p.documented(l.Doc, lookupDoc(t, l), uniqueTemplate, append(pairs, "find", find)...)
		declare()
		return
	}
	var order []int
	starts := []int{0}
	for _, g := range groups {
		for _, row := range g.Rows {
			order = append(order, first+row)
		}
		starts = append(starts, len(order))
	}
	template := manyTemplate
	if mixedCase {
		template, pairs = exactFirstTemplate, append(pairs, "exact", p.keyTest(l.Key, args, false))
		if l.Many {
			template = exactManyTemplate
		}
	}
	s.answer = func(i int) int { return i }
	find, declare := p.statements(s)
	p.documented(l.Doc, lookupDoc(t, l), template+searchTemplate, append(pairs, "find", find)...)
	declare()
	p.numbers(private(function, "starts"), "", starts)
	p.numbers(private(function, "order"), "uint32", order)
}

// hasMixedCase reports whether the rows of a group spell their key in more than one way.
func hasMixedCase(t *model.Table, l *model.Lookup, g model.Group) bool {
	return l.IgnoreCase && slices.ContainsFunc(g.Rows[1:], func(row int) bool {
		for i, c := range l.Key {
			if v := t.Rows[row].Cells[c.Index].Value; v.Kind == model.String && v.Text != g.Key[i].Text {
				return true
			}
		}
		return false
	})
}

const uniqueTemplate = `func $Lookup($params) ($Row, bool) {
	$find
	if r := &$rows[i]; $test {
		return $row, true
	}
	return $zero, false
}
`

const exactFirstTemplate = `func $Lookup($params) ($Row, bool) {
	found := $search($args)
	if len(found) == 0 {
		return $zero, false
	}
	for _, i := range found {
		if r := &$rows[i]; $exact {
			return $row, true
		}
	}
	i := found[0]
	return $row, true
}
`

const manyTemplate = `func $Lookup($params) $iter.Seq[$Row] {
	return func(yield func($Row) bool) {
		for _, i := range $search($args) {
			if !yield($row) {
				return
			}
		}
	}
}
`

const exactManyTemplate = `func $Lookup($params) $iter.Seq[$Row] {
	return func(yield func($Row) bool) {
		found, exact := $search($args), false
		for _, i := range found {
			if r := &$rows[i]; $exact {
				exact = true
			}
		}
		for _, i := range found {
			if r := &$rows[i]; (!exact || $exact) && !yield($row) {
				return
			}
		}
	}
}
`

// The search is a function of its own, so that the rest is inlined and an iterator is not allocated.
const searchTemplate = `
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
func lookupDoc(t *model.Table, l *model.Lookup) string {
	doc := "$Lookup returns the $noun"
	switch {
	case l.Many:
		doc = "$Lookup yields each $noun"
	case t.Kind == model.SearchableTable: // its keys may repeat
		doc = "$Lookup returns the first $noun"
	}
	switch {
	case l.Key[0].Type.Kind == model.List:
		return doc + " that has the given value among its $columns."
	case l.IgnoreCase && slices.ContainsFunc(l.Key, func(c *model.Column) bool { return c.Type.Kind == model.String }):
		return doc + " with the given $columns.\nUnless a row matches exactly, the case of ASCII letters is ignored."
	}
	return doc + " with the given $columns."
}

// keyTest returns an expression that is true if the row r has args in the columns of key.
func (p *printer) keyTest(key []*model.Column, args []string, ignoreCase bool) string {
	tests := make([]string, len(key))
	for i, c := range key {
		template := "$cell == $arg"
		switch {
		case c.Type.Kind == model.List:
			template = "$slices.Contains($cell, $arg)"
		case c.Type.Kind == model.String && ignoreCase:
			template = "$keyEqual($cell, $arg)"
		}
		_, cell := p.read("r."+p.fields[c], c) // a search finds only rows whose key is there
		tests[i] = p.expand(template, "cell", cell, "arg", args[i])
	}
	return strings.Join(tests, " && ")
}

// hashKey hashes the values of some columns as the code from hashCode does.
func (p *printer) hashKey(h uint64, columns []*model.Column, key []model.Value, ignoreCase bool) uint64 {
	for i, v := range key {
		switch {
		case v.Kind == model.String && ignoreCase:
			h = keyFolded(h, v.Text)
		case v.Kind == model.String || v.Kind == model.RecordName:
			h = keyText(h, v.Text)
		case v.Kind == model.Fields:
			h = p.hashKey(h, v.Struct.Columns, v.List, false)
		case v.Kind == model.RowRef:
			h = keyMix(h, uint64(v.Index)+1)
		case v.Kind == model.FeatureRef:
			h = keyMix(h, uint64(p.tables[columns[i].KeyType().Table].featureNumbers[v.Index]))
		default:
			h = keyMix(h, uint64(v.Int))
		}
	}
	return h
}

// hashCode returns a template that turns $seed and args into the hash h.
func (p *printer) hashCode(l *model.Lookup, args []string) string {
	code := "uint64($seed)"
	var add func(arg string, typ *model.Type, ignoreCase bool)
	add = func(arg string, typ *model.Type, ignoreCase bool) {
		switch {
		case typ.Kind == model.String && ignoreCase:
			code += "\n\th = $keyFolded(h, " + arg + ")"
		case typ.Kind == model.String || typ.Kind == model.RecordName:
			code += "\n\th = $keyText(h, " + arg + ")"
		case typ.Kind == model.Fields:
			for _, c := range typ.Struct.Columns {
				add(arg+"."+p.fields[c], &c.Type, false)
			}
		case typ.Kind == model.Bool:
			code += "\n\th = $keyMix(h, $keyBit(" + arg + "))"
		default:
			code += "\n\th = $keyMix(h, uint64(" + arg + "))"
		}
	}
	for i, c := range l.Key {
		add(args[i], c.KeyType(), l.IgnoreCase)
	}
	return "h := " + code
}

// parameters names the parts of a key, so that none hides a name that a look-up uses.
func (p *printer) parameters(key []*model.Column) []string {
	taken := []string{"h", "i", "r", "found", "exact", "yield", "iter", "slices", "bool", "true", "false", "nil", "len", "int", "uint32", "uint64"}
	for _, c := range key {
		name := unexported(p.fields[c])
		for token.IsKeyword(name) || token.IsExported(name) || slices.Contains(taken, name) {
			name = "by" + exported(name)
		}
		taken = append(taken, name)
	}
	return taken[len(taken)-len(key):]
}

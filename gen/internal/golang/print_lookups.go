package golang

import (
	"go/token"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/report"
)

// Most look-ups hash their key to the one row that can have it. The others have two parts: a private
// $search, which gives the indexes of all rows with the key, and an exported function that picks from those.
// The search is apart, so that the rest is inlined and an iterator is not allocated.

// A lookupPrinter writes one look-up.
type lookupPrinter struct {
	*printer
	*model.Lookup
	table    *model.Table
	function string
	args     []string // the parameters, by column of the key
	firstRow int      // the index in $rows of the table's first row
	pairs    []string // what its templates' names stand for
}

// lookups writes a table's look-ups. They use $Row, $rows and $zero, and $row for the result with the index i in $rows.
func (p *printer) lookups(t *model.Table, names *tableNames, firstRow int) {
	for i, l := range t.Lookups {
		lp := &lookupPrinter{printer: p, Lookup: l, table: t, function: names.lookups[i], firstRow: firstRow}
		lp.nameParts()
		lp.write()
	}
}

func (p *lookupPrinter) nameParts() {
	// No parameter may hide a name that a template uses.
	taken := []string{
		"h", "i", "r", "found", "exact", "yield", "iter", "slices",
		"bool", "true", "false", "nil", "len", "int", "uint32", "uint64",
	}
	if p.Floor {
		taken = append(taken, "first", "count", "half")
	}
	var params, columns []string
	for _, c := range p.Key {
		arg := unexported(p.fieldName(c))
		for token.IsKeyword(arg) || token.IsExported(arg) || slices.Contains(taken, arg) {
			arg = "by" + exported(arg)
		}
		taken = append(taken, arg)
		p.args = append(p.args, arg)
		params = append(params, arg+" "+p.goType(c.KeyType()))
		columns = append(columns, p.fieldName(c))
	}
	p.pairs = []string{
		"Lookup", p.function, "params", strings.Join(params, ", "), "args", strings.Join(p.args, ", "),
		"columns", report.Series(columns, "and"), "lastColumn", columns[len(columns)-1], "lastArg", p.args[len(p.args)-1],
	}
	for _, part := range []string{"search", "order", "starts", "elements", "runs", "bounds"} {
		p.pairs = append(p.pairs, part, private(p.function, part))
	}
}

func (p *lookupPrinter) write() {
	groups := p.table.Groups(p.Lookup)
	prefersExact := p.AllowsRepeats && slices.ContainsFunc(groups, func(g model.Group) bool { return g.MixedCase })
	switch {
	case len(groups) == 0 && p.Many:
		p.exportedFunction("func $Lookup($params) $iter.Seq[$Row] {\n\treturn $slices.Values([]$Row(nil))\n}\n")
	case len(groups) == 0:
		p.exportedFunction("func $Lookup($params) ($Row, bool) {\n\treturn $zero, false\n}\n")
	case !p.Many && !p.Floor && !prefersExact:
		p.direct(groups)
	default:
		p.exportedFunction(pickTemplate(p.Many, prefersExact), "exact", p.exactTest(prefersExact))
		if p.Floor {
			p.floorSearch()
		} else {
			p.hashSearch(groups)
		}
	}
}

func (p *lookupPrinter) exportedFunction(template string, pairs ...string) {
	p.documented(p.Doc, p.sentence(), template, slices.Concat(pairs, p.pairs)...)
}

// sentence returns the template for the doc comment.
func (p *lookupPrinter) sentence() string {
	doc := "$Lookup returns the $noun"
	switch {
	case p.Many:
		doc = "$Lookup yields each $noun"
	case p.AllowsRepeats:
		doc = "$Lookup returns the first $noun"
	}
	switch {
	case p.Floor && len(p.Key) == 1:
		doc += " with the greatest $columns that is not above the given one."
	case p.Floor:
		doc += " with the given $columns.\nOf $lastColumn it finds the greatest that is not above the given one."
	case p.listAt() >= 0:
		doc += " that has the given value among its $columns."
	default:
		doc += " with the given $columns."
	}
	switch {
	case !slices.ContainsFunc(p.Key, p.Folds):
		return doc
	case p.AllowsRepeats:
		return doc + "\nUnless a row matches exactly, the case of ASCII letters is ignored."
	}
	return doc + "\nThe case of ASCII letters is ignored."
}

// listAt returns the place in the key of its column of lists, or -1.
func (p *lookupPrinter) listAt() int {
	return slices.IndexFunc(p.Key, func(c *model.Column) bool { return c.Type.Kind == model.List })
}

// direct writes a look-up that needs no search, since only the first row of a group can be its result.
func (p *lookupPrinter) direct(groups []model.Group) {
	firstRows := make([]int, len(groups))
	for i, g := range groups {
		firstRows[i] = p.firstRow + g.Rows[0]
	}
	if p.listAt() < 0 {
		find, declare := p.hash(groups, len(p.Key), func(i int) int { return firstRows[i] })
		p.exportedFunction(directTemplate, "find", find, "test", p.keyTest("r", len(p.Key)))
		declare()
		return
	}
	find, declare := p.hash(groups, len(p.Key), func(i int) int { return i })
	test := p.keyTest(p.expand("$rows[$order[i]]", p.pairs...), len(p.Key))
	p.exportedFunction(directElementTemplate, "find", find, "test", test)
	declare()
	p.listElements(groups)
	p.numbers(private(p.function, "order"), "", firstRows)
}

const directElementTemplate = `func $Lookup($params) ($Row, bool) {
	$find
	if $test {
		i := $order[i]
		return $row, true
	}
	return $zero, false
}
`

const directTemplate = `func $Lookup($params) ($Row, bool) {
	$find
	if r := &$rows[i]; $test {
		return $row, true
	}
	return $zero, false
}
`

// pickTemplate returns the exported function that goes with a search.
func pickTemplate(many, prefersExact bool) string {
	switch {
	case many && prefersExact:
		return exactManyTemplate
	case many:
		return manyTemplate
	case prefersExact:
		return exactFirstTemplate
	}
	return firstTemplate
}

const firstTemplate = `func $Lookup($params) ($Row, bool) {
	if found := $search($args); len(found) > 0 {
		i := found[0]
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

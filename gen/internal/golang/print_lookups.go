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

// hashSearch writes a search for equal keys.
func (p *lookupPrinter) hashSearch(groups []model.Group) {
	find, declare := p.hash(groups, len(p.Key), func(i int) int { return i })
	p.printReady(`
func $search($params) []uint32 {
	$find
	found := $order[$starts[i]:$starts[int(i)+1]]
	if $test {
		return found
	}
	return nil
}
`, append(p.pairs, "find", find, "test", p.keyTest(p.scope["rows"]+"[found[0]]", len(p.Key)))...)
	declare()
	p.listElements(groups)
	p.rowsOfGroups(groups)
}

// floorSearch writes a binary search in the last column of the key. The other columns choose, by their hash, the run to search.
func (p *lookupPrinter) floorSearch() {
	runs := p.table.Runs(p.Lookup)
	groups, last := slices.Concat(runs...), len(p.Key)-1
	if last == 0 {
		p.printReady(floorTemplate("first, count := 0, len($bounds)", ""), p.pairs...)
	} else {
		heads, starts := make([]model.Group, len(runs)), make([]int, len(runs)+1)
		for i, run := range runs {
			heads[i] = run[0]
			starts[i+1] = starts[i] + len(run)
		}
		find, declare := p.hash(heads, last, func(i int) int { return i })
		test := p.keyTest(p.expand("$rows[$order[$starts[first]]]", p.pairs...), last)
		const chooseRun = "$find\n\tfirst, count := int($runs[i]), int($runs[int(i)+1]-$runs[i])"
		p.printReady(floorTemplate(chooseRun, " && $test"), append(p.pairs, "find", find, "test", test)...)
		declare()
		p.listElements(heads)
		p.numbers(private(p.function, "runs"), "", starts)
	}
	p.keyValues("bounds", groups, last)
	p.rowsOfGroups(groups)
}

func floorTemplate(chooseRun, runTest string) string {
	return `
func $search($params) []uint32 {
	` + chooseRun + `
	for count > 1 {
		half := count / 2
		if $bounds[first+half] <= $lastArg {
			first += half
		}
		count -= half
	}
	if $bounds[first] <= $lastArg` + runTest + ` {
		return $order[$starts[first]:$starts[first+1]]
	}
	return nil
}
`
}

// rowsOfGroups writes $order, which has the rows of each group in turn, and $starts, which says where each group's begin.
func (p *lookupPrinter) rowsOfGroups(groups []model.Group) {
	var order []int
	starts := []int{0}
	for _, g := range groups {
		for _, row := range g.Rows {
			order = append(order, p.firstRow+row)
		}
		starts = append(starts, len(order))
	}
	p.numbers(private(p.function, "starts"), "", starts)
	p.numbers(private(p.function, "order"), "uint32", order)
}

// listElements writes $elements, if the key has a list. With that, a look-up need not search the row's list.
func (p *lookupPrinter) listElements(groups []model.Group) {
	if at := p.listAt(); at >= 0 {
		p.keyValues("elements", groups, at)
	}
}

// keyValues writes an array with each group's value in one column of the key.
func (p *lookupPrinter) keyValues(part string, groups []model.Group, column int) {
	typ := p.Key[column].KeyType()
	array := p.topBlock("\nvar " + private(p.function, part) + " = [...]" + p.goType(typ) + "{\n")
	for _, g := range groups {
		p.scratch = p.appendLiteral(p.scratch[:0], g.Key[column], typ, false)
		array.add("\t", string(p.scratch), ",\n")
	}
	array.add("}\n")
}

// storedCell returns an expression for a stored row's value in a column of the key. A search finds only rows that have one.
func (p *lookupPrinter) storedCell(row string, c *model.Column) string {
	if c.IsRowName() {
		return row + ".name"
	}
	_, cell := p.read(row+"."+p.fields[c], c)
	return cell
}

// keyTest returns an expression that is true if a row has the arguments in the first columns of the key.
func (p *lookupPrinter) keyTest(row string, columns int) string {
	tests := make([]string, columns)
	for i, c := range p.Key[:columns] {
		cell := p.storedCell(row, c)
		if c.Type.Kind == model.List {
			cell = private(p.function, "elements") + "[i]"
		}
		// With the argument first, the branches on a text's length need not wait for the row.
		template := "$arg == $cell"
		if p.Folds(c) {
			template = "$keyEqual($arg, $cell)"
		}
		tests[i] = p.expand(template, "cell", cell, "arg", p.args[i])
	}
	return strings.Join(tests, " && ")
}

// exactTest returns an expression that is true if the row r has the arguments in just their case.
func (p *lookupPrinter) exactTest(isNeeded bool) string {
	var tests []string
	for i, c := range p.Key {
		template := "$cell == $arg"
		if c.Type.Kind == model.List {
			template = "$slices.Contains($cell, $arg)"
		}
		if isNeeded && p.Folds(c) {
			tests = append(tests, p.expand(template, "cell", p.storedCell("r", c), "arg", p.args[i]))
		}
	}
	return strings.Join(tests, " && ")
}

// hash returns the statements that find the one group which can have the arguments in the first columns of its key.
func (p *lookupPrinter) hash(groups []model.Group, columns int, answer func(group int) int) (code string, declare func()) {
	code = "h := uint64($seed)"
	sampled := make([]bool, columns)
	for i, c := range p.Key[:columns] {
		sampled[i] = isText(c.KeyType()) && samplesDiffer(groups, i, p.Folds(c))
		if sampled[i] {
			code += sampleCode(p.args[i], p.Folds(c))
		} else {
			code += p.hashCode(p.args[i], c.KeyType(), p.Folds(c))
		}
	}
	hash := func(h uint64, group int) uint64 {
		for i, c := range p.Key[:columns] {
			v := groups[group].Key[i]
			if sampled[i] {
				h = sampleOf(v.Text, p.Folds(c)).stir(h)
			} else {
				h = p.hashValue(h, v, c.KeyType(), p.Folds(c))
			}
		}
		return h
	}
	return p.statements(search{owner: p.function, keys: len(groups), code: code, hash: hash, answer: answer})
}

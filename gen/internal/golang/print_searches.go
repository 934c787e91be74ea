package golang

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/model"
)

// This file writes the part of a look-up that finds the rows with a key.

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

// floorSearch writes a binary search in the last column of the key. The other columns
// choose, by their hash, the run to search.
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

// rowsOfGroups writes $order, which has the rows of each group in turn, and
// $starts, which says where each group's begin.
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

// storedCell returns an expression for a stored row's value in a column of the key.
// A search finds only rows that have one.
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

// hash is statements for the search that finds the one group which can have the
// arguments in the first columns of its key.
func (p *lookupPrinter) hash(groups []model.Group, columns int, answer func(group int) int) (string, func()) {
	code := "h := uint64($seed)"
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

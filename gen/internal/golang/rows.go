package golang

import (
	"maps"
	"slices"
	"strconv"

	"github.com/tblgo/tblgo/internal/model"
)

// This file has what the tables share whose rows have constants. Templates call their type $Kind.

// nameRowAPI names the type of a table's constants, its zero, and the functions that parse and list them.
func (p *planner) nameRowAPI(t *model.Table, names *tableNames, kind, none, parse, all string) {
	names.api["Kind"] = p.choose("type", kind, t.Span)
	names.api["None"] = p.declare(name{goName: none, signature: names.api["Kind"], what: "constant", source: none, span: t.Span, chosen: true})
	names.api["Parse"] = p.choose("function", parse, t.Span)
	names.api["Kinds"] = p.declare(name{goName: all, what: "function", source: all, span: t.Span, chosen: true, readsRows: true})
}

// nameRows gives a constant to each row that has a name. spell makes it from the row's label, unless there is a ConstantPrefix.
func (p *planner) nameRows(t *model.Table, names *tableNames, spell func(label string) string) {
	if lead := p.givenName(t.ConstantPrefix); lead != "" {
		spell = func(label string) string { return prefixed(lead, identifier(label, false)) }
	}
	names.rows, p.names = make([]string, len(t.Rows)), slices.Grow(p.names, len(t.Rows)+2*len(t.Columns)+32)
	for i, row := range t.Rows {
		if row.Label != "" {
			names.rows[i] = p.declare(name{goName: spell(row.Label), signature: names.api["Kind"], what: t.Noun, source: row.Label, span: row.Record.Span()})
		}
	}
}

// constant returns the constant for the row with the given index, which is a number if the row has no name.
func (names *tableNames) constant(row int) string {
	if names.rows[row] == "" {
		return strconv.Itoa(row + 1)
	}
	return names.rows[row]
}

// kindMethods returns the methods that the type of a table's constants has, whatever its columns.
func kindMethods(t *model.Table) []name {
	methods := []string{"String", "MarshalText", "UnmarshalText"}
	if t.Kind == model.ProcessorTable {
		methods = append(methods, "Aliases", "Info")
	}
	if t.HasFeatures {
		methods = append(methods, "Has", "Features")
	}
	if t.HasTuneFeatures {
		methods = append(methods, "TuneFeatures")
	}
	all := make([]name, len(methods))
	for i, method := range methods {
		all[i] = name{goName: method, what: "method", source: method, owner: t.Name, span: t.Span, chosen: true}
	}
	return all
}

// enterRows sets the scope for a table whose rows have constants.
func (p *printer) enterRows(t *model.Table, names *tableNames) {
	p.scope = maps.Clone(names.api)
	maps.Copy(p.scope, map[string]string{
		"Info": names.own, "noun": t.Noun, "rows": private(names.own, "rows"), "stored": private(names.own, "stored"),
		"Row": names.api["Kind"], "row": names.api["Kind"] + "(i)", "zero": names.api["None"],
	})
}

// rowConstants writes the type of the constants, and what deals in their names.
func (p *printer) rowConstants(t *model.Table, names *tableNames, underlying string) {
	p.print(`
// $Kind is one $noun of the table $Info. Its number changes with the
// table, so store its name. A number that is in no row acts as $None.
type $Kind $underlying
`, "underlying", underlying)
	constants := make([]line, 1, len(t.Rows)+1)
	constants[0] = line{doc: p.expand("\t// $None is no $noun. Its columns have their defaults.\n"), left: p.expand("$None $Kind = iota")}
	parsed := make([]named, 0, len(t.Rows))
	for i, row := range t.Rows {
		constant := names.rows[i]
		if constant == "" {
			constants = append(constants, line{left: "_"})
			continue
		}
		constants, parsed = append(constants, line{doc: memberDoc(constant, row.Record.Doc()), left: constant}), append(parsed, named{row.Name, constant})
		for _, a := range row.Aliases {
			parsed = append(parsed, named{a.Name, constant})
		}
	}
	p.constants("The values of $Kind.", constants)
	p.printReady(`
// $Kinds yields every $noun, without $None.
func $Kinds() $iter.Seq[$Kind] {
	return func(yield func($Kind) bool) {
		for i := 1; i < len($rows) && yield($Kind(i)); i++ {
		}
	}
}

func (k $Kind) row() *$stored {
	if uint(k) >= uint(len($rows)) {
		k = $None
	}
	return &$rows[k]
}

// String returns the name of the $noun, which is empty for $None.
func (k $Kind) String() string {
	return k.row().name
}
`)
	p.textMethods("k", names.api["Kind"], names.api["Parse"], t.Noun, true)
	p.parser(names.api["Parse"], names.api["Kind"], "$Parse returns the $noun that goes by exactly this name.", parsed)
}

// storedRows writes the array of rows, with $None first. more appends the fields between a row's name and its cells.
func (p *printer) storedRows(t *model.Table, names *tableNames, columns []*model.Column, more func([]line, *model.Row) []line) {
	defaults := make([]model.Cell, len(t.Columns))
	for i, c := range t.Columns {
		defaults[i].Value = c.Default
	}
	p.array(p.scope["rows"], p.scope["stored"], len(t.Rows)+1, func(i int, fields []line) (string, []line) {
		if i == 0 {
			return names.api["None"], p.appendCells(fields, columns, defaults)
		}
		row := t.Rows[i-1]
		fields = more(append(fields, line{left: "name:", right: quote(row.Name) + ","}), row)
		return names.constant(i - 1), p.appendCells(fields, columns, row.Cells)
	})
}

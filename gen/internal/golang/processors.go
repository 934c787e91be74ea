package golang

import (
	"maps"
	"slices"
	"strconv"

	"github.com/tblgo/tblgo/gen/model"
)

func (p *planner) nameProcessors(t *model.Table, names *tableNames) {
	prefix := p.givenName(t.Prefix)
	names.own = p.declare(name{goName: beginWith(prefix, exportedOr("Table", t.Name)), what: "table", source: t.Name, span: t.Span})
	names.api["Kind"] = p.choose("type", prefix+"Kind", t.Span)
	names.api["None"] = p.declare(name{goName: prefix + "None", signature: names.api["Kind"], what: "constant", source: prefix + "None", span: t.Span, chosen: true})
	names.api["Parse"] = p.choose("function", prefix+"Parse", t.Span)
	names.api["Kinds"] = p.declare(name{goName: prefix + "Kinds", what: "function", source: prefix + "Kinds", span: t.Span, chosen: true, readsRows: true})
	if t.HasFeatures {
		p.nameFeatures(t, names, prefix)
	}
	p.nameRows(t, names, func(label string) string {
		if prefix != "" {
			return prefixed(prefix, exported(label))
		}
		return exportedOr(names.api["Kind"], label)
	})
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
	methods := []string{"String", "MarshalText", "UnmarshalText", "Aliases", "Info"}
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

func (p *planner) nameProcessorColumns(t *model.Table, names *tableNames) {
	// The field for a row's name gives way to a column called Name, which a table has only if another field names its rows.
	nameField := name{goName: "Name", in: names.own, signature: "string", what: "field", source: "Name", owner: t.Name, span: t.Span, chosen: true}
	if t.NameField != "" && slices.ContainsFunc(t.Columns, func(c *model.Column) bool { return p.fieldName(c) == "Name" }) {
		nameField.goName = exportedOr("Column", t.NameField)
	}
	names.api["Name"], p.names = nameField.goName, append(p.names, nameField)
	methods := kindMethods(t)
	for _, n := range methods {
		n.in = names.api["Kind"]
		p.names = append(p.names, n)
	}
	p.nameMethods(t, names.api["Kind"], names.own, append(methods, nameField))
	p.nameLookups(t, names, p.givenName(t.Prefix), names.api["Kind"])
}

// enterRows sets the scope for a table whose rows have constants.
func (p *printer) enterRows(t *model.Table, names *tableNames) {
	p.scope = maps.Clone(names.api)
	maps.Copy(p.scope, map[string]string{
		"Info": names.own, "noun": t.Noun, "rows": private(names.own, "rows"), "stored": private(names.own, "stored"),
		"Row": names.api["Kind"], "row": names.api["Kind"] + "(i)", "zero": names.api["None"],
	})
}

func (p *printer) processorTable(t *model.Table, names *tableNames) {
	p.enterRows(t, names)
	p.rowConstants(t, names, "uint32")
	p.printReady(`
// Aliases returns the other names of the $noun.
func (k $Kind) Aliases() []string {
	return append([]string{}, k.row().aliases...)
}
`)
	p.info(t)
	p.methods(t.Columns)
	p.lookups(t, names, 1)
	if t.HasFeatures {
		p.features(t, names)
	}
	p.print("\ntype $stored struct {\nname string\naliases []string\n")
	if t.HasFeatures {
		p.print("features $FeatureSet\n")
	}
	if t.HasTuneFeatures {
		p.print("tuning $FeatureSet\n")
	}
	p.storedFields(t.Columns)
	p.print("}\n")
	p.storedRows(t, names, t.Columns, func(fields []line, row *model.Row) []line {
		if len(row.Aliases) > 0 {
			list := []byte("[]string{")
			for _, a := range row.Aliases {
				list = append(strconv.AppendQuote(list, a.Name), ", "...)
			}
			fields = append(fields, line{left: "aliases:", right: string(list[:len(list)-2]) + "},"})
		}
		if !t.HasFeatures {
			return fields
		}
		return names.appendSet(names.appendSet(fields, "features:", row.Features()), "tuning:", row.TuneFeatures())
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
		for k := $Kind(1); k <= $last && yield(k); k++ {
		}
	}
}

func (k $Kind) row() *$stored {
	if k > $last {
		k = $None
	}
	return &$rows[k]
}

// String returns the name of the $noun, which is empty for $None.
func (k $Kind) String() string {
	return k.row().name
}
`, "last", p.expand("$Kind(len($rows)-1)"))
	p.textMethods("k", names.api["Kind"], names.api["Parse"], t.Noun, true)
	p.parser(names.api["Parse"], names.api["Kind"], "$Parse returns the $noun that goes by exactly this name.", parsed)
}

// info writes the struct for a whole row.
func (p *printer) info(t *model.Table) {
	p.print("\n${doc}type $Info struct {\n$Name string\nAliases []string\n", "doc", p.doc(t.Doc, "$Info is all that the table holds on one $noun."))
	var sets []string
	if t.HasFeatures {
		sets = append(sets, "Features")
	}
	if t.HasTuneFeatures {
		sets = append(sets, "TuneFeatures")
	}
	for _, set := range sets {
		p.print("$set []$Feature\n", "set", set)
	}
	p.exportedFields(t.Columns)
	p.print(`}

// Info returns a copy of the row of the $noun. An absent optional is nil.
func (k $Kind) Info() $Info {
	row := k.row()
	info := $Info{$Name: row.name, Aliases: k.Aliases()}
`)
	for _, set := range sets {
		p.print("info.$set = $slices.AppendSeq(make([]$Feature, 0, k.$set().Len()), k.$set().All())\n", "set", set)
	}
	p.copyFields("info", "row", t.Columns)
	p.print("return info\n}\n")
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

package golang

import (
	"maps"
	"strconv"

	"github.com/tblgo/tblgo/internal/model"
)

// namedRows writes a table whose rows have constants. They are stored in the array $rows, whose
// first element has the defaults and stands for no row. The method row gives a constant's element.
func (p *printer) namedRows(t *model.Table, names *tableNames) {
	p.scope = maps.Clone(names.api)
	maps.Copy(p.scope, map[string]string{
		"Info": names.own, "Row": names.api["Kind"], "noun": t.Noun,
		"rows": private(names.own, "rows"), "stored": private(names.own, "stored"),
	})
	if t.NumberType == nil {
		p.countedConstants(t, names)
	} else {
		p.numberedConstants(t, names)
	}
	p.rowNames(t, names)
	if t.HasAliases {
		p.printReady(aliasesTemplate)
	}
	if hasInfo(t) {
		p.info(t)
	}
	p.methods(storedColumns(t))
	p.lookups(t, names, 1)
	if t.HasFeatures {
		p.features(t, names)
	}
	if t.InstructionSet != nil {
		p.decoder(t, names)
	}
	p.storedRows(t, names)
}

const aliasesTemplate = `
// Aliases returns the other names of the $noun.
func (k $Kind) Aliases() []string {
	return append([]string{}, k.row().aliases...)
}
`

// countedConstants writes the type of constants that count from 1, and so are indexes into $rows.
func (p *printer) countedConstants(t *model.Table, names *tableNames) {
	p.scope["row"], p.scope["zero"] = names.api["Kind"]+"(i)", names.api["None"]
	p.kindType(t, "$Kind is one $noun of the table $Info. Its number changes with the\n"+
		"table, so store its name. A number that is in no row acts as $None.")
	constants := make([]line, 1, len(t.Rows)+1)
	constants[0] = line{
		doc:  p.expand("\t// $None is no $noun. Its columns have their defaults.\n"),
		left: p.expand("$None $Kind = iota"),
	}
	for i, row := range t.Rows {
		if constant := names.rows[i]; constant != "" {
			constants = append(constants, line{doc: memberDoc(constant, row.Record.Doc()), left: constant})
		} else {
			constants = append(constants, line{left: "_"})
		}
	}
	p.constants("The values of $Kind.", constants)
	p.printReady(countedTemplate)
}

const countedTemplate = `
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
`

// kindType declares the type of the constants. sentence is a template for its comment.
func (p *printer) kindType(t *model.Table, sentence string) {
	p.print("\n${doc}type $Kind $underlying\n", "doc", p.doc(t.Naming.Doc, sentence), "underlying", underlyingType(t))
}

// rowNames writes what turns a row into its name, and a name into its row.
func (p *printer) rowNames(t *model.Table, names *tableNames) {
	var parsed []named
	for i, row := range t.Rows {
		if names.rows[i] == "" {
			continue
		}
		parsed = append(parsed, named{row.Name, names.rows[i]})
		for _, alias := range row.Aliases {
			parsed = append(parsed, named{alias.Name, names.rows[i]})
		}
	}
	kind := nameType{
		receiver: "k", typ: names.api["Kind"], parse: names.api["Parse"], noun: t.Noun,
		hasNone: t.NumberType == nil, declaresNumbers: t.ValueColumn != nil,
		isUnsigned: t.NumberType != nil && t.NumberType.Kind == model.Uint,
	}
	p.textMethods(kind)
	if t.Options.Has("SQL") {
		p.sqlMethods(kind)
	}
	if t.Flags {
		p.flagsParser(names, parsed)
	} else {
		p.parser(kind.parse, kind.typ, "$Parse returns the $noun that goes by exactly this name.", parsed)
	}
}

// info writes the struct for a whole row, and the method that fills it.
func (p *printer) info(t *model.Table) {
	doc := p.doc(t.Doc, "$Info is all that the table holds on one $noun.")
	p.print("\n${doc}type $Info struct {\n$Name string\n", "doc", doc)
	aliases := ""
	if t.HasAliases {
		p.print("Aliases []string\n")
		aliases = ", Aliases: k.Aliases()"
	}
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
	info := $Info{$Name: row.name$aliases}
`, "aliases", aliases)
	for _, set := range sets {
		p.print("info.$set = $slices.AppendSeq(make([]$Feature, 0, k.$set().Len()), k.$set().All())\n", "set", set)
	}
	p.copyFields("info", "row", t.Columns)
	p.print("return info\n}\n")
}

// storedRows writes $rows, and the type of its elements.
func (p *printer) storedRows(t *model.Table, names *tableNames) {
	columns := storedColumns(t)
	p.print("\ntype $stored struct {\nname string\n")
	for _, field := range []struct {
		has         bool
		declaration string
	}{
		{t.NumberType != nil, "value $Kind\n"},
		{t.HasAliases, "aliases []string\n"},
		{t.HasFeatures, "features $FeatureSet\n"},
		{t.HasTuneFeatures, "tuning $FeatureSet\n"},
	} {
		if field.has {
			p.print(field.declaration)
		}
	}
	p.storedFields(columns)
	p.print("}\n")

	defaults := make([]model.Cell, len(t.Columns))
	for i, c := range t.Columns {
		defaults[i].Value = c.Default
	}
	p.array(p.scope["rows"], p.scope["stored"], len(t.Rows)+1, func(i int, fields []line) (string, []line) {
		if i == 0 {
			return names.api["None"], p.appendCells(fields, columns, defaults)
		}
		row := t.Rows[i-1]
		key := ""
		fields = append(fields, line{left: "name:", right: quote(row.Name) + ","})
		if t.NumberType == nil {
			key = names.constant(row.Index)
		} else {
			fields = append(fields, line{left: "value:", right: names.constant(row.Index) + ","})
		}
		fields = appendAliases(fields, row)
		if t.HasFeatures {
			fields = names.appendSet(fields, "features:", row.Features())
			fields = names.appendSet(fields, "tuning:", row.TuneFeatures())
		}
		return key, p.appendCells(fields, columns, row.Cells)
	})
}

func appendAliases(fields []line, row *model.Row) []line {
	if len(row.Aliases) == 0 {
		return fields
	}
	list := []byte("[]string{")
	for i, alias := range row.Aliases {
		if i > 0 {
			list = append(list, ", "...)
		}
		list = strconv.AppendQuote(list, alias.Name)
	}
	return append(fields, line{left: "aliases:", right: string(list) + "},"})
}

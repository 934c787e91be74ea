package golang

import (
	"slices"
	"strconv"

	"github.com/tblgo/tblgo/internal/model"
)

func (p *planner) nameProcessors(t *model.Table, names *tableNames) {
	prefix := p.givenName(t.Prefix)
	names.own = p.declare(name{goName: beginWith(prefix, exportedOr("Table", t.Name)), what: "table", source: t.Name, span: t.Span})
	p.nameRowAPI(t, names, prefix+"Kind", prefix+"None", prefix+"Parse", prefix+"Kinds")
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
	p.nameMethods(t.Columns, names.api["Kind"], names.own, append(methods, nameField))
	p.nameLookups(t, names, p.givenName(t.Prefix), names.api["Kind"])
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

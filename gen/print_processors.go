package gen

import (
	"maps"
	"strconv"
	"strings"
)

func (p *printer) processorTable(t *Table) {
	p.useExpressions(t)
	p.names = maps.Clone(t.api)
	maps.Copy(p.names, map[string]string{
		"Info": t.rowType, "Row": t.api["Kind"], "row": t.api["Kind"] + "(i)", "zero": t.api["None"],
		"words": strconv.Itoa(t.words()),
	})
	for _, part := range []string{"rows", "stored", "optional", "names", "features"} {
		p.names[part] = private(t.goName, part)
	}
	p.kinds(t)
	p.info(t)
	for _, l := range t.Lookups {
		p.lookup(t, l)
	}
	if t.hasFeatures {
		p.features(t)
	}
	p.processorRows(t)
}

// kinds writes the type of the constants, and what deals in their names.
func (p *printer) kinds(t *Table) {
	p.print(`
// A $Kind is one processor of the table $Info. Its number changes with the
// table, so store its name. A number that is no processor's acts as $None.
type $Kind uint32
`)
	constants := []line{{comment("\t", t.api["None"]+" is no processor. Its columns have their defaults."), t.api["None"] + " " + t.api["Kind"] + " = iota", ""}}
	var names []string
	var entries []byte
	for _, row := range t.Rows {
		constants = append(constants, line{doc: comment("\t", row.Record.Doc()), left: row.GoName})
		for _, a := range append([]Alias{{Name: row.Name}}, row.Aliases...) {
			names = append(names, a.Name)
			entries = append(entries, "\t{"+strconv.Quote(a.Name)+", "+row.GoName+"},\n"...)
		}
	}
	p.constants("The processors.", constants)
	p.printReady(`
// $Kinds yields every processor, without $None.
func $Kinds() iter.Seq[$Kind] {
	return func(yield func($Kind) bool) {
		for k := $Kind(1); k < $Kind(len($rows)) && yield(k); k++ {
		}
	}
}

func (k $Kind) row() *$stored {
	if k >= $Kind(len($rows)) {
		k = $None
	}
	return &$rows[k]
}

// String returns the processor's name, which is empty for $None.
func (k $Kind) String() string {
	return k.row().name
}

// Aliases returns the processor's other names.
func (k $Kind) Aliases() []string {
	return append([]string{}, k.row().aliases...)
}
`)
	p.printReady(textTemplate, "k", "k", "Type", t.api["Kind"], "parse", t.api["Parse"], "noun", "processor")
	p.parser(nameParser{
		goName: t.api["Parse"], result: t.api["Kind"], doc: "$Parse returns the processor that has exactly this name or alias.",
		names: names, entry: p.names["names"] + "[i]", constant: "e.kind",
	})
	p.array(p.names["names"], "struct {\nname string\nkind "+t.api["Kind"]+"\n}", entries)
}

const textTemplate = `
// MarshalText returns the $noun's name.
func ($k $Type) MarshalText() ([]byte, error) {
	return []byte($k.String()), nil
}

// UnmarshalText accepts what $parse does, and empty text for the zero $Type.
func ($k *$Type) UnmarshalText(text []byte) error {
	parsed, ok := $parse(string(text))
	if !ok && len(text) > 0 {
		return errors.New("unknown $noun " + strconv.Quote(string(text)))
	}
	*$k = parsed
	return nil
}
`

// info writes the struct for a whole row, and a method for each column.
func (p *printer) info(t *Table) {
	p.doc(t.Doc, "$Info is all that the table holds on one processor.")
	p.print("type $Info struct {\nName string\nAliases []string\n")
	if t.hasFeatures {
		p.print("Features []$Feature\n")
	}
	p.columnFields(t)
	p.print(`}

// Info returns a copy of the processor's row. An absent optional is nil.
func (k $Kind) Info() $Info {
	info := $Info{Name: k.String(), Aliases: k.Aliases()}
`)
	if t.hasFeatures {
		p.print("info.Features = slices.AppendSeq(make([]$Feature, 0, k.Features().Len()), k.Features().All())\n")
	}
	for _, c := range t.Columns {
		if c.Optional {
			p.print("if v, ok := k.$name(); ok {\ninfo.$name = &v\n}\n", "name", c.GoName)
		} else {
			p.print("info.$name = k.$name()\n", "name", c.GoName)
		}
	}
	p.print("return info\n}\n")
	for _, c := range t.Columns {
		p.doc(c.Doc, "$name returns the processor's value in that column.", "name", c.GoName)
		if c.Optional {
			p.print("//\n// The second result is false if the processor has no value.\n"+
				"func (k $Kind) $name() ($type, bool) {\ncell := &k.row().$name\nreturn $value, cell.ok\n}\n",
				"name", c.GoName, "type", c.Type.goType, "value", copyOf("cell.value", &c.Type))
		} else {
			p.print("func (k $Kind) $name() $type { return $value }\n",
				"name", c.GoName, "type", c.Type.goType, "value", copyOf("k.row()."+c.GoName, &c.Type))
		}
	}
}

func (p *printer) processorRows(t *Table) {
	p.print("\ntype $stored struct {\nname string\naliases []string\n")
	if t.hasFeatures {
		p.print("features $FeatureSet\n")
	}
	defaults, anyOptional := make([]Cell, len(t.Columns)), false
	for i, c := range t.Columns {
		p.print("$name $type\n", "name", c.GoName, "type", storedType(t, c))
		defaults[i].Value, anyOptional = c.Default, anyOptional || c.Optional
	}
	p.print("}\n")
	if anyOptional {
		p.print("\ntype $optional[T any] struct {\nvalue T\nok bool\n}\n")
	}
	fields := appendCells(nil, t, defaults)
	data := p.appendElement(nil, t.api["None"], fields)
	for _, row := range t.Rows {
		fields = append(fields[:0], line{left: "name:", right: strconv.Quote(row.Name) + ","})
		if len(row.Aliases) > 0 {
			aliases := make([]string, len(row.Aliases))
			for i, a := range row.Aliases {
				aliases[i] = strconv.Quote(a.Name)
			}
			fields = append(fields, line{left: "aliases:", right: "[]string{" + strings.Join(aliases, ", ") + "},"})
		}
		fields = appendCells(t.appendSet(fields, "features:", row.closure), t, row.Cells)
		data = p.appendElement(data, row.GoName, fields)
	}
	p.array(p.names["rows"], p.names["stored"], data)
}

package gen

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/module"
)

// literal returns v as a Go expression of typ.
func literal(v Value, typ *Type) string {
	switch v.Kind {
	case RecordName:
		return strconv.Quote(v.Text)
	case RowRef, FeatureRef, MemberRef:
		return v.constant
	case Uint:
		if uint64(v.Int) > 9 {
			return "0x" + strconv.FormatUint(uint64(v.Int), 16)
		}
	case Expr:
		if v.Text == "" {
			return "*new(" + typ.goType + ")"
		}
	case List:
		return typ.goType + "{" + joinValues(v.List, func(elem Value) string {
			if elem.Kind == List {
				return strings.TrimPrefix(literal(elem, typ.Elem), typ.Elem.goType)
			}
			return literal(elem, typ.Elem)
		}) + "}"
	}
	return v.String()
}

// isZero reports whether a struct literal can leave v out.
func (v Value) isZero() bool { return v.Int == 0 && v.Text == "" && len(v.List) == 0 }

// appendCells appends a line for each cell that is not zero.
func appendCells(fields []line, t *Table, cells []Cell) []line {
	for i, c := range t.Columns {
		switch v := cells[i].Value; {
		case c.Optional && v.Kind != Absent:
			fields = append(fields, line{left: c.GoName + ":", right: storedType(t, c) + "{" + literal(v, &c.Type) + ", true},"})
		case !v.isZero():
			fields = append(fields, line{left: c.GoName + ":", right: literal(v, &c.Type) + ","})
		}
	}
	return fields
}

// storedType is the type of a column in the array of rows.
func storedType(t *Table, c *Column) string {
	if c.Optional {
		return private(t.goName, "optional") + "[" + c.Type.goType + "]"
	}
	return c.Type.goType
}

// copyOf returns an expression for a copy of expr that shares no list with it.
func copyOf(expr string, typ *Type) string {
	switch {
	case typ.Kind != List:
		return expr
	case typ.Elem.Kind != List:
		return "append(" + typ.goType + "{}, " + expr + "...)"
	}
	return "func(from " + typ.goType + ") " + typ.goType + " {\nto := make(" + typ.goType + ", len(from))\n" +
		"for i := range from {\nto[i] = " + copyOf("from[i]", typ.Elem) + "\n}\nreturn to\n}(" + expr + ")"
}

// columnFields writes the columns as the fields of an exported struct.
func (p *printer) columnFields(t *Table) {
	for _, c := range t.Columns {
		typ := c.Type.goType
		if c.Optional {
			typ = "*" + typ
		}
		p.print("$doc\t$name $type\n", "doc", comment("\t", c.Doc), "name", c.GoName, "type", typ)
	}
}

// useExpressions notes what a table's columns of Go expressions need.
func (p *printer) useExpressions(t *Table) {
	for _, c := range t.Columns {
		p.irregular = p.irregular || c.Type.Kind == Expr
		for _, i := range c.options.imports {
			if t.mayUse(c, i) {
				p.imports[strings.TrimSpace(i.name+" "+strconv.Quote(i.path))] = true
			}
		}
	}
}

// mayUse reports whether a column could need an import. Go refuses one that is
// not used, as happens when the last row that used it is deleted.
func (t *Table) mayUse(c *Column, i goImport) bool {
	name := i.name
	if name == "" && !strings.Contains(i.path, ".") { // only the standard library's paths tell the name for sure
		prefix, _, _ := module.SplitPathVersion(i.path)
		name = path.Base(prefix)
	}
	mentions := func(code string) bool { return strings.Contains(code, name+".") }
	return name == "" || name == "_" || mentions(c.Type.goType) || mentions(c.Default.Text) ||
		slices.ContainsFunc(t.Rows, func(row *Row) bool { return mentions(row.Cells[c.Index].Value.Text) })
}

func (p *printer) searchableTable(t *Table) {
	p.useExpressions(t)
	p.names = map[string]string{"Row": t.rowType, "rows": private(t.goName, "rows"), "zero": t.rowType + "{}", "All": t.goName, "Table": exported(t.Name)}
	if !t.sharesType {
		p.print("\n// $Row is a row of the table $Table.\ntype $Row struct {\n")
		p.columnFields(t)
		p.print("}\n")
	}
	// row is an expression for a copy of the row with the index i.
	p.names["row"] = p.names["rows"] + "[i]"
	var copies string
	for _, c := range t.Columns {
		if c.Type.Kind == List {
			copies += "r." + c.GoName + " = " + copyOf("r."+c.GoName, &c.Type) + "\n"
		}
	}
	if copies != "" {
		p.print("\nfunc $copy(r $Row) $Row {\n${copies}return r\n}\n", "copy", private(t.goName, "copy"), "copies", copies)
		p.names["row"] = private(t.goName, "copy") + "(" + p.names["row"] + ")"
	}
	p.documented(t.Doc, "$All yields every row of the table $Table.", `func $All() iter.Seq[$Row] {
	return func(yield func($Row) bool) {
		for i := range len($rows) {
			if !yield($row) {
				return
			}
		}
	}
}
`)
	for _, l := range t.Lookups {
		p.lookup(t, l)
	}
	var data []byte
	var fields []line
	for _, row := range t.Rows {
		fields = appendCells(fields[:0], t, row.Cells)
		if len(fields) == 0 { // gofmt would line up a run of empty rows
			c := t.Columns[0]
			fields = append(fields, line{left: c.GoName + ":", right: literal(row.Cells[0].Value, &c.Type) + ","})
		}
		data = p.appendElement(data, "", fields)
	}
	p.array(p.names["rows"], t.rowType, data)
}

func (p *printer) enum(e *Enum) {
	p.names = map[string]string{
		"Enum": e.GoName, "base": e.base.goType, "All": e.iterator,
		"members": private(e.GoName, "members"), "format": "FormatInt(int64(e), 10)",
	}
	if e.base.Kind == Uint {
		p.names["format"] = "FormatUint(uint64(e), 10)"
	}
	p.doc(e.Doc, "$Enum is an enumeration.")
	p.print("type $Enum $base\n")
	var constants []line
	var members []byte
	for i, m := range e.Members {
		value := Value{Kind: e.base.Kind, Int: m.Value}
		constants = append(constants, line{comment("\t", m.Record.Doc()), m.GoName, e.GoName + " = " + value.String()})
		if i == 0 || m.Value != e.Members[i-1].Value {
			members = append(members, "\t{"+m.GoName+", "+strconv.Quote(m.Name)+"},\n"...)
		}
	}
	p.constants("The values of $Enum.", constants)
	p.printReady(`
// String returns the name of e. Of several names for one value, it is the first defined.
func (e $Enum) String() string {
	i := sort.Search(len($members), func(i int) bool {
		return $members[i].value >= e
	})
	if i < len($members) && $members[i].value == e {
		return $members[i].name
	}
	return "$Enum(" + strconv.$format + ")"
}

// $All yields each value of $Enum once, from the least.
func $All() iter.Seq[$Enum] {
	return func(yield func($Enum) bool) {
		for i := range len($members) {
			if !yield($members[i].value) {
				return
			}
		}
	}
}
`)
	p.imports[`"strconv"`] = true
	p.array(p.names["members"], "struct {\nvalue "+e.GoName+"\nname string\n}", members)
}

func (p *printer) constants(doc string, constants []line) {
	if len(constants) > 0 {
		p.print("\n// " + doc + "\nconst (\n")
		p.block(appendAligned(nil, "\t", constants))
		p.print(")\n")
	}
}

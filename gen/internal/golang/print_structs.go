package golang

import (
	"go/doc"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/model"
)

// Cells are stored in a form that Go lays out at link time, and that no caller
// can reach: an optional is a value and a flag, and a struct with slices or
// optionals has a private twin. What a caller gets is copied from there.

// stored returns the type in which values of a structure are stored.
func (s *structure) stored() string {
	if s.indirect {
		return private(s.name, "stored")
	}
	return s.name
}

// storedType returns the type in which values of t are stored.
func (p *printer) storedType(t *model.Type) string {
	switch t.Kind {
	case model.List:
		return "[]" + p.storedType(t.Elem)
	case model.Fields:
		return p.structs[t.Struct].stored()
	}
	return p.goType(t)
}

// storedField is storedType for a column. An optional struct may hold itself, so it is a pointer.
func (p *printer) storedField(c *model.Column) string {
	switch {
	case !c.Optional:
		return p.storedType(&c.Type)
	case c.Type.Kind == model.Fields:
		return "*" + p.storedType(&c.Type)
	}
	optional, _ := p.helper("optional")
	return optional + "[" + p.storedType(&c.Type) + "]"
}

// read returns two expressions for a stored cell: whether it has a value, and that value.
func (p *printer) read(cell string, c *model.Column) (present, value string) {
	switch {
	case !c.Optional:
		return "true", cell
	case c.Type.Kind != model.Fields:
		return cell + ".ok", cell + ".value"
	case p.structs[c.Type.Struct].indirect:
		return cell + " != nil", cell // its method takes a pointer
	}
	return cell + " != nil", "*" + cell
}

// copyOf returns an expression for a copy of a stored value, which shares no memory with it.
func (p *printer) copyOf(value string, t *model.Type) string {
	switch {
	case t.Kind == model.Fields && p.structs[t.Struct].indirect:
		return value + ".copy()"
	case t.Kind != model.List:
		return value
	case p.copyOf("", t.Elem) == "":
		return "append(" + p.localType(p.goType(t), t) + "{}, " + value + "...)"
	}
	return p.expand(copyListTemplate, "stored", p.localType(p.storedType(t), t), "type", p.localType(p.goType(t), t),
		"elem", p.copyOf("from[i]", t.Elem), "value", value)
}

const copyListTemplate = `func(from $stored) $type {
	to := make($type, len(from))
	for i := range from {
		to[i] = $elem
	}
	return to
}($value)`

// localType returns a spelling of the list type t for use within a function. There a
// variable could hide a type or package of the user's, so such a type goes by an alias.
func (p *printer) localType(spelling string, t *model.Type) string {
	named := t.Leaf().Named
	if named == "" || doc.IsPredeclared(named) {
		return spelling
	}
	if !slices.Contains(p.aliased, named) {
		p.aliased = append(p.aliased, named)
	}
	return strings.TrimSuffix(spelling, named) + p.typeAlias(slices.Index(p.aliased, named))
}

func (p *printer) typeAlias(i int) string { return private(p.helperOwner, "type"+strconv.Itoa(i+1)) }

func (p *printer) printTypeAliases() {
	for i, named := range p.aliased {
		p.print("\ntype $alias = $type\n", "alias", p.typeAlias(i), "type", named)
	}
}

// exportedFields writes the columns as the fields of an exported struct.
func (p *printer) exportedFields(columns []*model.Column) {
	for _, c := range columns {
		p.print("$doc\t$name $type\n", "doc", memberDoc(p.fields[c], c.Doc), "name", p.fields[c], "type", p.fieldType(c))
	}
}

func (p *printer) storedFields(columns []*model.Column) {
	for _, c := range columns {
		p.print("$name $type\n", "name", p.fields[c], "type", p.storedField(c))
	}
}

// copyFields writes statements that fill the exported struct to from the stored one.
func (p *printer) copyFields(to, from string, columns []*model.Column) {
	for _, c := range columns {
		present, value := p.read(from+"."+p.fields[c], c)
		template := "$to = $copy\n"
		if c.Optional {
			template = "if $present {\nv := $copy\n$to = &v\n}\n"
		}
		p.print(template, "to", to+"."+p.fields[c], "copy", p.copyOf(value, &c.Type), "present", present)
	}
}

// structure writes an exported struct and, if it needs one, its twin.
func (p *printer) structure(s *structure, doc string) {
	p.print("\n${doc}type $name struct {\n", "doc", doc, "name", s.name)
	p.exportedFields(s.columns)
	p.print("}\n")
	if s.indirect {
		p.print("\ntype $stored struct {\n", "stored", s.stored())
		p.storedFields(s.columns)
		p.print("}\n\nfunc (s *$stored) copy() (c $name) {\n", "stored", s.stored(), "name", s.name)
		p.copyFields("c", "s", s.columns)
		p.print("return c\n}\n")
	}
}

// methods writes a method of $Kind for each column. It reads the stored row that k.row() gives.
func (p *printer) methods(columns []*model.Column) {
	for _, c := range columns {
		pairs := []string{"name", p.fields[c], "type", p.goType(&c.Type)}
		doc := p.doc(c.Doc, "$name returns that column of the $noun.", pairs...)
		cell, template := "k.row()."+p.fields[c], "func (k $Kind) $name() $type { return $copy }\n"
		if c.Optional {
			doc += p.expand("//\n// The second result is false if the $noun has no value.\n")
			cell, template = "cell", optionalTemplate
			if c.Type.Kind == model.Fields {
				template = optionalStructTemplate
			}
		}
		present, value := p.read(cell, c)
		p.print("\n${doc}"+template, append(pairs, "doc", doc, "present", present, "copy", p.copyOf(value, &c.Type))...)
	}
}

const optionalTemplate = `func (k $Kind) $name() ($type, bool) {
	cell := &k.row().$name
	return $copy, $present
}
`

const optionalStructTemplate = `func (k $Kind) $name() ($type, bool) {
	if cell := k.row().$name; $present {
		return $copy, true
	}
	return $type{}, false
}
`

// isZero reports whether a struct literal can leave the cell out.
func isZero(v model.Value, c *model.Column) bool {
	return v.Kind == model.Absent || !c.Optional && v.Int == 0 && v.Text == "" && len(v.List) == 0
}

// appendCells appends a line for each cell that is not zero.
func (p *printer) appendCells(fields []line, columns []*model.Column, cells []model.Cell) []line {
	for _, c := range columns {
		if v := cells[c.Index].Value; !isZero(v, c) {
			p.scratch = append(p.appendField(p.scratch[:0], v, c), ',')
			fields = append(fields, line{left: p.fields[c] + ":", right: string(p.scratch)})
		}
	}
	return fields
}

// appendField appends the stored form of a cell.
func (p *printer) appendField(text []byte, v model.Value, c *model.Column) []byte {
	switch {
	case !c.Optional:
		return p.appendLiteral(text, v, &c.Type, true)
	case c.Type.Kind == model.Fields:
		return p.appendLiteral(append(text, '&'), v, &c.Type, true)
	}
	return append(p.appendLiteral(append(append(text, p.storedField(c)...), '{'), v, &c.Type, true), ", true}"...)
}

// appendLiteral appends v as a Go expression of the stored type for t. An element of a list need not be typed.
func (p *printer) appendLiteral(text []byte, v model.Value, t *model.Type, typed bool) []byte {
	switch v.Kind {
	case model.String, model.RecordName:
		return append(text, quote(v.Text)...)
	case model.RowRef:
		return append(text, p.tables[t.Table].constant(int(v.Index))...)
	case model.FeatureRef:
		return append(text, p.tables[t.Table].features[v.Index]...)
	case model.MemberRef:
		return append(text, p.enums[t.Enum].members[v.Index]...)
	case model.Uint:
		if uint64(v.Int) > 9 && t.Named == "" {
			return strconv.AppendUint(append(text, "0x"...), uint64(v.Int), 16)
		}
	case model.Expr:
		if v.Text == "" {
			return append(text, "*new("+t.Named+")"...)
		}
		return append(text, p.expressions[v.Text].text...)
	case model.List:
		text = append(p.appendType(text, t, typed), '{')
		for i, elem := range v.List {
			if i > 0 {
				text = append(text, ", "...)
			}
			text = p.appendLiteral(text, elem, t.Elem, false)
		}
		return append(text, '}')
	case model.Fields:
		return append(append(append(p.appendType(text, t, typed), '{'), p.fieldLiterals(v)...), '}')
	}
	return append(text, v.String()...)
}

func (p *printer) appendType(text []byte, t *model.Type, typed bool) []byte {
	if !typed {
		return text
	}
	return append(text, p.storedType(t)...)
}

// fieldLiterals returns what stands between the braces of a struct.
func (p *printer) fieldLiterals(v model.Value) []byte {
	if len(v.List) == 0 {
		return nil
	}
	text, ok := p.literals[&v.List[0]]
	if ok {
		return text
	}
	for i, c := range v.Struct.Columns {
		if isZero(v.List[i], c) {
			continue
		}
		if len(text) > 0 {
			text = append(text, ", "...)
		}
		text = p.appendField(append(append(text, p.fields[c]...), ": "...), v.List[i], c)
	}
	p.literals[&v.List[0]] = text
	return text
}

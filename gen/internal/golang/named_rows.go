package golang

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/model"
)

// This file gives the Go names to a table whose rows have constants. Whatever those
// names are, templates call the type of the constants $Kind, and its zero $None.

// nameConstants names the types of such a table, their constants, and the functions that need no column.
func (p *planner) nameConstants(t *model.Table, names *tableNames) {
	prefix := p.givenName(t.Prefix)
	names.own = beginWith(prefix, exportedOr("Table", t.Name))
	if hasInfo(t) {
		names.own = p.declare(name{goName: names.own, signature: infoSignature(t), what: "table", source: t.Name, span: t.Span})
	}
	kind := exportedOr("Kind", t.Naming.Type)
	if t.Naming.Parse != "" || !strings.HasPrefix(kind, prefix) { // the class Status is not to be StatusStatus
		kind = prefix + kind
	}
	kind = p.chooseTyped("type", kind, underlyingType(t), t.Span)
	names.api["Kind"] = kind
	// orFromType returns the form's own word, or else the name that is made from the type.
	orFromType := func(word, fromType string) string {
		if word == "" {
			return fromType
		}
		return prefix + word
	}
	if t.NumberType == nil {
		names.api["None"] = p.chooseTyped("constant", orFromType(t.Naming.None, kind+"None"), kind, t.Span)
	}
	names.api["Parse"] = p.choose("function", orFromType(t.Naming.Parse, "Parse"+kind), t.Span)
	names.api["Kinds"] = p.choose("function", orFromType(t.Naming.All, "All"+kind), t.Span)
	if t.HasFeatures {
		p.nameFeatures(t, names, prefix)
	}
	if t.InstructionSet != nil {
		p.nameDecoder(t, names, prefix)
	}
	p.nameRows(t, names, prefix)
}

// hasInfo reports whether a struct holds a whole row. An instruction's main fact, its encoding, is no field of one.
func hasInfo(t *model.Table) bool { return t.InstructionSet == nil }

// infoSignature says whether callers can compare that struct with ==.
func infoSignature(t *model.Table) string {
	if t.HasAliases { // which are a slice
		return "struct"
	}
	return structKind(t.Columns)
}

// underlyingType returns that of a table's constants.
func underlyingType(t *model.Table) string {
	switch {
	case t.NumberType != nil:
		return t.NumberType.String()
	case t.InstructionSet != nil:
		return "uint16" // which keeps a decoder's tables small
	}
	return "uint32"
}

// nameRows gives a constant to each row that has a name.
func (p *planner) nameRows(t *model.Table, names *tableNames, prefix string) {
	kind, constantPrefix := names.api["Kind"], p.givenName(t.ConstantPrefix)
	spell := func(label string) string {
		switch {
		case constantPrefix != "":
			return prefixed(constantPrefix, identifier(label, false))
		case t.Naming.TypeLeads:
			return prefixed(kind, exported(label))
		case prefix != "":
			return prefixed(prefix, exported(label))
		}
		return exportedOr(kind, label)
	}
	names.rows = make([]string, len(t.Rows))
	p.names = slices.Grow(p.names, len(t.Rows)+2*len(t.Columns)+32)
	for i, row := range t.Rows {
		if row.Label == "" {
			continue
		}
		names.rows[i] = p.declare(name{
			goName: spell(row.Label), signature: kind, what: t.Noun, source: row.Label, span: row.Record.Span(),
			part: model.RowPart, partName: row.Name,
		})
	}
}

// constant returns the constant for the row with the given index, which is a number if the row has no name.
func (names *tableNames) constant(row int) string {
	if names.rows[row] == "" {
		return numberLiteral(names.table, names.table.Rows[row])
	}
	return names.rows[row]
}

func numberLiteral(t *model.Table, row *model.Row) string {
	switch {
	case t.Flags:
		return hex(uint64(row.Number))
	case t.NumberType != nil:
		return t.NumberOf(row).String()
	}
	return strconv.FormatInt(row.Number, 10)
}

// nameAccessors names what reads the columns of such a table: methods, the fields of its struct, and look-ups.
func (p *planner) nameAccessors(t *model.Table, names *tableNames) {
	kind := names.api["Kind"]
	taken := kindMethods(t)
	for _, method := range taken {
		method.in = kind
		p.names = append(p.names, method)
	}
	infoType := ""
	if hasInfo(t) {
		infoType = names.own
		field := p.nameField(t, infoType)
		names.api["Name"] = field.goName
		p.names = append(p.names, field)
		taken = append(taken, field)
	}
	p.nameMethods(storedColumns(t), kind, infoType, taken)
	p.nameLookups(t, names, p.givenName(t.Prefix), kind)
}

// nameField returns the field for a row's name. It gives way to a column called
// Name, which a table has only if another field names its rows.
func (p *planner) nameField(t *model.Table, infoType string) name {
	field := name{
		goName: "Name", in: infoType, signature: "string",
		what: "field", source: "Name", owner: t.Name, span: t.Span, chosen: true,
	}
	isCalledName := func(c *model.Column) bool { return p.fieldName(c) == "Name" }
	if t.NameField != "" && slices.ContainsFunc(t.Columns, isCalledName) {
		field.goName = exportedOr("Column", t.NameField)
	}
	return field
}

// storedColumns returns the columns that the generated code holds.
func storedColumns(t *model.Table) []*model.Column {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c *model.Column) bool { return c.Descriptive })
}

// kindMethods returns the methods that the type of a table's constants has, whatever its columns.
func kindMethods(t *model.Table) []name {
	var all []name
	add := func(has bool, methods ...string) {
		for _, method := range methods {
			if has {
				all = append(all, name{goName: method, what: "method", source: method, owner: t.Name, span: t.Span, chosen: true})
			}
		}
	}
	add(true, "String", "MarshalText", "UnmarshalText")
	add(hasInfo(t), "Info")
	add(t.HasAliases, "Aliases")
	add(t.HasFeatures, "Has", "Features")
	add(t.HasTuneFeatures, "TuneFeatures")
	add(t.Options.Has("SQL"), "Value", "Scan")
	add(t.Flags, flagsHas(t))
	return all
}

// flagsHas returns the name of the method that tests for flags. In a table with features, Has tests for those.
func flagsHas(t *model.Table) string {
	if t.HasFeatures {
		return "HasFlags"
	}
	return "Has"
}

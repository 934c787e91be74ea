package model

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// columnRules is what a column's options ask of its cells.
type columnRules struct {
	required                 Setting
	least, most              *bound
	generic, combine, lookup Setting
	// needsNumbers is set if cells are compared, so that none may be an expression.
	needsNumbers bool
	// typeWasChosen is set if an option, and not the class, decided the type of its records.
	typeWasChosen bool
	isSet         bool
}

// A bound is a Min or a Max.
type bound struct {
	Value
	at diag.Span
}

func (d *declaration) newColumn(f tgparse.Field) *Column {
	return &Column{Name: f.Name, Doc: f.Doc(), Span: f.Span(), Field: f, Type: plainType(f.Type), Optional: f.Value.IsUnset(), owner: d}
}

// howToChooseColumns returns advice on leaving a column out.
func (d *declaration) howToChooseColumns() string {
	switch {
	case d.isSearchable():
		return "take it out of Fields"
	case d.kind == instructionTable:
		return "take it out of Columns"
	case d.kind == tableStruct:
		return "list the others in the body of '" + d.Name + "': let Columns = [...];"
	}
	return "list the others with: def : TableOptions<" + d.Name + "> { let Columns = [...]; }"
}

// findField returns the declaration of a field: that in class or, if it has
// none, the widest among its defs.
func findField(class *tgparse.Class, defs []*tgparse.Record, name string) (widest tgparse.Field, inClass, found bool) {
	if f, ok := class.Field(name); ok {
		return f, true, true
	}
	width := func(t tgparse.Type) int {
		if t.Kind() == tgparse.Int {
			return 63
		}
		return t.Width()
	}
	for _, r := range defs {
		if f, ok := r.Field(name); ok && (!found || width(f.Type) > width(widest.Type)) {
			widest, found = f, true
		}
	}
	return widest, false, found
}

// namedField is findField for a name that an option gives, where it reports a failure.
func (b *builder) namedField(class *tgparse.Class, defs []*tgparse.Record, name Setting) (f tgparse.Field, inClass, found bool) {
	if f, inClass, found = findField(class, defs, name.Text); !found {
		near := report.Nearest(name.Text, class.Fields(), func(f tgparse.Field) string { return f.Name })
		b.AddMissing(report.Suggest(diag.Errorf(name.Span, diag.UnknownField, "class '%s' has no field '%s'", class.Name(), name.Text), name.Text, near))
	}
	return f, inClass, found
}

// typedField is namedField for an option that needs a field of one of the kinds.
func (b *builder) typedField(d *declaration, option string, name Setting, defs []*tgparse.Record, want string, kinds ...tgparse.Kind) (tgparse.Field, bool) {
	f, _, ok := b.namedField(d.class, defs, name)
	if ok && !slices.Contains(kinds, f.Type.Kind()) {
		b.Add(diag.Errorf(name.Span, diag.BadOption, "%s names '%s', which is %s and not %s", option, name.Text, f.Type, want).
			WithNote(f.Span(), "the field is declared here"))
		return f, false
	}
	return f, ok
}

// addNamedColumns adds a column for each name, and reports whether all are fields.
// One that only some of the defs may have is optional.
func (b *builder) addNamedColumns(l *Layout, d *declaration, defs []*tgparse.Record, names []Setting) bool {
	complete := true
	for _, name := range names {
		switch {
		case l.Column(name.Text) != nil:
			b.Add(diag.Errorf(name.Span, diag.DuplicateColumn, "%s '%s' lists the field '%s' twice", d.what(), d.Name, name.Text))
		case name.Text == DefName:
			l.addColumn(&Column{Name: DefName, Span: name.Span, Type: Type{Kind: String}, owner: d})
		default:
			f, inClass, found := b.namedField(d.class, defs, name)
			if complete = complete && found; found {
				c := d.newColumn(f)
				c.Optional = c.Optional || !inClass
				l.addColumn(c)
			}
		}
	}
	return complete
}

// column returns the column that an option names, or reports that there is none.
func (b *builder) column(l *Layout, d *declaration, name Setting) *Column {
	c := l.Column(name.Text)
	if c == nil {
		near := report.Nearest(name.Text, l.Columns, func(c *Column) string { return c.Name })
		b.AddMissing(report.Suggest(diag.Errorf(name.Span, diag.UnknownColumn, "%s '%s' has no column '%s'", d.what(), d.Name, name.Text), name.Text, near))
	}
	return c
}

// finishColumns applies the options of each column, which settle its type.
func (b *builder) finishColumns(l *Layout, d *declaration) {
	given := make([]td.Options, len(l.Columns))
	for _, r := range d.columnRecords {
		if c := b.column(l, d, td.SettingOf(r, "Column")); c != nil {
			b.Gather(&given[c.Index], r, "Required", "Optional", "Min", "Max", "TypeOf", "Set", "GoName", "GoType", "Generic", "Combine", "Lookup")
			c.GoImports = append(c.GoImports, b.Settings(r, "GoImports")...)
		}
	}
	for i, c := range l.Columns {
		o := given[i]
		if d.kind != processorTable {
			b.refuse(d, o, "Generic", "Combine")
		}
		if d.kind != processorTable && d.kind != instructionTable {
			b.refuse(d, o, "Lookup")
		}
		if c.DerivedFrom != "" && !d.table.InstructionSet.Columns[c.Index].IsKey {
			b.refuse(d, o, "Lookup")
		}
		if c.DerivedFrom != "" {
			b.refuse(d, o, "Required", "Optional", "Min", "Max", "TypeOf", "Set", "GoName", "GoType")
		}
		if o["Set"] != nil {
			b.makeSet(c, o.Get("Set"))
		}
		c.GoName, c.GoType = o.Get("GoName"), o.Get("GoType")
		b.typeRecords(c, o.Get("TypeOf"))
		b.nameType(c)
		b.readRules(c, o)
	}
}

// makeSet turns the dags in a column into lists of records.
func (b *builder) makeSet(c *Column, option Setting) {
	leaf := c.Type.Leaf()
	if c.rules.isSet = leaf.Declared.Kind() == tgparse.Dag; !c.rules.isSet {
		b.Add(c.badOption(option.Span, "Set", "dags"))
		return
	}
	leaf.Kind, leaf.Elem = List, &Type{Kind: RecordName}
	leaf.set = &setExpander{recs: b.Records, column: c.Name, ofDef: map[*tgparse.Record]*expansion{}}
}

// badOption says that an option does not suit the type of its column.
func (c *Column) badOption(at diag.Span, option, needs string) diag.Diagnostic {
	declared := "string"
	if c.Name != DefName {
		declared = c.Type.Declared.String()
	}
	return diag.Errorf(at, diag.BadOption, "%s needs a column of %s, but '%s' is %s", option, needs, c.Name, declared).
		WithNote(c.Span, "the column is declared here")
}

// nameType applies a column's GoType to its innermost values.
func (b *builder) nameType(c *Column) {
	name, leaf := c.GoType.Text, c.Type.Leaf()
	if name == "" {
		return
	}
	for t := &c.Type; t != leaf; t = t.Elem {
		name = strings.TrimPrefix(name, "[]")
	}
	switch number, ok := b.NumberType(name); {
	case leaf.Declared.Kind() == tgparse.Def || c.rules.isSet:
		b.Add(report.WithHint(c.badOption(c.GoType.Span, "GoType", "numbers or text"), "the option TypeOf chooses the type of records"))
		c.GoType = Setting{}
		return
	case ok:
		leaf.Kind, leaf.Bits, leaf.parse = number.Kind, number.Bits, number.Parse
	case leaf.Kind == String:
		leaf.Kind = Expr
	}
	leaf.Named = name
}

func (b *builder) readRules(c *Column, o td.Options) {
	rules := &c.rules
	if o["Required"] != nil && o["Optional"] != nil {
		b.Add(diag.Errorf(o.Get("Optional").Span, diag.BadOption, "column '%s' cannot be both Optional and Required", c.Name))
	}
	rules.required = o.Get("Required")
	c.Optional = (c.Optional || o["Optional"] != nil) && o["Required"] == nil
	ordered := func(s Setting, option string, typ *Type) bool {
		ok := typ.Kind == Bool || typ.Kind.IsNumber()
		if !ok {
			b.Add(c.badOption(s.Span, option, "numbers"))
		}
		rules.needsNumbers = rules.needsNumbers || ok
		return ok
	}
	boundOf := func(option string) *bound {
		if o[option] == nil || !ordered(o.Get(option), option, c.Type.Leaf()) {
			return nil
		}
		n, _ := o[option].Value(option).Int()
		return &bound{Value{Kind: Int, Int: n}, o.Get(option).Span}
	}
	if rules.least, rules.most = boundOf("Min"), boundOf("Max"); rules.least != nil && rules.most != nil && rules.least.Int > rules.most.Int {
		b.Add(diag.Errorf(rules.most.at, diag.BadOption, "the Max of column '%s' is less than its Min", c.Name).WithNote(rules.least.at, "Min is given here"))
		rules.least, rules.most = nil, nil
	}
	if s := b.OneOf(o, "Combine", "max"); s.Text != "" && ordered(s, `"max"`, &c.Type) {
		rules.combine = s
	}
	if s := b.OneOf(o, "Generic", "equal", "at most", "at least"); s.Text == "" || s.Text == "equal" || ordered(s, `"`+s.Text+`"`, &c.Type) {
		rules.generic = s
	}
	if s := b.OneOf(o, "Lookup", "unique", "many"); s.Text != "" && b.canBeKey(c, c.KeyType(), s.Span) {
		rules.lookup = s
	}
}

package model

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

func (d *declaration) newColumn(f tgparse.Field) *Column {
	return &Column{
		Name: f.Name, Doc: f.Doc(), Span: f.Span(), Field: f,
		Type: plainType(f.Type), Optional: f.Value.IsUnset(), owner: d,
	}
}

// findField returns the declaration of a field: that in class or, if it has none, the widest among its defs.
func (b *builder) findField(class *tgparse.Class, name string) (tgparse.Field, bool) {
	if f, inClass := class.Field(name); inClass {
		return f, true
	}
	width := func(t tgparse.Type) int {
		if t.Kind() == tgparse.Int {
			return 63
		}
		return t.Width()
	}
	var widest *tgparse.Record
	mostBits := -1
	for _, r := range b.Records.DerivedFrom(class.Name()) {
		if t, ok := r.FieldType(name); ok && width(t) > mostBits {
			widest, mostBits = r, width(t)
		}
	}
	if widest == nil {
		return tgparse.Field{}, false
	}
	return widest.Field(name)
}

// namedField is findField for a name that an option gives, where it reports a failure.
func (b *builder) namedField(class *tgparse.Class, name Setting) (tgparse.Field, bool) {
	f, found := b.findField(class, name.Text)
	if !found {
		d := diag.Errorf(name.Span, diag.UnknownField, "class '%s' has no field '%s'", class.Name(), name.Text)
		b.AddMissing(report.Suggest(d, name.Text, report.Nearest(name.Text, class.Fields(), fieldName)))
	}
	return f, found
}

// typedField is namedField for an option that needs a field of one of the kinds, which want describes.
func (b *builder) typedField(
	class *tgparse.Class, option string, name Setting, want string, kinds ...tgparse.Kind,
) (tgparse.Field, bool) {
	f, found := b.namedField(class, name)
	if found && !slices.Contains(kinds, f.Type.Kind()) {
		d := diag.Errorf(name.Span, diag.BadOption, "%s names '%s', which is %s and not %s", option, name.Text, f.Type, want)
		b.Add(d.WithNote(f.Span(), "the field is declared here"))
		return f, false
	}
	return f, found
}

// addClassColumns adds the columns that the option Columns lists or, without it, one for each field
// of the class. isNoColumn is true of the fields that have another use, and that cannot be columns.
func (b *builder) addClassColumns(l *Layout, d *declaration, isNoColumn func(field string) bool) {
	names := slices.Clone(d.options.list("Columns"))
	if !d.options.Has("Columns") {
		for _, f := range d.class.Fields() {
			if !d.keepsOnlyOnRequest(f) {
				names = append(names, Setting{Text: f.Name, Span: f.Span()})
			}
		}
	}
	// The column that numbers the rows is always kept.
	numbers := d.options.Get("ValueField")
	if numbers.IsGiven() && !slices.Contains(td.Texts(names), numbers.Text) {
		names = append(names, numbers)
	}
	b.addNamedColumns(l, d, slices.DeleteFunc(names, func(name Setting) bool {
		return name.Text != DefName && isNoColumn(name.Text)
	}))
}

// addNamedColumns adds a column for each name, and reports whether all are fields.
// One that the class lacks, and only some of its defs may have, is optional.
func (b *builder) addNamedColumns(l *Layout, d *declaration, names []Setting) bool {
	complete := true
	for _, name := range names {
		switch {
		case l.Column(name.Text) != nil:
			b.Add(diag.Errorf(name.Span, diag.DuplicateColumn, "%s lists the field '%s' twice", d.called(), name.Text))
		case name.Text == DefName:
			l.addColumn(&Column{Name: DefName, Span: name.Span, Type: Type{Kind: String}, owner: d})
		default:
			f, found := b.namedField(d.class, name)
			if !found {
				complete = false
				continue
			}
			c := d.newColumn(f)
			c.Optional = c.Optional || !hasField(d.class, f.Name)
			l.addColumn(c)
		}
	}
	return complete
}

func hasField(class *tgparse.Class, name string) bool {
	_, found := class.Field(name)
	return found
}

// column returns the column that an option names, or reports that there is none.
func (b *builder) column(l *Layout, d *declaration, name Setting) *Column {
	c := l.Column(name.Text)
	if c == nil && !b.HasErrorAt(name.Span) {
		near := report.Nearest(name.Text, l.Columns, func(c *Column) string { return c.Name })
		found := diag.Errorf(name.Span, diag.UnknownColumn, "%s has no column '%s'", d.called(), name.Text)
		if d.table != nil && d.table.NamedRows && name.Text == d.table.nameField() {
			found = report.WithHint(found, "that field names the rows; a TableLookup can have it in its key")
		}
		b.AddMissing(report.Suggest(found, name.Text, near))
	}
	return c
}

// finishColumns reads the options of each column, which settle its type and its rules.
func (b *builder) finishColumns(l *Layout, d *declaration) {
	defs := make([][]*tgparse.Record, len(l.Columns))
	for _, r := range d.columnDefs {
		if c := b.column(l, d, td.SettingOf(r, "Column")); c != nil {
			defs[c.Index] = append(defs[c.Index], r)
		}
	}
	for _, c := range l.Columns {
		if len(defs[c.Index]) > 0 {
			c.Options = b.readOptions(c.optionHolder(), defs[c.Index])
		}
		c.GoName, c.GoType, c.GoImports = c.Options.Get("GoName"), c.Options.Get("GoType"), c.Options.list("GoImports")
		b.settleType(c)
		for _, o := range c.Options {
			if o.column != nil {
				o.column(b, c, o)
			}
		}
	}
}

func (c *Column) optionHolder() optionHolder {
	h := c.owner.optionHolder(OfColumn)
	if c.derive == nil {
		h.traits |= fieldCells
	} else {
		h.called = "column '" + c.Name + "'"
	}
	return h
}

// settleType applies the options that change the type of a column.
func (b *builder) settleType(c *Column) {
	if c.Options.Has("Set") {
		b.makeSet(c)
	}
	b.typeReferences(c)
	if c.GoType.IsGiven() {
		b.applyGoType(c)
	}
}

// makeSet turns the dags in a column into lists of records.
func (b *builder) makeSet(c *Column) {
	leaf := c.Type.Leaf()
	if leaf.Declared.Kind() != tgparse.Dag {
		b.Add(c.badOption(c.Options.Get("Set").Span, "Set", "dags"))
		return
	}
	c.rules.isSet = true
	leaf.Kind, leaf.Elem = List, &Type{Kind: RecordName}
	leaf.set = newSetExpander(b.Records, c.Name)
}

// applyGoType names the type of a column's innermost values.
func (b *builder) applyGoType(c *Column) {
	name, leaf := c.GoType.Text, c.Type.Leaf()
	for t := &c.Type; t != leaf; t = t.Elem {
		name = strings.TrimPrefix(name, "[]")
	}
	if leaf.Kind != String && leaf.Kind != Bool && !leaf.Kind.IsNumber() {
		d := c.badOption(c.GoType.Span, "GoType", "numbers or text")
		b.Add(report.WithHint(d, "the option TypeOf chooses the type of records"))
		c.GoType = Setting{}
		return
	}
	leaf.Named = name
	if number, isNumber := b.NumberType(name); isNumber {
		leaf.Kind, leaf.Bits, leaf.parse = number.Kind, number.Bits, number.Parse
	} else if leaf.Kind == String {
		leaf.Kind = Expr
	}
}

// badOption says that an option does not suit the type of its column.
func (c *Column) badOption(at diag.Span, option, needs string) diag.Diagnostic {
	declared := c.Type.String()
	wasRetyped := c.Type.Kind == RowRef || c.Type.Kind == Float
	if c.Type.Declared.Kind() != tgparse.Invalid && !wasRetyped {
		declared = c.Type.Declared.String()
	}
	d := diag.Errorf(at, diag.BadOption, "%s needs a column of %s, but '%s' is %s", option, needs, c.Name, declared)
	return d.WithNote(c.Span, "the column is declared here")
}

// readDefaults gives each column what the table has for no row.
func (b *builder) readDefaults(t *Table) {
	for _, c := range t.Columns {
		if c.derive != nil || c.Field.Value.IsUnset() || !c.inBody && !hasField(t.class(), c.Name) {
			continue
		}
		value, err := b.convert(c.Field.Value, &c.Type)
		c.Default = value
		// A class's default need not be a constant, and each row that takes it is checked.
		if err == nil || err == alreadyReported || !c.inBody && !err.outOfRange && err.code != diag.UnknownName {
			continue
		}
		b.problems.add(c, &problem{code: err.code, ofDefault: !c.inBody, describe: func() diag.Diagnostic {
			d := diag.Errorf(c.Field.SetAt(), err.code, "column '%s' cannot hold its default: %s", c.Name, err.reason)
			return c.withCure(d, err)
		}})
	}
}

package gen

import (
	"errors"
	"slices"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// apiNames maps each name that a processor table declares by itself, such as
// "Kind", to its spelling after prefixes and renames.
type apiNames map[string]string

// A fixedName is one that tblgo chooses.
type fixedName struct{ what, name string }

var (
	processorAPI = []fixedName{{"type", "Kind"}, {"constant", "None"}, {"function", "Parse"}, {"function", "Kinds"}}
	featureAPI   = []fixedName{{"type", "Feature"}, {"type", "FeatureSet"}, {"function", "ParseFeature"}, {"function", "Features"}}
	kindMembers  = []fixedName{
		{"field", "Name"}, {"method", "String"}, {"method", "MarshalText"}, {"method", "UnmarshalText"},
		{"method", "Aliases"}, {"method", "Info"}, {"method", "Has"}, {"method", "Features"},
	}
)

func (n fixedName) in(t *Table, prefix string) goName {
	return goName{name: prefix + n.name, what: n.what, source: prefix + n.name, span: t.Span, table: t}
}

func (b *builder) processorTable(d *declaration) {
	class := b.classIn(d.record, "_RowClass")
	if class == nil || !b.isNamed(d.record, "a table") {
		return
	}
	prefix, featureClass := b.prefixes[d.record], featureClassOf(class)
	t := &Table{
		Name: d.name, Span: d.span, Doc: d.doc, IsProcessorTable: true, hasFeatures: featureClass != nil,
		recs: b.recs, api: apiNames{}, byName: map[string]*Row{}, byRecord: map[*tgparse.Record]*Row{},
	}
	t.rowType = b.declare(goName{name: beginWith(prefix, exportedOr("Table", d.name)), what: "table", source: d.name, span: d.span})
	t.goName = t.rowType
	api := processorAPI
	if t.hasFeatures {
		api = slices.Concat(api, featureAPI)
	}
	for _, n := range api {
		t.api[n.name] = b.declare(n.in(t, prefix))
	}
	if t.hasFeatures && !b.features(t, featureClass, prefix) {
		return
	}
	b.model.Tables = append(b.model.Tables, t)
	b.processors(t, class, prefix)
	b.aliases(t)
	b.featureSets(t, d.record, prefix)
	b.processorColumns(t, d, class, featureClass)
	b.cells(t)
	b.checkVersions(t)
	b.checkGenerics(t)
	b.columnLookups(t, prefix)
}

// featureClassOf returns the class of what rows list in Features, or nil.
func featureClassOf(rowClass *tgparse.Class) *tgparse.Class {
	if f, ok := rowClass.Field("Features"); ok && f.Type.Kind() == tgparse.List && f.Type.Elem().Kind() == tgparse.Def {
		if classes := f.Type.Elem().Classes(); len(classes) > 0 {
			return classes[0]
		}
	}
	return nil
}

// nameOf returns what Parse and String call r: its Name or, if its class has
// no such field, the def's name.
func nameOf(r *tgparse.Record) (name string, known bool) {
	v := r.Value("Name")
	if v.Kind() != tgparse.Invalid {
		name, _ = v.Text()
		return name, true
	}
	if _, failed := r.Field("Name"); failed || r.Anonymous() {
		return "", !failed
	}
	return r.Name(), true
}

func (b *builder) processors(t *Table, class *tgparse.Class, prefix string) {
	for _, r := range b.recs.DerivedFrom(class.Name()) {
		name, known := nameOf(r)
		row := &Row{Name: name, Record: r, table: t, number: len(t.Rows) + 1}
		t.Rows, t.byRecord[r] = append(t.Rows, row), row
		row.closure = t.closureOf(records(r, "Features"))
		switch first := t.byName[name]; {
		case name == "":
			row.Name = r.Name()
			if known {
				b.report(errorAt(r, "no-name", "this processor has no Name"))
			}
		case first != nil:
			b.reportTwice(name, r, first.Record)
		default:
			t.byName[name] = row
			constant := prefixed(prefix, exported(label(r)))
			if prefix == "" {
				constant = exportedOr(t.api["Kind"], label(r))
			}
			row.GoName = b.declare(goName{name: constant, what: "processor", source: label(r), span: r.Span()})
		}
	}
}

// reportTwice reports a name that two defs have, at the later one.
func (b *builder) reportTwice(name string, r, first *tgparse.Record) {
	if r.Span().Compare(first.Span()) < 0 {
		r, first = first, r
	}
	b.report(errorAt(r, "duplicate-name", "the name '%s' is used twice", name).WithNote(first.Span(), "it is first used here"))
}

// aliases adds those aliases whose targets are rows of t.
func (b *builder) aliases(t *Table) {
	added := map[string]*tgparse.Record{}
	for _, r := range b.recs.DerivedFrom("ProcessorAlias") {
		name, target := text(r, "Name"), text(r, "Alias")
		row := t.byName[target]
		switch {
		case row == nil || row.Name != target:
		case name == "":
			b.reportMissing(errorAt(r, "no-name", "this alias has no Name"))
		case added[name] != nil:
			b.reportTwice(name, r, added[name])
		case t.byName[name] != nil:
			b.reportTwice(name, r, t.byName[name].Record)
		default:
			added[name], t.byName[name] = r, row
			row.Aliases = append(row.Aliases, Alias{name, r})
		}
	}
}

// checkAliasTargets reports aliases that lead to no processor, in any table or none.
func (b *builder) checkAliasTargets(declared []*declaration) {
	aliases := b.recs.DerivedFrom("ProcessorAlias")
	if len(aliases) == 0 || !slices.ContainsFunc(b.model.Tables, func(t *Table) bool { return t.IsProcessorTable }) {
		return
	}
	defs := slices.Clone(b.recs.DerivedFrom("Processor"))
	for _, d := range declared {
		if d.kind == processorTable {
			defs = append(defs, b.recs.DerivedFrom(text(d.record, "_RowClass"))...)
		}
	}
	name := func(r *tgparse.Record) string { s, _ := nameOf(r); return s }
	canonical, aliasNamed := map[string]bool{}, map[string]*tgparse.Record{}
	for _, r := range defs {
		canonical[name(r)] = true
	}
	for _, r := range aliases {
		aliasNamed[name(r)] = r
	}
	for _, r := range aliases {
		target := text(r, "Alias")
		if canonical[target] {
			continue
		}
		d := errorAt(r, "alias-target", "the target '%s' of alias '%s' is not a processor", target, name(r))
		if other := aliasNamed[target]; other != nil {
			d = d.WithNote(other.Span(), "'%s' is itself an alias, of '%s'", target, text(other, "Alias"))
		} else if len(b.errs) < maxSearches {
			d = suggest(d, target, nearest(target, defs, name))
		}
		b.reportMissing(d)
	}
}

// processorColumns finds the columns: the fields of the row class, then those of the table's body.
func (b *builder) processorColumns(t *Table, d *declaration, class, featureClass *tgparse.Class) {
	add := func(f tgparse.Field, inBody bool) {
		t.addColumn(&Column{
			Name: f.Name, Doc: f.Doc(), Field: f, inBody: inBody,
			Type: typeOf(f.Type, t, class, featureClass), Optional: f.Value.IsUnset(),
		})
	}
	reserved := map[string]bool{"Name": true, "Features": t.hasFeatures}
	if class.IsA("Processor") {
		for _, f := range b.recs.Class("Processor").Fields() {
			reserved[f.Name] = true
		}
	}
	for _, f := range class.Fields() {
		if !reserved[f.Name] {
			add(f, false)
		}
	}
	for _, f := range d.record.Fields() {
		if first := t.Column(f.Name); first != nil {
			b.report(diag.Errorf(f.Span(), "duplicate-column", "table '%s' has the column '%s' already", t.Name, f.Name).
				WithNote(first.Field.Span(), "it is a field of class '%s'", class.Name()))
		} else if f.Name != "_RowClass" {
			add(f, true)
		}
	}
	b.applyColumnOptions(t, d)
	var taken []goName
	for _, n := range kindMembers {
		if t.hasFeatures || n.name != "Has" && n.name != "Features" {
			taken = append(taken, n.in(t, ""))
		}
	}
	b.nameColumns(t, taken)
	for _, c := range t.Columns {
		// A class's default need not be a constant, and each row that takes it is checked.
		var err error
		c.Default, err = t.convert(c.Field.Value, &c.Type)
		if err != nil && c.inBody && !c.Optional && !errors.Is(err, errReported) {
			b.report(diag.Errorf(c.Field.SetAt(), "bad-value", "column '%s' cannot hold its default: %v", c.Name, err))
		}
	}
}

// checkVersions checks that each IsaVersion is empty or fits a name such as gfx90a.
func (b *builder) checkVersions(t *Table) {
	for _, row := range t.Rows {
		version := row.Record.Value("IsaVersion")
		if version.Kind() != tgparse.List || version.Len() == 0 {
			continue
		}
		complain := func(format string, args ...any) {
			b.report(errorAt(row.Record, "isa-version", "the IsaVersion %s of '%s' "+format, append([]any{clip(version.String()), row.Name}, args...)...).
				WithNote(setAt(row.Record, "IsaVersion"), "it is set here"))
		}
		if version.Len() != 3 {
			complain("is neither empty nor [major, minor, stepping]")
			continue
		}
		for i, part := range []string{"major version", "minor version", "stepping"} {
			switch n, _ := version.Index(i).Int(); {
			case i == 2 && (n < 0 || n > 15):
				complain("has the %s %d, want one hex digit (0 to 15)", part, n)
			case n < 0 || n > 255:
				complain("has the %s %d, want a byte (0 to 255)", part, n)
			}
		}
	}
}

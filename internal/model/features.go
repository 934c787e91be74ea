package model

import (
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// The fields that list features.
const (
	featuresField = "Features"
	tuneField     = "TuneFeatures"
	impliesField  = "Implies"
)

// maxFeatures bounds the features of a table. Each has a set of all the others,
// so memory grows with the square.
const maxFeatures = 8192

// A featureList is the features that a row lists in one field. The nil list is empty.
type featureList struct {
	listed []*Feature
	all    bitset // those, with all that they imply
}

func (l *featureList) has(f *Feature) bool { return l != nil && l.all.has(f.Index) }

// Features returns the row's features and all that they imply, in definition order.
func (r *Row) Features() []*Feature { return r.allOf(r.features) }

// TuneFeatures is Features for those that the row lists in TuneFeatures.
func (r *Row) TuneFeatures() []*Feature { return r.allOf(r.tuning) }

func (r *Row) allOf(l *featureList) []*Feature {
	if l == nil {
		return nil
	}
	return slices.Collect(pick(l.all, r.table.Features))
}

// Listed returns just what the row lists in Features or, with tuning, in TuneFeatures.
func (r *Row) Listed(tuning bool) []*Feature {
	l := r.features
	if tuning {
		l = r.tuning
	}
	if l == nil {
		return nil
	}
	return l.listed
}

// Has reports whether f, a feature of the row's table, is among its Features.
func (r *Row) Has(f *Feature) bool { return r.features.has(f) }

// NamedImplies returns the features with names that f implies, directly or through features without one.
func (f *Feature) NamedImplies() []*Feature {
	all, seen := []*Feature{f}, map[*Feature]bool{f: true}
	for i := 0; i < len(all); i++ {
		if i > 0 && all[i].Name != "" {
			continue
		}
		for _, next := range all[i].Implies {
			if !seen[next] {
				seen[next] = true
				all = append(all, next)
			}
		}
	}
	return slices.DeleteFunc(all[1:], func(f *Feature) bool { return f.Name == "" })
}

// listedClasses returns the classes of what rows list in a field. If the row
// class lacks the field, another class may have brought it.
func (t *Table) listedClasses(field string) []*tgparse.Class {
	elements := func(f tgparse.Field) []*tgparse.Class { return f.Type.Elem().Classes() }
	if f, ok := t.class().Field(field); ok {
		return elements(f)
	}
	var classes []*tgparse.Class
	for _, row := range t.Rows {
		if f, ok := row.Record.Field(field); ok {
			classes = td.AppendNew(classes, elements(f))
		}
	}
	return classes
}

// featureDefs returns the defs of the classes that rows list and all that those imply, in definition order.
func (b *builder) featureDefs(t *Table) []*tgparse.Record {
	var found td.DefSet
	found.Add(b.Records.DerivedFrom(t.featureClasses[0].Name()))
	inOrder := len(found.List())
	for _, class := range t.featureClasses[1:] {
		found.Add(b.Records.DerivedFrom(class.Name()))
	}
	found.AddListed(impliesField, maxFeatures+1)
	defs := found.List()
	if len(defs) == inOrder {
		return defs
	}
	// Stop at the last of them: to list every def would have all evaluated.
	ordered := make([]*tgparse.Record, 0, len(defs))
	for r := range b.Records.Defs() {
		if found.Has(r) {
			ordered = append(ordered, r)
		}
		if len(ordered) == len(defs) {
			break
		}
	}
	return ordered
}

// readFeatures gives t and its rows their features, and reports whether they are within the limit.
func (b *builder) readFeatures(t *Table) bool {
	tuned := t.listedClasses(tuneField)
	t.featureClasses = td.AppendNew(t.listedClasses(featuresField), tuned)
	t.HasFeatures, t.HasTuneFeatures = len(t.featureClasses) > 0, len(tuned) > 0
	if !t.HasFeatures {
		return true
	}
	defs := b.featureDefs(t)
	if len(defs) > maxFeatures {
		b.Add(diag.Errorf(t.Span, diag.Limit,
			"table '%s' has %d features, and the limit is %d", t.Name, len(defs), maxFeatures))
		return false
	}
	b.addFeatures(t, defs)
	for _, f := range t.Features {
		f.Implies = b.listedFeatures(t, f.Record, impliesField)
	}
	for _, f := range t.Features {
		b.close(t, f, nil)
	}
	for _, row := range t.Rows {
		row.features = b.featureListOf(row, featuresField)
		if t.HasTuneFeatures {
			row.tuning = b.featureListOf(row, tuneField)
		}
	}
	return true
}

func (b *builder) featureListOf(row *Row, field string) *featureList {
	listed := b.listedFeatures(row.table, row.Record, field)
	return &featureList{listed: listed, all: row.table.closureOf(listed)}
}

// addFeatures makes a feature of each def, and checks their names.
func (b *builder) addFeatures(t *Table, defs []*tgparse.Record) {
	t.featureOf = make(map[*tgparse.Record]*Feature, len(defs))
	named := map[string]*Feature{}
	for i, r := range defs {
		name := td.NameOf(r, "")
		f := &Feature{Name: name.Text, Label: td.Label(r), Index: i, Description: td.Text(r, "Desc"), Record: r}
		t.Features = append(t.Features, f)
		t.featureOf[r] = f
		switch {
		case r.Value("Name").IsUnset():
			d := report.Warningf(td.SetAt(r, "Name"), diag.UnsetFeature,
				"the Name of feature %s is ?, so no output shows it", td.Called(r))
			b.Add(report.WithHint(d, `if that is meant, give it the name ""`))
		case named[f.Name] != nil:
			b.Add(usedTwice(f.Name, r, named[f.Name].Record))
		case f.Name != "" && b.isStable(r, name):
			named[f.Name] = f
		}
	}
}

// listedFeatures returns those in a field of r, and warns if the field is ?.
func (b *builder) listedFeatures(t *Table, r *tgparse.Record, field string) []*Feature {
	if r.Value(field).IsUnset() {
		d := report.Warningf(td.SetAt(r, field), diag.UnsetFeature, "%s is ?, which counts as no features", field)
		b.Add(report.WithHint(d, "if that is meant, write []"))
	}
	var features []*Feature
	for _, def := range b.CheckedDefs(r, field) {
		if f := t.featureOf[def]; f != nil {
			features = append(features, f)
		}
	}
	return features
}

// close works out all that f implies. path is the chain of features that led to f.
func (b *builder) close(t *Table, f *Feature, path []*Feature) {
	if f.closure != nil {
		return
	}
	f.closure, f.open = newBitset(len(t.Features)), true
	path = append(path, f)
	for _, implied := range f.Implies {
		if implied.open {
			d := td.ErrorAt(implied.Record, diag.FeatureCycle, "feature '%s' implies itself", implied)
			cycle := append(slices.Clone(path[slices.Index(path, implied):]), implied)
			d.Notes = append(d.Notes, implications(cycle)...)
			b.Add(d)
		}
		b.close(t, implied, path)
		f.closure.add(implied.Index)
		f.closure.addAll(implied.closure)
	}
	f.open = false
}

// closureOf returns the given features and all that they imply.
func (t *Table) closureOf(features []*Feature) bitset {
	s := newBitset(len(t.Features))
	for _, f := range features {
		s.add(f.Index)
		s.addAll(f.closure)
	}
	return s
}

func (b *builder) readFeatureSets(t *Table) {
	for _, r := range t.declaration.featureSetDefs {
		if !b.isNamed(r, "a feature set") {
			continue
		}
		if r.Value(featuresField).Kind() != tgparse.List || !t.HasFeatures {
			b.AddMissing(td.ErrorAt(r, diag.BadOption,
				"feature set '%s' needs a list called Features, and a table whose rows have one", r.Name()))
			continue
		}
		members := newBitset(len(t.Features))
		for _, member := range b.CheckedDefs(r, featuresField) {
			v, err := b.fromRecord(member, &Type{Kind: FeatureRef, Table: t})
			if err != nil {
				b.Add(diag.Errorf(td.ListedAt(r, featuresField, member), err.code, "%s", err.reason))
				continue
			}
			members.add(int(v.Index))
		}
		options := b.readOptions(t.declaration.optionHolder(OfFeatureSet), []*tgparse.Record{r})
		set := &FeatureSet{headingOf(r), slices.Collect(pick(members, t.Features)), options.Get("Generic")}
		t.FeatureSets = append(t.FeatureSets, set)
	}
}

// columnName returns the name of the column that f would set.
func (f *Feature) columnName() string { return td.Text(f.Record, "FieldName") }

// readSetters finds what each feature that names a column gives it.
func (b *builder) readSetters(t *Table) {
	for _, f := range t.Features {
		c := t.Column(f.columnName())
		if c == nil || c.Name == DefName {
			continue
		}
		value, err := b.featureValue(f, &c.Type)
		cell := Cell{Value: value, Source: FromFeature, Feature: f}
		if err != nil {
			cell.Source = FromMistake
		}
		if err != nil && err != alreadyReported {
			d := diag.Errorf(f.valueAt(), err.code, "column '%s' cannot hold the value %s of feature '%s': %s",
				c.Name, td.Shown(f.Record.Value("Value")), f, err.reason)
			b.Add(c.withCure(d.WithNote(c.Span, "the column is declared here, as %s", c.Type.Declared), err))
		}
		f.Column = c
		c.setters = append(c.setters, cell)
	}
}

func (b *builder) featureValue(f *Feature, typ *Type) (Value, *conversionError) {
	field, hasValue := f.Record.Field("Value")
	switch {
	case !hasValue:
		return Value{}, cannotConvert("it has no field called Value")
	case field.Value.Kind() == tgparse.String:
		return b.fromFeatureText(field.Value, typ)
	}
	return b.convert(field.Value, typ)
}

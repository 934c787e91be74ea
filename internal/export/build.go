package export

import (
	"slices"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/notice"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
)

// New returns the document of a model that has no errors.
func New(m *model.Model) *Document {
	return &Document{
		Notice:  notice.Text,
		Version: Version,
		Tables:  each(m.Tables, newTable),
		Enums:   each(m.Enums, newEnum),
		Structs: each(m.Structs, func(s *model.Struct) Struct {
			return Struct{newHeading(s.Heading), s.Noun, each(s.Columns, newColumn)}
		}),
		GoBuild: m.GoBuild.Text,
		Renames: each(m.Renames, func(r model.Rename) Rename { return Rename{r.From.Text, r.To.Text} }),
	}
}

func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func newHeading(h model.Heading) Heading { return Heading{h.Name, h.Doc} }

func newTable(t *model.Table) Table {
	table := Table{
		Heading:         newHeading(t.Heading),
		Kind:            t.Kind.String(),
		Noun:            t.Noun,
		NamedRows:       t.NamedRows,
		NameField:       t.NameField,
		Prefix:          t.Prefix.Text,
		ConstantPrefix:  t.ConstantPrefix.Text,
		RowType:         t.RowType,
		HasFeatures:     t.HasFeatures,
		HasTuneFeatures: t.HasTuneFeatures,
		Options:         newOptions(t.Options),
		Facts:           each(t.Facts, func(f model.Fact) Fact { return Fact(f) }),
		Columns:         each(t.Columns, newColumn),
		PrimaryKey:      each(t.PrimaryKey, columnName),
		Lookups: each(t.Lookups, func(l *model.Lookup) Lookup {
			return Lookup{newHeading(l.Heading), each(l.Key, columnName), l.Many, l.IgnoreCase, newOptions(l.Options), l.ID()}
		}),
		FeatureSets: each(t.FeatureSets, func(s *model.FeatureSet) FeatureSet {
			return FeatureSet{newHeading(s.Heading), names(s.Features)}
		}),
		Rows: each(t.Rows, func(r *model.Row) Row { return newRow(t, r) }),
	}
	for _, f := range t.Features {
		if f.Name != "" {
			table.Features = append(table.Features, Feature{f.Name, defName(f.Record), f.Description, names(f.NamedImplies())})
		}
	}
	return table
}

func newRow(t *model.Table, r *model.Row) Row {
	row := Row{
		Name:         r.Name,
		Def:          defName(r.Record),
		Cells:        Cells{t.Columns, r.Cells},
		Aliases:      each(r.Aliases, func(a model.Alias) string { return a.Name }),
		Features:     RowFeatures{Row: r},
		TuneFeatures: RowFeatures{Row: r, Tuning: true},
	}
	if t.ValueColumn != nil {
		row.Number = t.NumberOf(r)
	}
	return row
}

func newOptions(given model.Options) Options {
	return each(given, func(o model.Option) Option { return Option{o.Name, o.Value, o.OptionSpec} })
}

func newColumn(c *model.Column) Column {
	imports := each(c.GoImports, func(s model.Setting) string { return s.Text })
	return Column{
		Heading: Heading{c.Name, c.Doc}, Type: TypeName(c.Type.String()), Optional: c.Optional, Default: c.Default,
		GoName: c.GoName.Text, GoImports: imports, Options: newOptions(c.Options),
	}
}

func columnName(c *model.Column) string { return c.Name }

func newEnum(e *model.Enum) Enum {
	var first *model.Member // of those with one value
	members := each(e.Members, func(m *model.Member) Member {
		member := Member{m.Name, defName(m.Record), e.ValueOf(m), nil}
		if first != nil && first.Value == m.Value {
			member.AliasOf = &first.Name
		} else {
			first = m
		}
		return member
	})
	return Enum{newHeading(e.Heading), TypeName(e.Base.String()), e.ValueField != "", members}
}

func defName(r *tgparse.Record) *string {
	if name := td.OwnName(r); name != "" {
		return &name
	}
	return nil
}

// names leaves out the features that have none.
func names(features []*model.Feature) []string {
	all := each(features, func(f *model.Feature) string { return f.Name })
	return slices.DeleteFunc(all, func(name string) bool { return name == "" })
}

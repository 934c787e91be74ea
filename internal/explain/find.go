package explain

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse"
)

// A subject is the record that is asked about.
type subject struct {
	name   string // as the user gave it, but an alias gives way to its row
	record *tgparse.Record
	rows   []row // in each table that has it
}

type row struct {
	*model.Row
	table *model.Table
}

func sortedNames(features []*model.Feature) []string {
	var names []string
	for _, f := range features {
		if f.Name != "" {
			names = append(names, f.Name)
		}
	}
	slices.Sort(names)
	return names
}

// cell finds the subject's column of the given name.
func (s subject) cell(name string) (row, *model.Column, bool) {
	for _, r := range s.rows {
		if c := r.table.Column(name); c != nil {
			return r, c, true
		}
	}
	return row{}, nil, false
}

func (s subject) noMember(name string) error {
	var names []string
	for _, f := range s.record.Fields() {
		names = append(names, f.Name)
	}
	what := "field"
	for _, r := range s.rows {
		what = "field, column or feature"
		for _, c := range r.table.Columns {
			names = append(names, c.Name)
		}
		for _, f := range r.table.Features {
			names = append(names, f.String())
		}
	}
	message := fmt.Sprintf("'%s' has no %s named '%s'", s.name, what, name)
	if len(s.rows) == 0 && s.record.IsA("Processor") {
		message += " (features, and the columns that they set, need a ProcessorTable)"
	}
	return notFound(message, name, names)
}

func notFound(message, name string, names []string) error {
	return errors.New(message + spell.Hint(spell.Nearest(name, slices.Values(names))))
}

type finder struct {
	records *tgparse.Records
	model   *model.Model
}

// split finds the longest start of query that names a record. Names such as armv8.1-a hold dots themselves.
func (f finder) split(query string) (s subject, member string, err error) {
	name := query
	for {
		if s, ok := f.subject(name); ok {
			return s, strings.TrimPrefix(query[len(name):], "."), nil
		}
		dot := strings.LastIndexByte(name, '.')
		if dot < 0 {
			break
		}
		name = name[:dot]
	}
	if f.records.Class(name) != nil {
		return s, "", fmt.Errorf("'%s' is a class; name one of its defs", name)
	}
	var names []string
	for r := range f.records.Defs() {
		names = append(names, r.Name())
	}
	for _, r := range f.named() {
		names = append(names, nameField(r))
	}
	return s, "", notFound(fmt.Sprintf("no def or row is named '%s'", name), name, names)
}

func (f finder) subject(name string) (subject, bool) {
	s := subject{name: name, record: f.records.Def(name)}
	for _, t := range f.model.Tables {
		if r := t.Row(name); r != nil && s.record == nil {
			s.name, s.record = r.Name, r.Record
		}
	}
	if s.record == nil && name != "" {
		named := f.named()
		if i := slices.IndexFunc(named, func(r *tgparse.Record) bool { return nameField(r) == name }); i >= 0 {
			s.record = named[i]
		}
	}
	for _, t := range f.model.Tables {
		if r := t.RowOf(s.record); r != nil {
			s.rows = append(s.rows, row{r, t})
		}
	}
	return s, s.record != nil
}

// named returns the records that go by their Name field, whether or not a table has them.
func (f finder) named() []*tgparse.Record {
	var records []*tgparse.Record
	for _, t := range f.model.Tables {
		for _, r := range t.Rows {
			records = append(records, r.Record)
		}
	}
	return slices.Concat(records, f.records.DerivedFrom("Processor"), f.records.DerivedFrom("ProcessorAlias"), f.records.DerivedFrom("SubtargetFeature"))
}

func nameField(r *tgparse.Record) string {
	name, _ := r.Value("Name").Text()
	return name
}

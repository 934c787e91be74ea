// Package tablediff says what differs between the tables of two inputs.
//
// It walks every field of the two [export.Document]s, as the tags there direct, so a fact or an option
// that the model gains is compared without a word here. Things are matched by name, so their order and
// their source do not count. Each change is also judged: see breaking.go.
package tablediff

import (
	"cmp"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/export"
	"github.com/tblgo/tblgo/internal/model"
)

// Compare returns the changes that lead from one model to another, table by table. A nil model has no tables.
func Compare(from, to *gen.Model) []Change {
	c := &comparison{
		from: newSide(from), to: newSide(to), changes: []Change{},
		features: featureSets{bitOf: map[string]int{}, closures: map[*model.Feature]*big.Int{}},
	}
	c.fields(place{name: "file"}, reflect.ValueOf(c.from.document).Elem(), reflect.ValueOf(c.to.document).Elem())
	c.otherGoChanges()
	return byTable(c.changes)
}

// byTable brings the changes of each table together, and keeps their order otherwise.
func byTable(changes []Change) []Change {
	first := map[string]int{}
	table := func(c Change) string { return *cmp.Or(c.Table, new("")) }
	for i, c := range slices.Backward(changes) {
		first[table(c)] = i
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return first[table(a)] - first[table(b)] })
	return changes
}

// A side is one of the two inputs.
type side struct {
	document *export.Document
	tables   map[string]*model.Table
	enums    map[string]*model.Enum
	api
}

func newSide(m *gen.Model) *side {
	if m == nil {
		return &side{document: export.New(&model.Model{})}
	}
	s := &side{export.New(&m.Model), map[string]*model.Table{}, map[string]*model.Enum{}, newAPI(m.GoDeclarations())}
	for _, e := range m.Enums {
		s.enums[e.Name] = e
	}
	for _, t := range m.Tables {
		s.tables[t.Name] = t
	}
	return s
}

type comparison struct {
	from, to *side
	changes  []Change
	features featureSets
}

// A place is the thing whose fields are being compared.
type place struct {
	table  *string // the table, enum or struct that it is, or is in
	name   string
	nested bool        // it is in that table
	thing  model.Thing // on the old side
}

// note adds a change in or to the thing at p, and returns it until the next.
func (c *comparison) note(p place, action Action, what, name string) *Change {
	change := Change{Table: p.table, Action: action, What: what, Name: name}
	if p.table == nil && action != Changed {
		change.Table = &name
	}
	if p.nested && (action != Changed || what == "cell") {
		change.Of = &p.name
	}
	c.changes = append(c.changes, change)
	return &c.changes[len(c.changes)-1]
}

func (c *comparison) changed(p place, what, name string, from, to model.Value) *Change {
	change := c.note(p, Changed, what, name)
	change.Old, change.New = &Value{from}, &Value{to}
	return change
}

// fields compares two structs of a document.
func (c *comparison) fields(p place, from, to reflect.Value) {
	for _, field := range export.Fields(from.Type()) {
		if field.Tag.Get("diff") == "-" {
			continue
		}
		a, b := from.FieldByIndex(field.Index), to.FieldByIndex(field.Index)
		each := field.Tag.Get("each")
		switch field.Type {
		case reflect.TypeFor[export.TypeName]():
			c.types(p, typeOf(from, a), typeOf(to, b))
		case reflect.TypeFor[export.Options]():
			c.options(p, *address[export.Options](a), *address[export.Options](b))
		case reflect.TypeFor[export.Rows]():
			c.rows(p, address[export.Table](from), address[export.Table](to))
		case reflect.TypeFor[export.Cells]():
			c.cells(p, address[export.Cells](a), address[export.Cells](b))
		case reflect.TypeFor[export.RowFeatures]():
			c.rowFeatures(p, each, *address[export.RowFeatures](a), *address[export.RowFeatures](b))
		default:
			if each != "" {
				c.list(p, each, c.from.items(p, a), c.to.items(p, b), field.Tag.Get("order") == "seen")
			} else if old, now := export.ValueOf(a), export.ValueOf(b); !same(old, now) {
				c.changed(p, words(field.Name), p.name, old, now).Breaking = c.fieldBreaks(p, field, b)
			}
		}
	}
}

// address returns a pointer to a part of a document that is known to be a T.
func address[T any](v reflect.Value) *T {
	pointer, _ := reflect.TypeAssert[*T](v.Addr())
	return pointer
}

// typeOf returns the type of a column or enum, given its field with the TypeName.
func typeOf(thing, typeName reflect.Value) string {
	if column, isColumn := reflect.TypeAssert[*export.Column](thing.Addr()); isColumn && column.Optional {
		return "optional " + typeName.String()
	}
	return typeName.String()
}

func (c *comparison) types(p place, from, to string) {
	if !sameType(from, to) {
		c.changed(p, "type", p.name, word(from), word(to)).Breaking = c.breaksCallers(p.thing)
	}
}

// options notes each that was given, dropped or changed. Callers may have relied on
// one that was there, and any option of a look-up changes what its calls mean.
func (c *comparison) options(p place, from, to export.Options) {
	from, to = from.Direct(), to.Direct()
	valueIn := func(options export.Options, name string) model.Value {
		i := slices.IndexFunc(options, func(o export.Option) bool { return o.Name == name })
		if i < 0 {
			return model.Value{}
		}
		return options[i].Value
	}
	for _, o := range from {
		if now := valueIn(to, o.Name); !same(o.Value, now) {
			c.changed(p, "option "+o.Name, p.name, o.Value, now).Breaking = true
		}
	}
	for _, o := range to {
		if valueIn(from, o.Name).Kind == model.Absent {
			c.changed(p, "option "+o.Name, p.name, model.Value{}, o.Value).Breaking = p.thing.Part == model.LookupPart
		}
	}
}

// words turns the name of a field, such as GoImports, into "Go imports".
func words(field string) string {
	var b strings.Builder
	for i, r := range field {
		if unicode.IsUpper(r) && i > 0 {
			b.WriteByte(' ')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	if rest, ok := strings.CutPrefix(b.String(), "go "); ok {
		return "Go " + rest
	}
	return b.String()
}

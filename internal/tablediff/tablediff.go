// Package tablediff says what differs between the tables of two inputs.
//
// It walks every field of the two [export.Document]s, so a fact that the model
// gains is compared without a word here. What is written here are the exceptions:
// the fields that no program sees, and how rows without names are paired. Things
// are matched by name, so their order and their source do not count.
package tablediff

import (
	"cmp"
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
	c := &comparison{changes: []Change{}}
	c.from, c.to = newSide(from), newSide(to)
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
	api
}

func newSide(m *gen.Model) *side {
	if m == nil {
		return &side{document: export.New(&model.Model{})}
	}
	s := &side{export.New(&m.Model), map[string]*model.Table{}, newAPI(m.GoDeclarations())}
	for _, t := range m.Tables {
		s.tables[t.Name] = t
	}
	return s
}

type comparison struct {
	from, to *side
	changes  []Change
}

// A place is the thing whose fields are being compared.
type place struct {
	table   *string // the table, enum or struct that it is, or is in
	name    string
	nested  bool    // it is in that table
	subject subject // on the old side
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
		a, b := from.FieldByIndex(field.Index), to.FieldByIndex(field.Index)
		switch name := field.Name; {
		case name == "Name", name == "Doc", name == "NamedRows": // the first pairs things; no program sees the others
		case name == "Def", name == "GoName", name == "Renames": // these count by the Go names that they lead to
		case name == "Optional": // part of the type
		case name == "Type":
			if a, b := typeOf(from), typeOf(to); a != b {
				c.changed(p, "type", p.name, word(a), word(b)).Breaking = c.breaks(p.subject)
			}
		case name == "Rows":
			c.rows(p, from.Addr().Interface().(*export.Table), to.Addr().Interface().(*export.Table))
		case field.Type == reflect.TypeFor[export.Cells]():
			c.cells(p, a.Addr().Interface().(*export.Cells), b.Addr().Interface().(*export.Cells))
		case field.Type == reflect.TypeFor[export.Names](), name == "Aliases", isListOfThings(field.Type):
			if a.Len()+b.Len() > 0 {
				c.list(p, singular(name), c.from.items(p, a), c.to.items(p, b))
			}
		default:
			if a, b := export.ValueOf(a), export.ValueOf(b); !same(a, b) {
				c.changed(p, words(name), p.name, a, b).Breaking = name == "GoBuild" && b.Text != "" // some builds may lose the file
			}
		}
	}
}

func isListOfThings(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Struct && t.Elem() != reflect.TypeFor[model.Value]()
}

func typeOf(thing reflect.Value) string {
	if optional := thing.FieldByName("Optional"); optional.IsValid() && optional.Bool() {
		return "optional " + thing.FieldByName("Type").String()
	}
	return thing.FieldByName("Type").String()
}

// An item is an element of a list: a name, or a struct that has one.
type item struct {
	name   string
	source string // what TableGen calls its def
	value  reflect.Value
}

func (s *side) items(p place, list reflect.Value) []item {
	items := make([]item, list.Len())
	for i := range items {
		v := list.Index(i)
		if v.Kind() == reflect.String {
			items[i] = item{name: v.String()}
		} else if l, ok := reflect.TypeAssert[*export.Lookup](v.Addr()); ok {
			items[i] = s.lookupItem(*p.table, l)
		} else {
			items[i] = thing(v.FieldByName("Name").String(), v)
		}
	}
	return items
}

func thing(name string, v reflect.Value) item {
	if def := v.FieldByName("Def"); def.IsValid() && !def.IsNil() {
		return item{name, def.Elem().String(), v}
	}
	return item{name, v.FieldByName("Name").String(), v}
}

// list notes what was removed and added, and then compares the pairs. Things of one name are paired in their order.
func (c *comparison) list(p place, what string, from, to []item) {
	waiting := make(map[string][]int, len(from))
	for i, a := range from {
		waiting[a.name] = append(waiting[a.name], i)
	}
	var added, kept []item
	var partners []int // of the kept
	paired := make([]bool, len(from))
	for _, b := range to {
		if queue := waiting[b.name]; len(queue) > 0 {
			kept, partners, paired[queue[0]], waiting[b.name] = append(kept, b), append(partners, queue[0]), true, queue[1:]
		} else {
			added = append(added, b)
		}
	}
	for i, a := range from {
		if !paired[i] {
			c.note(p, Removed, what, a.name).Breaking = a.value.IsValid() && c.breaks(subjectOf(p, what, a))
		}
	}
	for _, b := range added {
		c.note(p, Added, what, b.name)
	}
	if (what == "column" || what == "alias") && !slices.IsSorted(partners) { // programs see these in order
		c.changed(p, what+" order", p.name, itemNames(from), itemNames(to))
	}
	for i, b := range kept {
		if a := from[partners[i]]; a.value.IsValid() {
			inner := place{cmp.Or(p.table, &b.name), b.name, p.table != nil, subjectOf(p, what, a)}
			if inner.nested {
				c.goName(inner, subjectOf(p, what, b))
			}
			c.fields(inner, a.value, b.value)
		}
	}
}

func itemNames(items []item) model.Value {
	list := model.Value{Kind: model.List}
	for _, it := range items {
		list.List = append(list.List, word(it.name))
	}
	return list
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

// singular returns the words for one element of a field.
func singular(field string) string {
	switch field {
	case "Aliases":
		return "alias"
	case "Implies":
		return "implication"
	}
	return strings.TrimSuffix(words(field), "s")
}

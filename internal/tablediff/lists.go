package tablediff

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/export"
	"github.com/tblgo/tblgo/internal/model"
)

// An item is an element of a list: a name, or a struct that has one.
type item struct {
	name  string // by which it is paired, and shown
	id    string // its Name as a model.Thing
	value reflect.Value
}

// thingOf returns what an item of a list at p is in its model. what is the word for it.
func thingOf(p place, what string, it item) model.Thing {
	if p.table == nil {
		return model.Thing{Owner: it.id}
	}
	return model.Thing{Owner: *p.table, Part: model.Part(what), Name: it.id}
}

func (s *side) items(p place, list reflect.Value) []item {
	items := make([]item, list.Len())
	for i := range items {
		v := list.Index(i)
		switch {
		case v.Kind() == reflect.String:
			items[i] = item{name: v.String()}
		case v.Type() == reflect.TypeFor[export.Lookup]():
			items[i] = s.lookupItem(*p.table, v)
		default:
			name := v.FieldByName("Name").String()
			items[i] = item{name, name, v}
		}
	}
	return items
}

// lookupItem names a look-up as its callers know it.
func (s *side) lookupItem(table string, v reflect.Value) item {
	l := address[export.Lookup](v)
	name := s.goName(model.Thing{Owner: table, Part: model.LookupPart, Name: l.ID()})
	name += "(" + strings.Join(l.Key, ", ") + ")"
	if l.Many {
		name += " for many"
	}
	return item{name, l.ID(), v}
}

// pair returns, for each item of to, the index of its partner in from, or -1. Items
// of one name are paired in their order.
func pair(from, to []item) (partners []int, isPaired []bool) {
	waiting := make(map[string][]int, len(from))
	for i, it := range from {
		waiting[it.name] = append(waiting[it.name], i)
	}
	partners, isPaired = make([]int, len(to)), make([]bool, len(from))
	for i, it := range to {
		partners[i] = -1
		if queue := waiting[it.name]; len(queue) > 0 {
			partners[i] = queue[0]
			isPaired[queue[0]] = true
			waiting[it.name] = queue[1:]
		}
	}
	return partners, isPaired
}

// list notes what was removed and added, and then compares the pairs. what is the word for one item.
func (c *comparison) list(p place, what string, from, to []item, orderIsSeen bool) {
	if len(from)+len(to) == 0 {
		return
	}
	partners, isPaired := pair(from, to)
	for i, it := range from {
		if !isPaired[i] {
			c.note(p, Removed, what, it.name).Breaking = c.removalBreaks(p, what, it)
		}
	}
	for i, it := range to {
		if partners[i] < 0 {
			c.note(p, Added, what, it.name)
		}
	}
	kept := slices.DeleteFunc(slices.Clone(partners), func(partner int) bool { return partner < 0 })
	if orderIsSeen && !slices.IsSorted(kept) {
		c.changed(p, what+" order", p.name, itemNames(from), itemNames(to))
	}
	for i, now := range to {
		if partners[i] < 0 || !now.value.IsValid() {
			continue
		}
		old := from[partners[i]]
		inner := place{table: cmp.Or(p.table, &now.name), name: now.name, nested: p.table != nil}
		inner.thing = thingOf(p, what, old)
		c.compareGoNames(inner, thingOf(p, what, now))
		c.fields(inner, old.value, now.value)
	}
}

func itemNames(items []item) model.Value {
	list := model.Value{Kind: model.List}
	for _, it := range items {
		list.List = append(list.List, word(it.name))
	}
	return list
}

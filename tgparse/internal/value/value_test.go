package value_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tblgo/tblgo/tgparse/internal/value"
)

type owner struct{}

func (owner) Spent(int, int)                {}
func (owner) Exceed(what string, limit int) { panic(fmt.Sprint(what, " than ", limit)) }

func newArena() *value.Arena {
	value.Poison = true
	return new(value.NewArena(owner{}, value.MaxScratch))
}

func scratchText(a *value.Arena, parts ...string) value.Value {
	var values []value.Value
	for _, part := range parts {
		values = append(values, a.String(part))
	}
	return a.Concat(values)
}

func TestReleasedMemoryIsPoisoned(t *testing.T) {
	a := newArena()
	before := scratchText(a, "be", "fore")
	mark := a.Mark()
	text, list := scratchText(a, "a", "b"), a.List(0, []value.Value{value.OfInt(1)})
	long := scratchText(a, strings.Repeat("x", 100_000), "y") // in a block of its own
	a.Release(mark)
	if text.Text() == "ab" || list.Index(0).Int() == 1 || strings.Contains(long.Text(), "x") {
		t.Error("a released value can still be read")
	}
	if before.Text() != "before" {
		t.Errorf("a value from before the mark became %q", before.Text())
	}
}

// However a value was put together, what Keep returns owes nothing to the arena or to the caller's slices.
func TestKeptValuesLast(t *testing.T) {
	for name, build := range map[string]func(a *value.Arena) value.Value{
		"part of a string": func(a *value.Arena) value.Value {
			return a.String(strings.TrimSpace(scratchText(a, " ke", "pt ").Text()))
		},
		"the caller's bytes": func(a *value.Arena) value.Value {
			b := []byte("kept")
			defer clear(b)
			return a.Bytes(b)
		},
		"the caller's elements": func(a *value.Arena) value.Value {
			elems := []value.Value{scratchText(a, "ke", "pt")}
			defer clear(elems)
			return a.List(0, elems)
		},
		"a tail": func(a *value.Arena) value.Value {
			return a.Tail(a.List(0, []value.Value{a.String("x"), scratchText(a, "ke", "pt")}))
		},
		"joined lists": func(a *value.Arena) value.Value {
			lasting := a.Keep(a.List(0, []value.Value{a.String("x")}))
			return a.JoinLists([]value.Value{lasting, a.List(0, []value.Value{scratchText(a, "ke", "pt")})})
		},
		"a dag": func(a *value.Arena) value.Value {
			return a.Dag(a.Start(4, value.NoValue(), value.NoValue(), scratchText(a, "ke", "pt"), value.NoValue()))
		},
	} {
		a := newArena()
		v := a.Keep(build(a))
		a.Release(value.Mark{})
		if v.Kind() != value.String {
			v = v.Index(v.Len() - 1)
		}
		if v.Text() != "kept" {
			t.Errorf("%s: got %q", name, v.Text())
		}
	}
}

func TestListsKnowWhatTheyHold(t *testing.T) {
	a := newArena()
	one := a.List(0, []value.Value{value.OfInt(1)})
	list := a.JoinLists([]value.Value{a.List(0, []value.Value{value.NoValue()}), a.List(0, []value.Value{one})})
	if !list.Partial() || list.Weight() != 4 {
		t.Errorf("[?, [1]]: partial is %v, and the weight %d", list.Partial(), list.Weight())
	}
	if rest := a.Tail(list); rest.Partial() || rest.Weight() != 3 {
		t.Errorf("[[1]]: partial is %v, and the weight %d", rest.Partial(), rest.Weight())
	}
	if !a.List(0, []value.Value{one, {}}).Failed() {
		t.Error("a list with a failed element has not failed")
	}
}

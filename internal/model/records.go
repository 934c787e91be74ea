package model

import (
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// text returns r's string field, or "" if it has none.
func text(r *tgparse.Record, field string) string {
	s, _ := r.Value(field).Text()
	return s
}

// flag returns r's bit field, or false if it has none.
func flag(r *tgparse.Record, field string) bool {
	set, _ := r.Value(field).Bool()
	return set
}

// records returns the defs in r's list field.
func records(r *tgparse.Record, field string) []*tgparse.Record {
	var all []*tgparse.Record
	for v := range r.Value(field).Elems() {
		if d, ok := v.Record(); ok {
			all = append(all, d)
		}
	}
	return all
}

// checkedRecords is records for a list in which a ? is a mistake.
func (b *builder) checkedRecords(r *tgparse.Record, field string) []*tgparse.Record {
	list := r.Value(field)
	all := make([]*tgparse.Record, 0, list.Len())
	for i := range list.Len() {
		if d, ok := list.Index(i).Record(); ok {
			all = append(all, d)
		} else if list.Index(i).Kind() != tgparse.Invalid {
			b.AddMissing(diag.Errorf(elementAt(r, field, i), diag.BadValue, "the %s of %s holds %s, want a def", field, called(r), shown(list.Index(i))))
		}
	}
	return all
}

// settings returns the strings in r's list field, in which a ? is a mistake.
func (b *builder) settings(r *tgparse.Record, field string) []Setting {
	var all []Setting
	list := r.Value(field)
	for i := range list.Len() {
		at := elementAt(r, field, i)
		if s, ok := list.Index(i).Text(); ok {
			all = append(all, Setting{s, at})
		} else {
			b.AddMissing(diag.Errorf(at, diag.BadOption, "%s holds %s, want a string", field, shown(list.Index(i))))
		}
	}
	return all
}

// The evaluator names a record that has no name by this and a number, which any edit may change.
const madeUpPrefix = "anonymous_"

// cutMadeUpName finds the first made-up name in s.
func cutMadeUpName(s string) (before, name, after string) {
	for from := 0; ; {
		i := strings.Index(s[from:], madeUpPrefix)
		if i < 0 {
			return s, "", ""
		}
		start := from + i
		from = start + len(madeUpPrefix)
		if after := strings.TrimLeft(s[from:], "0123456789"); len(after) < len(s[from:]) {
			return s[:start], s[start : len(s)-len(after)], after
		}
	}
}

// isMadeUp reports whether a name in that form is the evaluator's. An anonymous
// defm has one that no record does, so there the source must tell.
func (b *builder) isMadeUp(name string) bool {
	if r := b.recs.Def(name); r != nil {
		return OwnName(r) == ""
	}
	return !b.lookalikes()[name] && !b.lookalikes()[madeUpPrefix]
}

// lookalikes returns the names of that form in the files, and the bare prefix if a number may be pasted to it.
func lookalikes(files []*diag.File) map[string]bool {
	found := map[string]bool{}
	for _, f := range files {
		for _, name, rest := cutMadeUpName(f.Text); name != ""; _, name, rest = cutMadeUpName(rest) {
			found[name] = true
		}
		if strings.Contains(f.Text, madeUpPrefix+`"`) {
			found[madeUpPrefix] = true
		}
	}
	return found
}

// OwnName returns the name of r, or "" if the evaluator made up all or part of it.
func OwnName(r *tgparse.Record) string {
	if r.Anonymous() {
		return ""
	}
	if _, madeUp, _ := cutMadeUpName(r.Name()); madeUp != "" && !strings.Contains(r.Span().Text(), madeUp) {
		return "" // a def within an anonymous defm
	}
	return r.Name()
}

// label is what people call r: its name or, if it has none, its Name. It may be empty.
func label(r *tgparse.Record) string {
	if name := OwnName(r); name != "" {
		return name
	}
	name := text(r, "Name")
	if _, madeUp, _ := cutMadeUpName(name); madeUp != "" {
		return ""
	}
	return name
}

// called returns the words for r in a message.
func called(r *tgparse.Record) string {
	if name := label(r); name != "" {
		return "'" + name + "'"
	}
	if classes := r.Superclasses(); len(classes) > 0 {
		return "an unnamed " + classes[len(classes)-1].Name()
	}
	return "an unnamed def"
}

// shown returns v for a message.
func shown(v tgparse.Value) string {
	var s strings.Builder
	for rest := v.String(); rest != ""; {
		before, madeUp, after := cutMadeUpName(rest)
		if s.WriteString(before); madeUp != "" {
			s.WriteString("<unnamed>")
		}
		rest = after
	}
	return diag.Clip(s.String())
}

// fileOf returns the file of the statement that made r, which may be a defm far from its def.
func fileOf(r *tgparse.Record) *diag.File {
	if chain := r.Origin(); len(chain) > 0 {
		return chain[len(chain)-1].Span.File
	}
	return r.Span().File
}

// usersPlace returns at if the user can edit it, and else r's own place.
func usersPlace(at diag.Span, r *tgparse.Record) diag.Span {
	if at.IsValid() && !at.File.BuiltIn {
		return at
	}
	return r.Span()
}

// setAt returns the place where r's field got its value, or r's own place.
func setAt(r *tgparse.Record, field string) diag.Span {
	f, _ := r.Field(field)
	return usersPlace(f.SetAt(), r)
}

// elementAt is setAt for one element of a list.
func elementAt(r *tgparse.Record, field string, i int) diag.Span {
	f, _ := r.Field(field)
	return usersPlace(f.ElementAt(i), r)
}

// listedAt returns the place that put element in r's list field.
func listedAt(r *tgparse.Record, field string, element *tgparse.Record) diag.Span {
	return elementAt(r, field, slices.IndexFunc(slices.Collect(r.Value(field).Elems()), func(v tgparse.Value) bool {
		listed, _ := v.Record()
		return listed == element
	}))
}

// inParallel calls do for each number below n. Reading a field evaluates it, so
// the thousands of rows in LLVM's tables are worth sharing among the cores.
func inParallel(n int, do func(i int)) {
	const leastShare = 128
	share := max(n/runtime.GOMAXPROCS(0)+1, leastShare)
	var group sync.WaitGroup
	run := func(from int) {
		for i := from; i < min(from+share, n); i++ {
			do(i)
		}
	}
	for from := share; from < n; from += share {
		group.Go(func() { run(from) })
	}
	run(0)
	group.Wait()
}

func settingTexts(settings []Setting) []string {
	texts := make([]string, len(settings))
	for i, s := range settings {
		texts[i] = s.Text
	}
	return texts
}

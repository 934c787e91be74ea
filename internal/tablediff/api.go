package tablediff

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/export"
)

// A subject is a thing that has names in Go. With only an owner, it is all that a table, enum or struct has.
type subject struct{ owner, what, source string }

func subjectOf(p place, what string, it item) subject {
	if p.table == nil {
		return subject{owner: it.name}
	}
	return newSubject(*p.table, what, it.source)
}

// newSubject sets apart the kinds of thing whose names may be a def's too.
func newSubject(owner, what, source string) subject {
	switch what {
	case "look-up":
		what = "lookup"
	case "lookup", "column", "feature":
	default:
		what = "def"
	}
	return subject{owner, what, source}
}

// An api is the exported names of one side's Go.
type api struct {
	all       []gen.GoDeclaration
	byName    map[string]*gen.GoDeclaration
	bySubject map[subject][]*gen.GoDeclaration
	explained map[*gen.GoDeclaration]bool // a change has been noted that accounts for it
}

func newAPI(all []gen.GoDeclaration) api {
	a := api{all, make(map[string]*gen.GoDeclaration, len(all)), make(map[subject][]*gen.GoDeclaration, len(all)), map[*gen.GoDeclaration]bool{}}
	for i := range all {
		d := &all[i]
		a.byName[d.Name] = d
		for _, s := range []subject{{owner: d.Owner}, newSubject(d.Owner, d.What, d.Source)} {
			a.bySubject[s] = append(a.bySubject[s], d)
		}
	}
	return a
}

// goName returns the identifier of a subject, or "".
func (a api) goName(s subject) string {
	if len(a.bySubject[s]) == 0 {
		return ""
	}
	name := a.bySubject[s][0].Name
	return name[strings.IndexByte(name, '.')+1:]
}

// lookupItem names a look-up as its callers know it.
func (a api) lookupItem(table string, l *export.Lookup) item {
	source := l.Name
	if source == "" { // it is called after its column
		suffix := "LookupBy" + a.goName(subject{table, "column", l.Key[0]})
		all := a.bySubject[subject{owner: table}]
		if i := slices.IndexFunc(all, func(d *gen.GoDeclaration) bool { return strings.HasSuffix(d.Source, suffix) }); i >= 0 {
			source = all[i].Source
		}
	}
	name := a.goName(subject{table, "lookup", source}) + "(" + strings.Join(l.Key, ", ") + ")"
	if l.Many {
		name += " for many"
	}
	return item{name, source, reflect.ValueOf(l).Elem()}
}

// isBroken reports whether code that uses an old declaration may no longer compile.
func (c *comparison) isBroken(d *gen.GoDeclaration) bool {
	now := c.to.byName[d.Name]
	return now == nil || now.Type != d.Type
}

// breaks reports whether a name of the old side's subject is broken. The change in hand then accounts for that.
func (c *comparison) breaks(s subject) bool {
	for _, d := range c.from.bySubject[s] {
		c.from.explained[d] = true
	}
	return slices.ContainsFunc(c.from.bySubject[s], c.isBroken)
}

// goName notes a change if the thing at p, which is now the subject to, has another name in Go.
func (c *comparison) goName(p place, to subject) {
	if a, b := c.from.goName(p.subject), c.to.goName(to); a != b {
		c.changed(p, "Go name", p.name, word(a), word(b)).Breaking = c.breaks(p.subject)
	}
}

// otherGoChanges notes what became of the Go names that no change so far accounts
// for, apart from those that only follow a type which is gone.
func (c *comparison) otherGoChanges() {
	isGone := func(name string) bool { return c.from.byName[name] != nil && c.to.byName[name] == nil }
	for i := range c.from.all {
		d := &c.from.all[i]
		s, p := newSubject(d.Owner, d.What, d.Source), place{table: &d.Owner}
		in, _, isMember := strings.Cut(d.Name, ".")
		switch now, renamed := c.to.byName[d.Name], c.to.goName(s); {
		case c.from.explained[d], isMember && isGone(in):
		case renamed != "" && renamed != c.from.goName(s):
			c.changed(p, "Go name", d.Source, word(c.from.goName(s)), word(renamed)).Breaking = c.breaks(s)
		case now == nil:
			c.note(p, Removed, "Go name", d.Name).Breaking = true
		case now.Type != d.Type && !slices.ContainsFunc(strings.FieldsFunc(d.Type, isNotInName), isGone):
			c.changed(p, "Go type", d.Name, word(d.Type), word(now.Type)).Breaking = true
		}
	}
}

func isNotInName(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

package tablediff

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/model"
)

// An api is the exported names of one side's Go.
type api struct {
	all    []gen.GoDeclaration
	byName map[string]*gen.GoDeclaration
	// byThing has the names of each part, and under a whole table, enum or struct all that it has.
	byThing map[model.Thing][]*gen.GoDeclaration
	// explained has those that a change has been noted for.
	explained map[*gen.GoDeclaration]bool
}

func newAPI(all []gen.GoDeclaration) api {
	a := api{
		all:       all,
		byName:    make(map[string]*gen.GoDeclaration, len(all)),
		byThing:   make(map[model.Thing][]*gen.GoDeclaration, len(all)),
		explained: map[*gen.GoDeclaration]bool{},
	}
	for i := range all {
		d := &all[i]
		a.byName[d.Name] = d
		whole := model.Thing{Owner: d.Owner}
		a.byThing[whole] = append(a.byThing[whole], d)
		if d.Thing != whole {
			a.byThing[d.Thing] = append(a.byThing[d.Thing], d)
		}
	}
	return a
}

// goName returns the identifier of a part of a table, enum or struct, or "".
func (a api) goName(thing model.Thing) string {
	if thing.Part == "" || len(a.byThing[thing]) == 0 {
		return ""
	}
	// A row may also have a function that builds it. Its constant is the name that has a plain type.
	i := slices.IndexFunc(a.byThing[thing], func(d *gen.GoDeclaration) bool { return token.IsIdentifier(d.Type) })
	name := a.byThing[thing][max(i, 0)].Name
	return name[strings.IndexByte(name, '.')+1:]
}

// isBroken reports whether code that uses an old declaration may no longer compile.
func (c *comparison) isBroken(d *gen.GoDeclaration) bool {
	now := c.to.byName[d.Name]
	return now == nil || !sameType(d.Type, now.Type)
}

// breaksCallers reports whether a Go name of a thing on the old side is broken. The
// change in hand then accounts for that.
func (c *comparison) breaksCallers(thing model.Thing) bool {
	for _, d := range c.from.byThing[thing] {
		c.from.explained[d] = true
	}
	return slices.ContainsFunc(c.from.byThing[thing], c.isBroken)
}

// compareGoNames notes a change if the thing at p has another name in Go. Its old name
// is then gone, or means something else.
func (c *comparison) compareGoNames(p place, now model.Thing) {
	before, after := c.from.goName(p.thing), c.to.goName(now)
	if before == after || before == "" {
		return
	}
	// A column has no name of its own where another table declares their shared struct.
	if c.breaksCallers(p.thing) || after != "" {
		c.changed(p, "Go name", p.name, word(before), word(after)).Breaking = true
	}
}

// otherGoChanges notes what became of the Go names that no change so far accounts
// for, apart from those that only follow a type which is gone.
func (c *comparison) otherGoChanges() {
	isGone := func(name string) bool { return c.from.byName[name] != nil && c.to.byName[name] == nil }
	// GoName defs know a name by its source, so that is how one is found after a rename.
	type origin struct{ owner, source string }
	renamed := map[origin]string{}
	for _, d := range c.to.all {
		if d.Thing.Part == "" && !strings.Contains(d.Name, ".") {
			renamed[origin{d.Owner, d.Source}] = d.Name
		}
	}
	for i := range c.from.all {
		d := &c.from.all[i]
		p := place{table: &d.Owner}
		in, _, isMember := strings.Cut(d.Name, ".")
		now, newName := c.to.byName[d.Name], renamed[origin{d.Owner, d.Source}]
		switch {
		case c.from.explained[d], isMember && isGone(in):
		case d.Thing.Part == "" && !isMember && newName != "" && newName != d.Name:
			c.changed(p, "Go name", d.Source, word(d.Name), word(newName)).Breaking = true
		case now == nil:
			c.note(p, Removed, "Go name", d.Name).Breaking = true
		case !sameType(d.Type, now.Type) && !slices.ContainsFunc(typeTokens(d.Type), isGone):
			c.changed(p, "Go type", d.Name, word(d.Type), word(now.Type)).Breaking = true
		}
	}
}

// sameType reports whether two spellings are of one type.
func sameType(a, b string) bool { return a == b || slices.Equal(typeTokens(a), typeTokens(b)) }

// aliases has what each of Go's own aliases stands for.
var aliases = map[string][]string{"byte": {"uint8"}, "rune": {"int32"}, "any": {"interface", "{", "}"}}

// typeTokens splits the spelling of a type into its words and signs, without Go's aliases.
func typeTokens(spelling string) []string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(spelling)), []byte(spelling), nil, 0)
	var tokens []string
	for {
		_, kind, text := s.Scan()
		switch {
		case kind == token.EOF:
			return tokens
		case kind == token.SEMICOLON:
		case aliases[text] != nil:
			tokens = append(tokens, aliases[text]...)
		case text != "":
			tokens = append(tokens, text)
		default:
			tokens = append(tokens, kind.String())
		}
	}
}

package golang

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A name is an exported name in the generated code, and what it stands for.
type name struct {
	goName    string
	in        string // the type that has it as a field or method
	signature string // see Declaration.Type
	what      string // "feature", "column", ...
	source    string // what TableGen calls it; for a name that tblgo chose, that name
	owner     string // the table, enum or struct that declares it
	span      diag.Span
	chosen    bool // by tblgo
	// part and partName say what within the owner it comes and goes with, if not all of it.
	part     model.Part
	partName string
}

func (n name) qualified() string {
	if n.in != "" {
		return n.in + "." + n.goName
	}
	return n.goName
}

func (n name) describe() string {
	if n.chosen {
		return "the " + n.what + " " + n.goName + " of '" + n.owner + "'"
	}
	return n.what + " '" + n.source + "'"
}

// A rename is a GoName def.
type rename struct {
	model.Rename
	used bool
}

// readRenames takes those of the GoName defs that apply.
func (p *planner) readRenames(all []model.Rename, applies func(model.Rename) bool) {
	p.renames = make(map[string]*rename, len(all))
	for _, r := range all {
		if !applies(r) {
			continue
		}
		if earlier := p.renames[r.From.Text]; earlier != nil {
			p.Add(report.Repeated(r.To.Span, earlier.To.Span))
		} else if p.givenName(r.To) != "" {
			p.renames[r.From.Text] = &rename{Rename: r}
		}
	}
}

// givenName returns an option that is a Go name, or "" if it is not given or is none.
func (p *planner) givenName(s model.Setting) string {
	if !isExportedName(s.Text) && s.Span.IsValid() {
		p.Add(diag.Errorf(s.Span, diag.GoName, "%q is not an exported Go name", s.Text))
		return ""
	}
	return s.Text
}

// declare adds a name at package level, and returns it as GoName defs leave it.
// Those call it "Owner.name" or just "name".
func (p *planner) declare(n name) string {
	n.owner = p.owner
	if len(p.renames) > 0 {
		if r := cmp.Or(p.renames[n.owner+"."+n.source], p.renames[n.source]); r != nil {
			n.goName, r.used = r.To.Text, true
		}
	}
	if n.goName == "" {
		d := diag.Errorf(n.span, diag.GoName, "%s has no letter or digit to make a Go name from", n.describe())
		p.Add(report.WithHint(d, `name it with: def : GoName<"%s", "...">;`, n.source))
		return ""
	}
	p.names = append(p.names, n)
	return n.goName
}

// choose is declare for a name that tblgo chose, and whose signature is always the same.
func (p *planner) choose(what, goName string, at diag.Span) string {
	return p.chooseTyped(what, goName, "", at)
}

// chooseTyped is choose for a name whose signature depends on the input.
func (p *planner) chooseTyped(what, goName, signature string, at diag.Span) string {
	return p.declare(name{goName: goName, signature: signature, what: what, source: goName, span: at, chosen: true})
}

// checkRenames reports each GoName def that names nothing.
func (p *planner) checkRenames() {
	failed := p.HasErrors() // what a rename is for may be lost with it
	sources := func(yield func(string) bool) {
		for _, n := range p.names {
			if n.in == "" && !yield(n.source) {
				return
			}
		}
	}
	unused := slices.DeleteFunc(slices.Sorted(maps.Keys(p.renames)), func(from string) bool {
		r := p.renames[from]
		mayBeForImported := !r.InRoot && len(p.model.Imported) > 0
		return r.used || mayBeForImported || r.From.Span.File.Library
	})
	for i, from := range unused {
		const mostSearches = 100
		var near string
		if i < mostSearches {
			near = spell.Nearest(from, sources)
		}
		if near != "" || !failed {
			d := diag.Errorf(p.renames[from].From.Span, diag.UnknownName, "nothing that gets a Go name is called '%s'", from)
			p.AddMissing(report.Suggest(d, from, near))
		}
	}
}

// checkClashes reports the names that the package would declare twice.
func (p *planner) checkClashes() {
	crowded := map[string]bool{} // the tables that lack a prefix, whose other clashes follow from that
	eachClash(p.names, func(n *name) bool { return n.in == "" }, func(first, second name) {
		isOneOwner := first.owner == second.owner
		isSameRow := first.part == model.RowPart && second.part == model.RowPart && first.span == second.span
		isInBoth := first.chosen && second.chosen || isSameRow
		d := clash(first, second)
		switch {
		case crowded[second.owner] && !isOneOwner:
		case isInBoth && !isOneOwner && p.takesPrefix(first.owner) && p.takesPrefix(second.owner):
			crowded[second.owner] = true
			p.Add(report.WithHint(d, `tables share a package with: def : TableOptions<%s> { let Prefix = "..."; }`, second.owner))
		case isOneOwner && first.source == second.source:
			p.Add(report.WithHint(d, "give the table's def another name, such as %sInfo", second.source))
		default:
			p.Add(p.withRenameHints(d, first, second))
		}
	})
}

func (p *planner) withRenameHints(d diag.Diagnostic, first, second name) diag.Diagnostic {
	from := second.source
	if from == first.source {
		from = second.owner + "." + from
	}
	d = report.WithHint(d, `rename one with: def : GoName<"%s", "...">;`, from)
	areFellowRows := first.owner == second.owner && first.part == model.RowPart && second.part == model.RowPart
	if areFellowRows && model.FoldCase(first.source) == model.FoldCase(second.source) {
		d = report.WithHint(d,
			`or keep the case of all with: def : TableOptions<%s> { let ConstantPrefix = "..."; }`, second.owner)
	}
	return d
}

// takesPrefix reports whether owner is a table that can have a Prefix.
func (p *planner) takesPrefix(owner string) bool {
	return slices.ContainsFunc(p.model.Tables, func(t *model.Table) bool { return t.Name == owner && t.NamedRows })
}

// eachClash calls found for each name in one scope that another has taken. The first of
// the two is one that tblgo chose, or else the earlier in the source.
func eachClash(names []name, inScope func(*name) bool, found func(first, second name)) {
	taken := make(map[string]int, len(names))
	for i := range names {
		if !inScope(&names[i]) {
			continue
		}
		j, ok := taken[names[i].goName]
		if !ok {
			taken[names[i].goName] = i
			continue
		}
		first, second := names[j], names[i]
		if !first.chosen && (second.chosen || first.span.Compare(second.span) > 0) {
			first, second = second, first
		}
		found(first, second)
	}
}

func clash(first, second name) diag.Diagnostic {
	d := diag.Errorf(second.span, diag.GoNameClash,
		"%s and %s are both %s in Go", second.describe(), first.describe(), second.goName)
	return d.WithNote(first.span, "%s is declared here", first.describe())
}

// nameFields gives each column its Go name as a field of the type in, if there is one. None may be among taken.
func (p *planner) nameFields(columns []*model.Column, in string, taken []name) {
	bySource := make(map[string]*model.Column, len(columns))
	for _, c := range columns {
		p.fields[c] = cmp.Or(p.givenName(c.GoName), p.fieldName(c))
		bySource[c.Name] = c
		n := p.columnName(c, in, p.fieldType(c))
		taken = append(taken, n)
		if in != "" {
			p.names = append(p.names, n)
		}
	}
	eachClash(taken, func(*name) bool { return true }, func(first, second name) {
		p.Add(withGoNameHint(clash(first, second), bySource[second.source]))
	})
}

// columnName returns a column as a field or method of the type in.
func (p *planner) columnName(c *model.Column, in, signature string) name {
	return name{
		goName: p.fields[c], in: in, signature: signature, what: "column", source: c.Name, owner: p.owner, span: c.Span,
		part: model.ColumnPart, partName: c.Name,
	}
}

func (*Plan) fieldName(c *model.Column) string {
	if isExportedName(c.GoName.Text) {
		return c.GoName.Text
	}
	return exportedOr("Column", c.Name)
}

func withGoNameHint(d diag.Diagnostic, c *model.Column) diag.Diagnostic {
	return report.WithHint(d, `rename it with: def : %s { let GoName = "..."; }`, c.OptionClass())
}

// nameMethods gives each column its Go name as a method of the type in, which has the given methods already.
func (p *planner) nameMethods(columns []*model.Column, in, fieldsIn string, taken []name) {
	p.nameFields(columns, fieldsIn, taken)
	areErrors := slices.ContainsFunc(columns, asksToBeError)
	for _, c := range columns {
		method := p.fields[c]
		p.names = append(p.names, p.columnName(c, in, "func() "+p.results(c)))
		why := whyNoMethod(method, p.results(c))
		switch {
		case asksToBeError(c) && p.results(c) != "string":
			why = "that of an error gives a string, and this column would give " + p.results(c)
		case asksToBeError(c):
			why = ""
		case areErrors && slices.Contains([]string{"Is", "As", "Unwrap"}, method):
			why = "package errors gives that name another signature, and go vet would complain"
		}
		if why != "" {
			d := diag.Errorf(c.Span, diag.GoName, "column '%s' cannot be the method %s of %s: %s", c.Name, method, in, why)
			p.Add(withGoNameHint(d, c))
		}
	}
}

// asksToBeError reports whether the user made a column the method Error, and so the rows errors.
func asksToBeError(c *model.Column) bool { return c.GoName.Text == "Error" }

// whyNoMethod says what is wrong with a method of that name, which takes nothing and gives results.
func whyNoMethod(method, results string) string {
	switch method {
	case "Error", "GoString":
		if results == "string" {
			return "package fmt would print its value in place of the name"
		}
	case "GobDecode", "GobEncode", "MarshalJSON", "MarshalXML", "UnmarshalJSON", "UnmarshalXML",
		"ReadByte", "ReadRune", "UnreadByte", "UnreadRune", "WriteByte":
		return "the standard library gives that name another signature, and go vet would complain"
	}
	return ""
}

// nameLookups names the look-ups of a table, each of which gives a row.
func (p *planner) nameLookups(t *model.Table, names *tableNames, prefix, row string) {
	for _, l := range t.Lookups {
		n := name{goName: exportedOr("Lookup", l.Name), what: "look-up", source: l.Name, span: l.Span}
		n.part, n.partName = model.LookupPart, l.ID()
		if l.Name == "" {
			n.goName = prefix + "LookupBy" + p.fields[l.Key[0]]
			n.source = n.goName
		}
		n.signature = "func("
		for i, c := range l.Key {
			if i > 0 {
				n.signature += ", "
			}
			n.signature += p.goType(c.KeyType())
		}
		if l.Many {
			n.signature += ") iter.Seq[" + row + "]"
		} else {
			n.signature += ") (" + row + ", bool)"
		}
		names.lookups = append(names.lookups, p.declare(n))
	}
}

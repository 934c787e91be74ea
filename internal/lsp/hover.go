package lsp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// How much one hover shows.
const (
	maxHoverFields  = 60
	maxHoverRecords = 8
	maxHoverValue   = 300 // bytes
)

func (q *query) hover() (*hoverResult, error) {
	a, offset, err := q.analysis()
	if err != nil {
		return nil, err
	}
	s := statementAt(q.statements(), offset)
	var code, doc string
	var at diag.Span
	refs := a.referencesAt(q.doc, offset)
	switch f, n := a.includedAt(q.doc, offset), nodeAt(s, offset); {
	case f != nil:
		code, at = "// "+f.Name, f.IncludedAt
	case n.Kind == syntax.Let && n.Assignment() <= offset && offset < n.Name().Start:
		at = q.doc.file.Span(n.Assignment(), n.Assignment()+int32(len(n.Mode.String())))
		code, doc = describeMode(n.Mode)
	case n.Kind == syntax.Operator && offset < n.Name().End:
		at = q.span(n.Name())
		code = usageOf(at.Text())
	case len(refs) > 0 && (refs[0].Kind != tgparse.DefSymbol || refs[0].Use != refs[0].Decl):
		at = refs[0].Use
		code, doc = q.describe(a, refs[0], s)
	case s != nil && (s.Keyword == syntax.TokDef || s.Keyword == syntax.TokDefm):
		// The keyword counts too, since a def need not have a name.
		at = q.doc.file.Span(s.Start, max(s.Name.End, s.Start+int32(len(s.Keyword.String()))))
		if offset <= at.End {
			code, doc = a.describeMade(a.madeBy(q.doc, s)), syntax.DocComment(q.doc.file.Text, s.Start)
		}
		if s.Name.Kind != syntax.Missing && offset >= s.Name.Start {
			at = q.span(s.Name)
		}
	}
	if code == "" {
		return nil, nil
	}
	contents := markup{"plaintext", strings.TrimPrefix(doc+"\n\n"+code, "\n\n")}
	if q.server.client.wantsMarkdown() {
		contents = markup{"markdown", markdown(code, doc)}
	}
	return &hoverResult{contents, q.rangeOf(at)}, nil
}

// statementAt returns the innermost statement around offset, or nil.
func statementAt(list []*syntax.Stmt, offset int32) *syntax.Stmt {
	for _, s := range list {
		if s.Start <= offset && offset < s.End {
			return cmp.Or(statementAt(s.Body, offset), statementAt(s.Else, offset), s)
		}
	}
	return nil
}

// nodeAt returns the innermost node of s around offset, or a Missing one.
func nodeAt(s *syntax.Stmt, offset int32) *syntax.Node {
	found := &syntax.Node{}
	var descend func(n *syntax.Node) bool
	descend = func(n *syntax.Node) bool {
		if n.Start <= offset && offset < n.End {
			found = n
			n.Children()(descend)
		}
		return true
	}
	if s != nil {
		s.Nodes()(descend)
	}
	return found
}

func usageOf(operator string) string {
	for _, op := range tgparse.Operators() {
		if op.Name == operator {
			return op.Usage
		}
	}
	return ""
}

// madeBy returns the records that a statement of doc makes, with those of the statements within it.
func (a *analysis) madeBy(doc *document, s *syntax.Stmt) []*tgparse.Record {
	within := func(span diag.Span) bool { return s.Start <= span.Start && span.Start < s.End && a.holds(doc, span) }
	var made []*tgparse.Record
	for r := range a.records.Defs() {
		switch {
		case s.Keyword == syntax.TokDef:
			// A class instance in the def's arguments or body is not the def.
			if span := r.Span(); within(span) && span.Start <= max(s.Start, s.Name.Start) {
				made = append(made, r)
			}
		case within(r.Span()), slices.ContainsFunc(r.Origin(), func(n diag.Note) bool { return within(n.Span) }):
			made = append(made, r)
		}
	}
	return made
}

// describe returns TableGen that shows what ref names, and its doc comment. s is the statement around it.
func (q *query) describe(a *analysis, ref tgparse.Reference, s *syntax.Stmt) (code, doc string) {
	switch r, c := a.records.Def(ref.Name), a.records.Class(ref.Name); {
	case ref.Kind == tgparse.DefSymbol && r != nil:
		return a.describeDef(r), r.Doc()
	case ref.Kind == tgparse.ClassSymbol && c != nil:
		return signature(c) + parents(c.Superclasses()) + body(declarations(c.Fields())), c.Doc()
	case ref.Kind == tgparse.FieldSymbol:
		code = q.describeField(a, ref, s)
	case ref.Kind == tgparse.MulticlassSymbol:
		code = "multiclass " + ref.Name + writtenParams(ref.Decl)
	case ref.Kind == tgparse.TypeSymbol:
		code = "deftype " + ref.Name + " = " + ref.Type.String()
	default:
		code = declaration(tgparse.Field{Name: ref.Name, Type: ref.Type, Value: ref.Value})
	}
	if ref.Decl.IsValid() && ref.Kind != tgparse.ArgumentSymbol {
		line, _ := ref.Decl.File.Position(ref.Decl.Start)
		before := ref.Decl.File.Text[ref.Decl.File.Line(line).Start:ref.Decl.Start]
		if !strings.ContainsAny(before, "{;") { // or the comment is that of what comes first on the line
			doc = syntax.DocComment(ref.Decl.File.Text, ref.Decl.File.Line(line).Start)
		}
	}
	if ref.Kind == tgparse.FieldSymbol && s != nil {
		var parents []string
		for _, parent := range s.Parents {
			parents = append(parents, q.span(parent.Name()).Text())
		}
		doc = a.withOptionRules(doc, parents, ref.Name)
	}
	return code, doc
}

// describeField shows the value that a field has where it is named: in the
// records that the statement makes, or in the def or class whose field it is.
func (q *query) describeField(a *analysis, ref tgparse.Reference, s *syntax.Stmt) string {
	plain := tgparse.Field{Name: ref.Name, Type: ref.Type}
	var records []*tgparse.Record
	switch n := nodeAt(s, ref.Use.Start); {
	case n.Kind == syntax.Select:
		for _, before := range a.referencesAt(q.doc, n.Base().End) {
			if r := a.records.Def(before.Name); r != nil && before.Kind == tgparse.DefSymbol {
				records = append(records, r)
			}
		}
	case s == nil:
	case s.Keyword == syntax.TokClass:
		if c := a.records.Class(q.span(s.Name).Text()); c != nil {
			if f, ok := c.Field(ref.Name); ok {
				plain = f
			}
		}
	default:
		records = a.madeBy(q.doc, s)
	}
	var lines []string
	users := map[string][]string{}
	for _, r := range records {
		if f, ok := r.Field(ref.Name); ok {
			line := declaration(f)
			if users[line] == nil {
				lines = append(lines, line)
			}
			users[line] = append(users[line], r.Name())
		}
	}
	if len(lines) == 0 {
		return declaration(plain)
	}
	for i, line := range lines {
		if lines[i] += " // in " + users[line][0]; len(users[line]) > 1 {
			lines[i] += fmt.Sprintf(" and %d more", len(users[line])-1)
		}
	}
	return strings.Join(atMost(lines, maxHoverRecords), "\n")
}

// describeMade shows the one record of a statement, or names all of them.
func (a *analysis) describeMade(records []*tgparse.Record) string {
	if len(records) == 1 {
		return a.describeDef(records[0])
	}
	var lines []string
	for _, r := range records {
		lines = append(lines, "def "+r.Name())
	}
	return strings.Join(atMost(lines, maxHoverFields), "\n")
}

// describeDef shows a record's fields and, for each table that it is a row of, the cells that no field gives.
func (a *analysis) describeDef(r *tgparse.Record) string {
	lines := declarations(r.Fields())
	for _, t := range a.model.Tables {
		if row := t.RowOf(r); row != nil {
			lines = append(append(lines, "// a row of "+t.Name), otherCells(t, row)...)
		}
	}
	return "def " + r.Name() + parents(r.Superclasses()) + body(lines)
}

func otherCells(t *gen.Table, row *gen.Row) []string {
	var lines []string
	for i, cell := range row.Cells {
		line := fmt.Sprintf("// %s.%s = %s", t.Name, t.Columns[i].Name, clip(cell.Value.String()))
		if _, isField := row.Record.Field(t.Columns[i].Name); cell.Source == gen.FromFeature {
			lines = append(lines, line+", from "+cell.Feature.String())
		} else if cell.Source == gen.FromDefault && !isField {
			lines = append(lines, line+", the default")
		}
	}
	return atMost(lines, maxHoverFields)
}

func signature(c *tgparse.Class) string {
	var params []string
	for _, p := range c.Params() {
		if p.Value.Kind() == tgparse.Unset {
			p.Value = tgparse.Value{}
		}
		params = append(params, strings.TrimSuffix(declaration(p), ";"))
	}
	if len(params) == 0 {
		return "class " + c.Name()
	}
	return "class " + c.Name() + "<" + strings.Join(params, ", ") + ">"
}

// writtenParams returns the parameters that follow a name, as they were written.
func writtenParams(name diag.Span) string {
	if !name.IsValid() {
		return ""
	}
	list, _ := syntax.Parse(name.File, syntax.Config{})
	s := statementAt(list, name.Start)
	if s == nil || len(s.Params()) == 0 {
		return ""
	}
	params := s.Params()
	return "<" + clip(oneLine(name.File.Text[params[0].Start:params[len(params)-1].End])) + ">"
}

// parents names the classes that no other of them derives from.
func parents(classes []*tgparse.Class) string {
	inherited := map[string]bool{}
	var names []string
	for _, c := range slices.Backward(classes) {
		if !inherited[c.Name()] {
			names = append(names, c.Name())
			for _, base := range c.Superclasses() {
				inherited[base.Name()] = true
			}
		}
	}
	if len(names) == 0 {
		return ""
	}
	slices.Reverse(names)
	return " : " + strings.Join(names, ", ")
}

func declarations(fields []tgparse.Field) []string {
	var lines []string
	for _, f := range fields {
		lines = append(lines, declaration(f))
	}
	return atMost(lines, maxHoverFields)
}

// declaration writes a field with its value, if that is known.
func declaration(f tgparse.Field) string {
	text := "defvar " + f.Name
	if f.Type.Kind() != tgparse.Invalid {
		text = f.Type.String() + " " + f.Name
	}
	if k := f.Value.Kind(); k != tgparse.Invalid && k != tgparse.Unresolved {
		text += " = " + clip(f.Value.String())
	}
	return text + ";"
}

func body(lines []string) string {
	if len(lines) == 0 {
		return ";"
	}
	return " {\n  " + strings.Join(lines, "\n  ") + "\n}"
}

func atMost(lines []string, limit int) []string {
	if len(lines) <= limit {
		return lines
	}
	return append(lines[:limit], fmt.Sprintf("// and %d more", len(lines)-limit))
}

func clip(text string) string { return diag.ClipTo(text, maxHoverValue) }

var markdownSigns = strings.NewReplacer(`\`, `\\`, "<", `\<`, "[", `\[`, "*", `\*`, "#", `\#`, "```", "\\`\\`\\`", "~~~", `\~\~\~`)

// markdown puts the doc comment first, since the code can be long. Neither can become links, images or HTML.
func markdown(code, doc string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	if doc != "" {
		doc = markdownSigns.Replace(doc) + "\n\n"
	}
	return doc + fence + "tablegen\n" + code + "\n" + fence
}

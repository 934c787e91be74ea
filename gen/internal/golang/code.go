package golang

import (
	"errors"
	"go/ast"
	"go/format"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// An expression is the user's own Go, in a cell.
type expression struct {
	tree ast.Expr
	text string // as gofmt has it, without comments, which could swallow what follows
	err  error
}

// expression returns the parsed form of text, which it works out the first time.
func (p *planner) expression(text string) *expression {
	if p.expressions[text] != nil {
		return p.expressions[text]
	}
	e, err := parseExpression(text)
	if list, isList := errors.AsType[scanner.ErrorList](err); isList {
		err = errors.New(list[0].Msg)
	}
	e.err = err
	p.expressions[text] = &e
	return &e
}

func parseExpression(text string) (expression, error) {
	files := token.NewFileSet()
	if _, err := parser.ParseExprFrom(files, "", text, parser.SkipObjectResolution); err != nil {
		return expression{}, err
	}
	// Only in a file does the parser tie each local name to its declaration.
	file, err := parser.ParseFile(files, "", "package p; var _ = "+text, 0)
	if err != nil {
		return expression{}, err
	}
	tree := file.Decls[0].(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Values[0]
	var printed strings.Builder
	err = format.Node(&printed, files, tree)
	return expression{tree: tree, text: printed.String()}, err
}

// A use is a value in the generated code, and the cell of a table that brings it there.
type use struct {
	row  *model.Row // nil for the column's default
	cell *model.Column
	// column is the one whose type the value has. It differs from cell within a struct.
	column *model.Column
	value  model.Value
}

// errorf returns an error at the value.
func (u use) errorf(code diag.Code, format string, args ...any) diag.Diagnostic {
	if u.row == nil {
		return diag.Errorf(u.cell.Field.SetAt(), code, format, args...)
	}
	return u.row.ErrorIn(u.cell, code, format, args...)
}

// structsLeadingTo returns the structs that have a column which wanted accepts, or hold such a struct.
func (p *Plan) structsLeadingTo(wanted func(*model.Column) bool) map[*model.Struct]bool {
	var queue []*model.Struct
	holders := map[*model.Struct][]*model.Struct{}
	for _, s := range p.model.Structs {
		if slices.ContainsFunc(s.Columns, wanted) {
			queue = append(queue, s)
		}
		for _, c := range s.Columns {
			if inner := c.Type.Leaf().Struct; inner != nil {
				holders[inner] = append(holders[inner], s)
			}
		}
	}
	leads := map[*model.Struct]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if s := queue[0]; !leads[s] {
			leads[s] = true
			queue = append(queue, holders[s]...)
		}
	}
	return leads
}

// eachUse calls visit for each innermost value of the columns that wanted accepts.
func (p *planner) eachUse(wanted func(*model.Column) bool, visit func(use)) {
	leads := p.structsLeadingTo(wanted)
	leadsToOne := func(c *model.Column) bool { return wanted(c) || leads[c.Type.Leaf().Struct] }
	seen := map[*model.Value]bool{} // the structs, which many cells share
	var walk func(u use)
	walk = func(u use) {
		if u.value.Kind == model.Fields && len(u.value.List) > 0 {
			if seen[&u.value.List[0]] {
				return
			}
			seen[&u.value.List[0]] = true
		}
		if u.value.Kind != model.List && u.value.Kind != model.Fields && u.value.Kind != model.Absent {
			visit(u)
		}
		for i, part := range u.value.List {
			inner := u
			inner.value = part
			if u.value.Kind == model.Fields {
				inner.column = u.value.Struct.Columns[i]
			}
			if leadsToOne(inner.column) {
				walk(inner)
			}
		}
	}
	for _, t := range p.model.Tables {
		for _, c := range t.Columns {
			if !leadsToOne(c) {
				continue
			}
			for _, row := range t.Rows {
				walk(use{row, c, c, row.Value(c)})
			}
			walk(use{nil, c, c, c.Default})
		}
	}
}

// columns returns those of all tables and structs.
func (p *Plan) columns() []*model.Column {
	var all []*model.Column
	for _, t := range p.model.Tables {
		all = append(all, t.Columns...)
	}
	for _, s := range p.model.Structs {
		all = append(all, s.Columns...)
	}
	return all
}

// A columnType is a GoType that is sound, and where it is written.
type columnType struct {
	span diag.Span
	tree ast.Expr
}

// checkCode checks the types, expressions and imports that the user wrote in Go.
func (p *planner) checkCode() {
	qualifiers := map[string]bool{}
	var types []columnType
	for _, c := range p.columns() {
		if tree := p.checkType(c); tree != nil {
			addQualifiers(qualifiers, tree)
			types = append(types, columnType{c.GoType.Span, tree})
		}
	}
	type complaint struct {
		column   *model.Column
		severity diag.Severity
	}
	wrong := map[complaint]int{}
	p.eachUse(func(c *model.Column) bool { return c.Type.Leaf().Named != "" }, func(u use) {
		if u.value.Kind != model.Expr || u.value.Text == "" {
			return
		}
		e := p.expression(u.value.Text)
		why, severity := "", diag.Error
		if e.err != nil {
			why = "it is not a Go expression: " + e.err.Error()
		} else {
			addQualifiers(qualifiers, e.tree)
			if u.column.Type.Leaf().Kind.IsNumber() {
				why, severity = whyNoNumber(u.value, e.tree)
			}
		}
		const mostShown = 20
		if key := (complaint{u.column, severity}); why != "" && wrong[key] < mostShown {
			wrong[key]++
			verb := map[diag.Severity]string{diag.Error: "cannot hold", diag.Warning: "takes as Go"}[severity]
			d := u.errorf(diag.BadValue, "column '%s' %s the value %q: %s", u.column.Name, verb, diag.Clip(u.value.Text), why)
			d.Severity = severity
			p.Add(d)
		}
	})
	if allKnown := p.chooseImports(qualifiers); allKnown {
		p.checkTypeImports(types)
	}
	p.checkImportNames()
	p.checkWidths()
}

// checkType returns the tree of a column's GoType, if it has one that is sound.
func (p *planner) checkType(c *model.Column) ast.Expr {
	leaf := c.Type.Leaf()
	if leaf.Named == "" {
		return nil
	}
	tree, errAlone := parser.ParseExpr(leaf.Named)
	_, errAsType := parser.ParseExpr("func(_ " + leaf.Named + ") {}")
	if errAlone != nil || errAsType != nil || strings.Contains(leaf.Named, "//") {
		p.Add(diag.Errorf(c.GoType.Span, diag.GoCode, "%q is not a Go type", c.GoType.Text))
		return nil
	}
	if _, known := NumberType(leaf.Named); known || leaf.Kind == model.Expr {
		return tree
	}
	// A number can also be of a type that the user declares, whose range the compiler checks.
	_, isQualified := tree.(*ast.SelectorExpr)
	isUsersType := isQualified || isExportedName(leaf.Named)
	if leaf.Kind == model.Bool && leaf.Named == "bool" || leaf.Kind != model.Bool && isUsersType {
		return tree
	}
	d := diag.Errorf(c.GoType.Span, diag.GoCode,
		"column '%s' holds numbers, and %q is neither one of Go's types for them nor an exported type", c.Name, c.GoType.Text)
	near := report.Nearest(leaf.Named, numberTypes, func(t numberType) string { return t.name })
	p.Add(report.Suggest(d, c.GoType.Text, near).WithNote(c.Span, "the column is declared here"))
	return nil
}

package golang

import (
	"errors"
	"go/ast"
	"go/format"
	"go/parser"
	"go/scanner"
	"go/token"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/gen/model"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/spell"
)

// An expression is the user's own Go, in a cell.
type expression struct {
	tree ast.Expr
	text string // as gofmt has it, without comments, which could swallow what follows
	err  error
}

func (p *planner) expression(text string) *expression {
	e := p.expressions[text]
	if e != nil {
		return e
	}
	e = &expression{}
	p.expressions[text] = e
	files := token.NewFileSet()
	if _, e.err = parser.ParseExprFrom(files, "", text, parser.SkipObjectResolution); e.err == nil {
		// Only in a file does the parser tie each local name to its declaration.
		var file *ast.File
		if file, e.err = parser.ParseFile(files, "", "package p; var _ = "+text, 0); e.err == nil {
			e.tree = file.Decls[0].(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Values[0]
		}
	}
	if list := (scanner.ErrorList{}); errors.As(e.err, &list) {
		e.err = errors.New(list[0].Msg)
	}
	if e.err == nil {
		var printed strings.Builder
		e.err = format.Node(&printed, files, e.tree)
		e.text = printed.String()
	}
	return e
}

// A use is a value in the generated code, and the cell of a table that brings it there.
type use struct {
	table *model.Table
	row   *model.Row // nil for the column's default
	cell  *model.Column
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

// eachUse calls visit for each innermost value of the columns that wanted accepts.
func (p *planner) eachUse(wanted func(*model.Column) bool, visit func(use)) {
	leads := map[*model.Struct]bool{} // the structs that hold such a column
	leadsToOne := func(c *model.Column) bool { return wanted(c) || leads[c.Type.Leaf().Struct] }
	for changed := true; changed; {
		changed = false
		for _, s := range p.model.Structs {
			if !leads[s] && slices.ContainsFunc(s.Columns, leadsToOne) {
				leads[s], changed = true, true
			}
		}
	}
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
			if inner.value = part; u.value.Kind == model.Fields {
				inner.column = u.value.Struct.Columns[i]
			}
			if leadsToOne(inner.column) {
				walk(inner)
			}
		}
	}
	for _, t := range p.model.Tables {
		clear(seen)
		for _, c := range t.Columns {
			if !leadsToOne(c) {
				continue
			}
			for _, row := range t.Rows {
				walk(use{t, row, c, c, row.Cells[c.Index].Value})
			}
			walk(use{t, nil, c, c, c.Default})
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

// checkCode checks the types, expressions and imports that the user wrote in Go.
func (p *planner) checkCode() {
	qualifiers, reads := map[string]bool{}, tableReads{}
	for _, c := range p.columns() {
		if tree := p.checkType(c); tree != nil {
			addQualifiers(qualifiers, tree)
		}
	}
	wrong := map[*model.Column]int{}
	p.eachUse(func(c *model.Column) bool { return c.Type.Leaf().Named != "" }, func(u use) {
		if u.value.Kind != model.Expr || u.value.Text == "" {
			return
		}
		e := p.expression(u.value.Text)
		why := ""
		if e.err != nil {
			why = "it is not a Go expression: " + e.err.Error()
		} else {
			addQualifiers(qualifiers, e.tree)
			reads.note(p, u, e.tree)
			if u.column.Type.Leaf().Kind == model.Float {
				why = whyNoFraction(e.tree, u.isCode())
			}
		}
		const mostShown = 20
		if why != "" && wrong[u.column] < mostShown {
			wrong[u.column]++
			p.Add(u.errorf(diag.BadValue, "column '%s' cannot hold the value %q: %s", u.column.Name, diag.Clip(u.value.Text), why))
		}
	})
	reads.reportCycles(p)
	p.chooseImports(qualifiers)
	p.checkWidths()
}

// checkType returns the tree of a column's GoType, if it has one that is sound.
func (p *planner) checkType(c *model.Column) ast.Expr {
	leaf := c.Type.Leaf()
	if leaf.Named == "" {
		return nil
	}
	tree, alone := parser.ParseExpr(leaf.Named)
	if _, asType := parser.ParseExpr("func(_ " + leaf.Named + ") {}"); alone != nil || asType != nil || strings.Contains(leaf.Named, "//") {
		p.Add(diag.Errorf(c.GoType.Span, diag.GoCode, "%q is not a Go type", c.GoType.Text))
		return nil
	}
	if _, known := NumberType(leaf.Named); known || leaf.Kind == model.Expr {
		return tree
	}
	// A number can also be of a type that the user declares, whose range the compiler checks.
	_, qualified := tree.(*ast.SelectorExpr)
	if leaf.Kind == model.Bool && leaf.Named == "bool" || leaf.Kind != model.Bool && (qualified || isExportedName(leaf.Named)) {
		return tree
	}
	near := spell.Nearest(leaf.Named, func(yield func(string) bool) {
		for _, t := range numberTypes {
			if !yield(t.name) {
				return
			}
		}
	})
	p.Add(model.Suggest(diag.Errorf(c.GoType.Span, diag.GoCode, "column '%s' holds numbers, and %q is not a type of numbers", c.Name, c.GoType.Text), c.GoType.Text, near).
		WithNote(c.Span, "the column is declared here"))
	return nil
}

// isCode reports whether the value may have been written between [{ and }].
func (u use) isCode() bool {
	field := u.cell.Field.Value
	if u.row != nil {
		field = u.row.Record.Value(u.cell.Name)
	}
	return field.IsCode() || u.column != u.cell || field.Kind() == tgparse.List && field.Index(0).IsCode()
}

// whyNoFraction says why an expression does not give the fraction that its author
// meant, or returns "". Text that is only words is taken for Go just if it is code.
func whyNoFraction(tree ast.Expr, isCode bool) (why string) {
	onlyWords := !isCode
	ast.Inspect(tree, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr, *ast.CallExpr:
			onlyWords = false
		case *ast.BasicLit:
			onlyWords = onlyWords && n.Kind == token.STRING
		case *ast.BinaryExpr:
			if n.Op == token.QUO && isInteger(n.X) && isInteger(n.Y) && !divides(n.Y, n.X) {
				why = "want a number; Go would divide these as integers"
			}
		}
		return true
	})
	if onlyWords {
		return "want a number, or a Go expression between [{ and }]"
	}
	return why
}

// isInteger reports whether e is made of integer literals alone.
func isInteger(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return e.Kind == token.INT
	case *ast.UnaryExpr:
		return isInteger(e.X)
	case *ast.BinaryExpr:
		return isInteger(e.X) && isInteger(e.Y)
	}
	return false
}

// divides reports whether two expressions are literals, of which the first divides the second.
func divides(divisor, dividend ast.Expr) bool {
	value := func(e ast.Expr) (n int64) {
		if lit, ok := e.(*ast.BasicLit); ok {
			n, _ = strconv.ParseInt(lit.Value, 0, 64)
		}
		return n
	}
	return value(divisor) != 0 && value(dividend) != 0 && value(dividend)%value(divisor) == 0
}

// checkWidths warns of each int that would not compile where an int has 32 bits.
func (p *planner) checkWidths() {
	const problem = "%s holds %s, so the code will not compile where an %s has 32 bits"
	isWide := func(v model.Value) bool {
		return v.Kind == model.Int && v.Int != int64(int32(v.Int)) || v.Kind == model.Uint && uint64(v.Int) > math.MaxUint32
	}
	warned := map[*model.Column]bool{}
	p.eachUse(func(c *model.Column) bool {
		leaf := c.Type.Leaf()
		_, known := NumberType(leaf.Named)
		return leaf.Kind.IsNumber() && leaf.Bits == 0 && (known || leaf.Named == "")
	}, func(u use) {
		if isWide(u.value) && !warned[u.column] {
			warned[u.column] = true
			d := u.errorf(diag.WideInt, problem, "column '"+u.column.Name+"'", u.value, u.column.Type.Leaf())
			d.Severity = diag.Warning
			p.Add(model.WithHint(d, `widen it with: def : %s { let GoType = "%s"; }`, u.column.OptionClass(), model.Type{Kind: u.value.Kind, Bits: 64}))
		}
	})
	for _, e := range p.model.Enums {
		if i := slices.IndexFunc(e.Members, func(m *model.Member) bool { return isWide(e.ValueOf(m)) }); i >= 0 && e.Base.Bits == 0 {
			p.Add(model.WithHint(model.Warningf(e.Members[i].Record.Span(), diag.WideInt, problem, "enum '"+e.Name+"'", e.ValueOf(e.Members[i]), e.Base),
				`widen it with: let UnderlyingType = "int64_t";`))
		}
	}
}

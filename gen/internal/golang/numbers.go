package golang

import (
	"go/ast"
	"go/token"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// isCode reports whether the value may have been written between [{ and }].
func (u use) isCode() bool {
	field := u.cell.Field.Value
	if u.row != nil {
		field = u.row.Record.Value(u.cell.Name)
	}
	return field.IsCode() || u.column != u.cell || field.Kind() == tgparse.List && field.Index(0).IsCode()
}

// whyNoNumber says why an expression in a column of numbers is unlikely to be
// what its author meant, or returns "". Only where a fraction is wanted is that
// an error, and not even there for what may be a constant of the user's.
func (u use) whyNoNumber(tree ast.Expr) (why string, severity diag.Severity) {
	kind := u.column.Type.Leaf().Kind
	if !kind.IsNumber() {
		return "", 0
	}
	if id, isName := tree.(*ast.Ident); kind != model.Float || isName && id.IsExported() {
		severity = diag.Warning
	}
	var hasNumber, hasName, isGo, subtracts bool
	ast.Inspect(tree, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr, *ast.CallExpr:
			isGo = true
		case *ast.Ident:
			hasName = true
		case *ast.BasicLit:
			hasNumber = hasNumber || n.Kind != token.STRING
		case *ast.BinaryExpr:
			subtracts = subtracts || n.Op == token.SUB
			if n.Op == token.QUO && isInteger(n.X) && isInteger(n.Y) && !divides(n.Y, n.X) {
				why = "want a number; Go would divide these as integers"
			}
		}
		return true
	})
	// Words alone, or a range or a date, are Go only if they are written as code.
	if !isGo && (!hasNumber || subtracts && !hasName) && !u.isCode() {
		why = "want a number, or a Go expression between [{ and }]"
	}
	return why, severity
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
			p.Add(report.WithHint(d, `widen it with: def : %s { let GoType = "%s"; }`, u.column.OptionClass(), model.Type{Kind: u.value.Kind, Bits: 64}))
		}
	})
	for _, e := range p.model.Enums {
		if i := slices.IndexFunc(e.Members, func(m *model.Member) bool { return isWide(e.ValueOf(m)) }); i >= 0 && e.Base.Bits == 0 {
			p.Add(report.WithHint(report.Warningf(e.Members[i].Record.Span(), diag.WideInt, problem, "enum '"+e.Name+"'", e.ValueOf(e.Members[i]), e.Base),
				`widen it with: let UnderlyingType = "int64_t";`))
		}
	}
}

// checkDurationName reports a time.Duration whose name gives it another unit, which staticcheck refuses too.
func (p *planner) checkDurationName(c *model.Column) {
	units := []string{"Sec", "Secs", "Seconds", "Msec", "Msecs", "Milli", "Millis", "Milliseconds", "Usec", "Usecs", "Microseconds", "MS", "Ms"}
	if c.Type.Named != duration || !slices.ContainsFunc(units, func(unit string) bool { return strings.HasSuffix(p.fields[c], unit) }) {
		return
	}
	d := diag.Errorf(c.Span, diag.GoName, "the name %s has a unit, but a number in a time.Duration counts nanoseconds", p.fields[c])
	if c.Type.Declared.Kind() == tgparse.String { // its cells can give their own units
		d.Severity = diag.Warning
	}
	p.Add(withGoNameHint(d, c))
}

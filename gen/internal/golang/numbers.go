package golang

import (
	"go/ast"
	"go/constant"
	"go/token"
	"math"
	"slices"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// In a column of numbers, text that is no number is taken as Go. People also write
// ranges, powers, fractions and words there, which Go would read as something else.

// whyNoNumber says why such text cannot be taken as Go, or should not be without a warning. It returns "" if it can.
func whyNoNumber(v model.Value, tree ast.Expr) (why string, severity diag.Severity) {
	const want = "want a number, or a Go expression between [{ and }]"
	var hasNumber, hasName, hasCall, joinsLiterals, losesRemainder bool
	ast.Inspect(tree, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr, *ast.CallExpr:
			hasCall = true
		case *ast.Ident:
			hasName = true
		case *ast.BasicLit:
			hasNumber = hasNumber || n.Kind != token.STRING
		case *ast.BinaryExpr:
			isRangeOrPower := n.Op == token.SUB || n.Op == token.XOR
			joinsLiterals = joinsLiterals || isRangeOrPower && isLiteral(n.X) && isLiteral(n.Y)
			losesRemainder = losesRemainder || n.Op == token.QUO && hasRemainder(n.X, n.Y)
		}
		return true
	})
	switch {
	case v.IsCode:
		return "", 0
	case losesRemainder:
		return "Go would divide these as integers; " + want, diag.Error
	case joinsLiterals && !hasName:
		return "Go has no ranges and no powers; " + want, diag.Error
	case !hasNumber && !hasCall:
		return want, diag.Warning
	}
	return "", 0
}

// isLiteral reports whether e is a number as it is written, with its sign if it has one.
func isLiteral(e ast.Expr) bool {
	e = ast.Unparen(e)
	if signed, ok := e.(*ast.UnaryExpr); ok {
		e = signed.X
	}
	_, ok := e.(*ast.BasicLit)
	return ok
}

// hasRemainder reports whether both are made of integer literals, and the one does not divide by the other.
func hasRemainder(dividend, divisor ast.Expr) bool {
	x, y := integerValue(dividend), integerValue(divisor)
	if x.Kind() != constant.Int || y.Kind() != constant.Int {
		return false
	}
	return constant.Sign(y) == 0 || constant.Sign(constant.BinaryOp(x, token.REM, y)) != 0
}

// integerValue works out sums and products of integer literals. Anything else is unknown.
func integerValue(e ast.Expr) constant.Value {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		if e.Kind == token.INT {
			return constant.MakeFromLiteral(e.Value, e.Kind, 0)
		}
	case *ast.UnaryExpr:
		if e.Op == token.ADD || e.Op == token.SUB {
			return constant.UnaryOp(e.Op, integerValue(e.X), 0)
		}
	case *ast.BinaryExpr:
		if e.Op == token.ADD || e.Op == token.SUB || e.Op == token.MUL {
			return constant.BinaryOp(integerValue(e.X), e.Op, integerValue(e.Y))
		}
	}
	return constant.MakeUnknown()
}

// checkWidths warns of each int that would not compile where an int has 32 bits.
func (p *planner) checkWidths() {
	const problem = "%s holds %s, so the code will not compile where an %s has 32 bits"
	isWide := func(v model.Value) bool {
		return v.Kind == model.Int && v.Int != int64(int32(v.Int)) || v.Kind == model.Uint && uint64(v.Int) > math.MaxUint32
	}
	hasMachineSize := func(c *model.Column) bool {
		leaf := c.Type.Leaf()
		_, known := NumberType(leaf.Named)
		return leaf.Kind.IsNumber() && leaf.Bits == 0 && (known || leaf.Named == "")
	}
	warned := map[*model.Column]bool{}
	p.eachUse(hasMachineSize, func(u use) {
		if !isWide(u.value) || warned[u.column] {
			return
		}
		warned[u.column] = true
		d := u.errorf(diag.WideInt, problem, "column '"+u.column.Name+"'", u.value, u.column.Type.Leaf())
		d.Severity = diag.Warning
		wider := model.Type{Kind: u.value.Kind, Bits: 64}
		p.Add(report.WithHint(d, `widen it with: def : %s { let GoType = "%s"; }`, u.column.OptionClass(), wider))
	})
	for _, e := range p.model.Enums {
		i := slices.IndexFunc(e.Members, func(m *model.Member) bool { return isWide(e.ValueOf(m)) })
		if i < 0 || e.Base.Bits != 0 {
			continue
		}
		m := e.Members[i]
		d := report.Warningf(m.Record.Span(), diag.WideInt, problem, "enum '"+e.Name+"'", e.ValueOf(m), e.Base)
		p.Add(report.WithHint(d, `widen it with: let UnderlyingType = "int64_t";`))
	}
}

package golang

import (
	"go/ast"
	"slices"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// The rows of a table are one variable, and Go refuses a variable whose value
// refers to a function that reads it, even if that is never called at start-up.

// tableReads holds, for each table, the first cell that reads each table.
type tableReads struct {
	from map[*model.Table]map[*model.Table]use
	// owners has the table of each name at package level, and methods the names of each table's methods.
	owners  map[string]owned
	methods map[*model.Table][]string
}

type owned struct {
	name
	table *model.Table
}

func (r *tableReads) index(p *planner) {
	r.from, r.owners, r.methods = map[*model.Table]map[*model.Table]use{}, map[string]owned{}, map[*model.Table][]string{}
	tables := map[string]*model.Table{}
	for _, t := range p.model.Tables {
		tables[t.Name], r.from[t] = t, map[*model.Table]use{}
		for _, n := range kindMethods(t) {
			r.methods[t] = append(r.methods[t], n.goName)
		}
	}
	for _, n := range p.names {
		if t := tables[n.owner]; t != nil && n.in == "" {
			r.owners[n.goName] = owned{n, t}
		} else if t != nil {
			r.methods[t] = append(r.methods[t], n.goName)
		}
	}
}

// note records the tables that an expression reads: through one of their
// functions, or through a method of a constant, a conversion or a parameter.
func (r *tableReads) note(p *planner, u use, tree ast.Expr) {
	if r.from == nil {
		r.index(p)
	}
	add := func(t *model.Table) {
		if _, ok := r.from[u.table][t]; !ok {
			r.from[u.table][t] = u
		}
	}
	rowsOf := map[string]*model.Table{} // by the name of a parameter
	tableOf := func(e ast.Expr) *model.Table {
		if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
			e = call.Fun
		}
		id, ok := ast.Unparen(e).(*ast.Ident)
		if !ok {
			return nil
		}
		if o, ok := r.owners[id.Name]; ok && slices.Contains([]string{o.goName, o.signature}, p.tables[o.table].api["Kind"]) {
			return o.table
		}
		return rowsOf[id.Name]
	}
	var visit func(n ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Field:
			for _, id := range n.Names {
				rowsOf[id.Name] = tableOf(n.Type)
			}
		case *ast.KeyValueExpr: // a key is most likely the name of a field
			ast.Inspect(n.Value, visit)
			return false
		case *ast.SelectorExpr:
			if t := tableOf(n.X); t != nil && slices.Contains(r.methods[t], n.Sel.Name) {
				add(t)
			}
			ast.Inspect(n.X, visit)
			return false
		case *ast.Ident:
			if o := r.owners[n.Name]; o.readsRows {
				add(o.table)
			}
		}
		return true
	}
	ast.Inspect(tree, visit)
}

// reportCycles reports each cell through which a table would come to read itself.
func (r *tableReads) reportCycles(p *planner) {
	for _, t := range p.model.Tables {
		for _, read := range p.model.Tables {
			if u, ok := r.from[t][read]; ok && r.reaches(read, t, map[*model.Table]bool{}) {
				d := u.errorf(diag.GoCode, "this value reads table '%s', so table '%s' would depend on itself, which Go refuses", read.Name, t.Name)
				p.Add(report.WithHint(d, "pass it what it needs as an argument, or write it as a function beside the table"))
			}
		}
	}
}

func (r *tableReads) reaches(from, to *model.Table, seen map[*model.Table]bool) bool {
	seen[from] = true
	for next := range r.from[from] {
		if !seen[next] && r.reaches(next, to, seen) {
			return true
		}
	}
	return from == to
}

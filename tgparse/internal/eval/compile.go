package eval

import (
	"iter"
	"slices"

	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/slab"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// A compiler turns statements into classes, multiclasses and things to run.
type compiler struct {
	p *Program
	m *machine // folds constants, and holds the problems
	x expander

	file  *diag.File
	base  int32
	bases map[*diag.File]int32

	scopes     int
	bound      []*binding
	locals     int // variables of !foreach and its like in scope
	record     *recordBuilder
	builder    recordBuilder // the storage of record, for a def
	lastDef    defStmt       // the storage of a def statement at the top level
	pasting    bool          // an operand to the right of # is being compiled, in a value
	setting    string        // the field whose value is being compiled, if one is
	folding    expr          // the one being folded
	globals    []*binding
	multiclass *multiclass
	frame      *frameScope
	enclosure  *enclosure   // the innermost foreach or if
	out        *[]statement // where statements go; nil at the top level, where they run at once
	lets       []*let
	patches    openPatches

	empty       *shape
	records     int32 // how many classes and defs have been compiled
	suggestions int
	spellings   map[string]int32
	operators   map[string]*operator

	exprs         slab.Stack[expr]
	parents       slab.Stack[inheritance] // pending are those of the record being compiled
	steps         slab.Stack[step]        // the same
	symbols       slab.Slab[symbol]
	spareBindings []*binding
	fields        slab.Slab[Field]
	definitions   slab.Slab[definition]
	defStmts      slab.Slab[defStmt]
}

func newCompiler(p *Program) *compiler {
	m := p.newMachine(inOrder)
	return &compiler{
		p: p, m: m,
		x:         expander{m: m, p: p, visible: -1},
		bases:     map[*diag.File]int32{},
		empty:     &shape{typ: anyRecord},
		spellings: map[string]int32{},
		operators: operatorsByName(),
	}
}

func (c *compiler) text(n *syntax.Node) string { return c.file.Text[n.Start:n.End] }
func (c *compiler) pos(n *syntax.Node) pos     { return pos{c.base + n.Start, c.base + n.End} }

// inOwnFile reports whether the statement at hand is outside the libraries. The few defs that are built in count too.
func (c *compiler) inOwnFile() bool { return !c.file.Library || c.file.BuiltIn }

func (c *compiler) enter(file *diag.File) {
	if file == c.file {
		return
	}
	base, ok := c.bases[file]
	if !ok {
		base = c.p.numberFile(file)
		c.bases[file] = base
	}
	c.file, c.base = file, base
}

// maxSuggestions bounds the searches for a near name, each of which reads all names.
const maxSuggestions = 50

func (c *compiler) nearest(name string, candidates iter.Seq[string]) string {
	c.suggestions++
	if c.suggestions > maxSuggestions {
		return ""
	}
	return spell.Nearest(name, candidates)
}

func (c *compiler) keyword(s *syntax.Stmt) pos {
	start := c.base + s.Start
	return pos{start, min(start+int32(len(s.Keyword.String())), c.base+s.End)}
}

func (c *compiler) emit(s statement) {
	if c.out != nil {
		*c.out = append(*c.out, s)
	} else {
		s.run(&c.x, nil)
	}
}

func (c *compiler) topLevel(s *syntax.Stmt) {
	c.statement(s)
	c.m.limitErrors()
}

func (c *compiler) statements(list []*syntax.Stmt) {
	file := c.file
	for _, s := range list {
		c.topLevel(s)
	}
	c.enter(file)
}

// collect compiles statements into a body, in a scope of their own.
func (c *compiler) collect(list []*syntax.Stmt, body *[]statement) {
	out, scope := c.out, c.openScope()
	c.out = body
	c.statements(list)
	c.out = out
	c.closeScope(scope)
}

func (c *compiler) statement(s *syntax.Stmt) {
	c.enter(s.File)
	c.m.at = c.keyword(s)
	if c.out == nil {
		c.m.statement = c.m.at
	}
	c.m.Spend(1)
	if s.Broken || hasBadParams(s) || !c.allowed(s) {
		c.lose(s)
		return
	}
	switch s.Keyword {
	case syntax.TokClass:
		c.classStmt(s)
	case syntax.TokDef:
		c.defStmt(s)
	case syntax.TokMulticlass:
		c.multiclassStmt(s)
	case syntax.TokDefm:
		c.defmStmt(s)
	case syntax.TokLet:
		c.letStmt(s)
	case syntax.TokForeach:
		c.foreachStmt(s)
	case syntax.TokIf:
		c.ifStmt(s)
	case syntax.TokDefset:
		c.defsetStmt(s)
	case syntax.TokDeftype:
		c.deftypeStmt(s)
	case syntax.TokDefvar:
		c.defvarStmt(s)
	case syntax.TokAssert, syntax.TokDump:
		c.emit(c.assertion(s.Condition(), s.Message()))
	case syntax.TokInclude:
		c.statements(s.Body)
	}
}

func hasBadParams(s *syntax.Stmt) bool {
	params := s.Params()
	return len(params) == 1 && params[0].Kind == syntax.Bad
}

func (c *compiler) allowed(s *syntax.Stmt) bool {
	where := ""
	switch k := s.Keyword; {
	case k != syntax.TokClass && k != syntax.TokMulticlass && k != syntax.TokDefset && k != syntax.TokDeftype:
	case c.multiclass != nil:
		where = "a multiclass"
	case c.enclosure != nil && (k == syntax.TokClass || k == syntax.TokMulticlass):
		where = "a foreach or an if"
	}
	if where != "" {
		c.m.fail(c.keyword(s), diag.MisplacedStatement, "a %s cannot be inside %s", s.Keyword, where)
	}
	return where == ""
}

// lose stands in for a statement that cannot be compiled.
func (c *compiler) lose(s *syntax.Stmt) {
	c.emit(lostStmt{})
	c.loseNames(s)
}

// loseNames notes the names that s would have defined.
func (c *compiler) loseNames(s *syntax.Stmt) {
	lose := func(name *syntax.Node) {
		if name.Kind == syntax.Paste {
			name = &name.Elems()[0]
		}
		switch text := s.File.Text[name.Start:name.End]; {
		case name.Kind == syntax.Bad, s.Keyword == syntax.TokDefset, s.Keyword == syntax.TokInclude:
			c.p.lost.add("")
		case name.Kind == syntax.Ident:
			c.p.lost.add(text)
		case name.Kind == syntax.String:
			c.p.lost.add(syntax.StringValue(text))
		}
	}
	if s.Keyword != syntax.TokForeach && s.Keyword != syntax.TokLet {
		lose(&s.Name)
	}
	for _, name := range s.Skipped() {
		lose(&name)
	}
	for _, inner := range slices.Concat(s.Body, s.Else) {
		c.loseNames(inner)
	}
}

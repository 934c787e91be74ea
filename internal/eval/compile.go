package eval

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/tblgo/tblgo/internal/slab"
	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// A compiler turns statements into classes, multiclasses and things to run.
type compiler struct {
	p     *Program
	m     *machine // folds constants, and holds the problems
	x     expander
	index bool

	file  *diag.File
	base  int32
	bases map[*diag.File]int32

	scopes     int
	bound      []*binding
	locals     int // variables of !foreach and its like in scope
	record     *recordBuilder
	builder    recordBuilder // the storage of record, for a def
	pasting    bool          // an operand to the right of # is being compiled, in a value
	folding    expr          // the one being folded
	globals    []*binding
	multiclass *multiclass
	frame      *frameScope
	guard      *guard       // the innermost foreach or if
	out        *[]statement // where statements go; nil at the top level, where they run at once
	lets       []*let

	empty       *shape
	records     int32 // how many classes and defs have been compiled
	suggestions int
	spellings   map[string]int64
	unsetBits   []Value

	exprs    slab.Stack[expr]
	steps    slab.Stack[step]
	symbols  slab.Slab[symbol]
	bindings slab.Slab[binding]
	fields   slab.Slab[Field]
	defs     slab.Slab[defStmt]
}

func newCompiler(p *Program, index bool) *compiler {
	m := p.newMachine(inOrder)
	return &compiler{
		p: p, m: m, index: index,
		x:         expander{m: m, p: p, visible: -1},
		bases:     map[*diag.File]int32{},
		empty:     &shape{typ: anyRecord},
		spellings: map[string]int64{},
	}
}

func (c *compiler) text(n *syntax.Node) string { return c.file.Text[n.Start:n.End] }
func (c *compiler) pos(n *syntax.Node) pos     { return pos{c.base + n.Start, c.base + n.End} }

// head returns the name of an Instance or Operator node.
func head(n *syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: syntax.Ident, Start: n.Start, End: n.Split}
}

func (c *compiler) enter(file *diag.File) {
	if file == c.file {
		return
	}
	base, ok := c.bases[file]
	if !ok {
		base = c.p.place(file)
		c.bases[file] = base
	}
	c.file, c.base = file, base
}

// maxSuggestions bounds the searches for a near name, each of which reads all names.
const maxSuggestions = 50

func (c *compiler) nearest(name string, candidates iter.Seq[string]) string {
	if c.suggestions++; c.suggestions > maxSuggestions {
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
	if c.out == nil {
		c.m.statement = c.keyword(s)
	}
	c.m.spend(c.keyword(s), 1)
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
		c.emit(c.check(s.Args))
	case syntax.TokInclude:
		c.statements(s.Body)
	}
}

func hasBadParams(s *syntax.Stmt) bool {
	return (s.Keyword == syntax.TokClass || s.Keyword == syntax.TokMulticlass) && len(s.Args) == 1 && s.Args[0].Kind == syntax.Bad
}

func (c *compiler) allowed(s *syntax.Stmt) bool {
	where := ""
	switch k := s.Keyword; {
	case k != syntax.TokClass && k != syntax.TokMulticlass && k != syntax.TokDefset && k != syntax.TokDeftype:
	case c.multiclass != nil:
		where = "a multiclass"
	case c.guard != nil && (k == syntax.TokClass || k == syntax.TokMulticlass):
		where = "a foreach or an if"
	}
	if where != "" {
		c.m.fail(c.keyword(s), "misplaced-statement", "a %s cannot be inside %s", s.Keyword, where)
	}
	return where == ""
}

// lose notes the names that a statement which cannot be compiled would have defined.
func (c *compiler) lose(s *syntax.Stmt) {
	c.emit(lostStmt{})
	if s.Keyword == syntax.TokBad && (s.Start == s.End || c.file.Text[s.Start] == '"') { // a whole file, or its end
		c.p.lost.add("")
		return
	}
	words := strings.FieldsFunc(c.file.Text[s.Start:s.End], func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	for i := 1; i < len(words); i++ {
		switch words[i-1] {
		case "def", "defm", "class", "multiclass", "defvar", "deftype":
			c.p.lost.add(words[i])
		case "defset", "include":
			c.p.lost.add("")
		}
	}
	if s.Keyword == syntax.TokBad && s.Name.Kind == syntax.Ident {
		c.p.lost.add(c.text(&s.Name))
	}
}

func (c *compiler) check(args []syntax.Node) check {
	message := c.value(&args[len(args)-1], nil)
	if len(args) == 2 {
		return check{cond: c.exprs.New(c.value(&args[0], nil)), message: c.exprs.New(message)}
	}
	if message.isConst() && message.val.kind() == Def {
		message = c.operation(opRepr, message.pos, stringType, message)
	}
	return check{message: c.exprs.New(message)}
}

func (c *compiler) letStmt(s *syntax.Stmt) {
	outer := len(c.lets)
	for i := range s.Args {
		c.lets = append(slices.Clip(c.lets), c.outerLet(&s.Args[i]))
	}
	if s.Braced {
		defer c.closeScope(c.openScope())
	}
	c.statements(s.Body)
	c.lets = c.lets[:outer]
}

func (c *compiler) foreachStmt(s *syntax.Stmt) {
	items := c.loopItems(&s.Args[0])
	sym, at := c.symbolOf(&s.Name), c.pos(&s.Name)
	loop := &loopStmt{items: c.exprs.New(items), pos: at}
	loop.scope = &frameScope{depth: 1, vars: []*expr{nil}, loopVar: sym, loop: loop}
	frame, outer, scope := c.frame, c.guard, c.openScope()
	if frame != nil {
		loop.scope.depth += frame.depth
	}
	c.frame, c.guard = loop.scope, &guard{loop.items, loop.scope, outer}
	elem := failedType
	if !items.failed() {
		elem = items.typ.Elem
	}
	c.bind(sym, at, outerVar, c.frameRef(0, elem, spreads))
	c.collect(s.Body, &loop.body)
	c.closeScope(scope)
	c.frame, c.guard = frame, outer
	c.emit(loop)
}

// frameRef returns a use of variable i of the innermost frame.
func (c *compiler) frameRef(i int, t *Type, flags uint8) expr {
	if t == failedType {
		return failedAt(pos{})
	}
	return expr{op: opFrame, flags: varies | flags, index: int32(i), typ: t, val: intValue(int64(c.frame.depth))}
}

// loopItems compiles what a foreach runs over to a list.
func (c *compiler) loopItems(n *syntax.Node) expr {
	pieces := []syntax.Node{*n}
	switch n.Kind {
	case syntax.Ranges:
		pieces = n.Args
	case syntax.Range:
	default:
		e := c.value(n, nil)
		if e.failed() || e.typ.is(List) {
			return e
		}
		if !e.isConst() || e.typ != intType || e.val.n < 0 {
			return c.mismatch(&e, "a list or a range")
		}
		return c.operation(opList, e.pos, c.p.types.listOf(intType), e)
	}
	mark := c.m.mark()
	defer c.m.release(mark)
	indexes, ok := c.constantRanges(pieces)
	if !ok {
		return failedAt(c.pos(n))
	}
	t := c.p.types.listOf(intType)
	return constant(c.pos(n), t, c.m.keep(c.m.list(c.pos(n), t, indexes)))
}

func (c *compiler) ifStmt(s *syntax.Stmt) {
	stmt := &ifStmt{cond: c.exprs.New(c.value(&s.Args[0], nil))}
	outer := c.guard
	c.guard = &guard{stmt.cond, nil, outer}
	c.collect(s.Body, &stmt.then)
	c.collect(s.Else, &stmt.els)
	c.guard = outer
	c.emit(stmt)
}

func (c *compiler) defsetStmt(s *syntax.Stmt) {
	t, sym := c.typ(&s.Args[0]), c.symbolOf(&s.Name)
	set := &defset{pos: c.pos(&s.Name), elem: failedType}
	if t.Kind == List {
		set.elem = t.Elem
	} else if t != failedType {
		c.m.fail(c.pos(&s.Args[0]), "type-mismatch", "a defset must be a list, but its type is %s", t)
	}
	unique := c.checkGlobal(sym, set.pos)
	c.x.defsets = append(c.x.defsets, set)
	c.statements(s.Body)
	c.x.defsets = c.x.defsets[:len(c.x.defsets)-1]
	e := failedAt(set.pos)
	if set.elem != failedType {
		list := c.m.list(set.pos, t, set.members)
		list.tag &^= scratch
		e = constant(set.pos, t, list)
	}
	if scopes := c.scopes; unique { // it is global wherever it stands
		c.scopes = 0
		c.bind(sym, set.pos, outerVar, e)
		c.scopes = scopes
	}
}

// checkGlobal reports whether the name is free for a new global variable.
func (c *compiler) checkGlobal(sym *symbol, at pos) bool {
	var first pos
	switch r := c.p.Def(sym.name); {
	case sym.global != nil:
		first = sym.global.pos
	case r != nil && r.def != nil:
		first = r.def.pos
	default:
		return true
	}
	c.redefined(at, first, "'"+sym.name+"'")
	return false
}

func (c *compiler) redefined(at, first pos, what string) {
	c.m.fail(at, "duplicate-name", "%s is already defined", what).add(first, "the first definition is here")
}

func (c *compiler) deftypeStmt(s *syntax.Stmt) {
	sym, at, t := c.symbolOf(&s.Name), c.pos(&s.Name), c.typ(&s.Args[0])
	switch {
	case sym.alias != nil:
		c.redefined(at, sym.alias.pos, "type '"+sym.name+"'")
	case sym.class != nil:
		c.redefined(at, sym.class.pos, "type '"+sym.name+"'")
	default:
		if t.Kind == Def {
			c.m.fail(c.pos(&s.Args[0]), "type-mismatch", "deftype cannot give the class '%s' another name", t)
		}
		sym.alias = &typeAlias{t, at}
		c.refer(at, at, Reference{Kind: TypeSymbol, Name: sym.name, Type: t})
	}
}

// checkVariable reports whether the name is free for a defvar in this scope.
func (c *compiler) checkVariable(sym *symbol, at pos) bool {
	if c.scopes == 0 {
		return c.checkGlobal(sym, at)
	}
	if b := sym.binding; b != nil && b.scope == c.scopes {
		c.redefined(at, b.pos, "'"+sym.name+"'")
		return false
	}
	return true
}

func (c *compiler) defvarStmt(s *syntax.Stmt) {
	sym, at, e := c.symbolOf(&s.Name), c.pos(&s.Name), c.value(&s.Args[0], nil)
	if !c.checkVariable(sym, at) {
		return
	}
	if !e.isConst() && c.frame != nil {
		c.frame.vars = append(c.frame.vars, c.exprs.New(e))
		e = c.frameRef(len(c.frame.vars)-1, e.typ, e.flags)
	}
	c.bind(sym, at, outerVar, e)
}

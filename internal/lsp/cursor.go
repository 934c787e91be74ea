package lsp

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// A cursor is what the syntax around a place says about the name that is being typed there.
type cursor struct {
	prefix  string // what has been typed of it
	expects expectation
	mode    syntax.LetMode // of the let whose field it is
	owner   string         // after a dot, the name before that
	inBody  bool           // of a def or class
	parents []string       // of that def or class
	locals  []local        // the arguments, variables and fields that are written before it, outermost first
}

type local struct {
	name, typeName string
	isField        bool
}

type expectation uint8

const (
	expectsNothing expectation = iota // a comment, a string, or a name that is being declared
	expectsStatement
	expectsItem // of a record's body
	expectsType
	expectsClass
	expectsMulticlass
	expectsField  // after let
	expectsMember // after a dot
	expectsValue
	expectsOperator
)

// A cursorFinder goes down the tree to the cursor, and notes what it passes.
type cursorFinder struct {
	cursor
	text   string
	offset int32
}

func readCursor(file *diag.File, defines []string, offset int32) cursor {
	at, ok := syntax.CursorAt(file, defines, offset)
	if !ok {
		return cursor{}
	}
	f := cursorFinder{cursor{prefix: at.Word}, at.Stmt.File.Text, at.Offset}
	f.expects = f.inStatement(at.Stmt)
	if strings.HasPrefix(f.prefix, "!") {
		f.expects = expectsOperator
	}
	return f.cursor
}

func (f *cursorFinder) holds(n *syntax.Node) bool {
	return n != nil && n.Start <= f.offset && f.offset < n.End
}

func (f *cursorFinder) textOf(n syntax.Node) string { return f.text[n.Start:n.End] }

func (f *cursorFinder) declare(name syntax.Node, typ *syntax.Node, isField bool) {
	l := local{name: f.textOf(name), isField: isField}
	if typ != nil {
		l.typeName = f.textOf(*typ)
	}
	f.locals = append(f.locals, l)
}

func (f *cursorFinder) inStatement(s *syntax.Stmt) expectation {
	switch {
	case s.Start == f.offset:
		return expectsStatement
	case s.Name.Start == f.offset:
		return expectsNothing
	case f.holds(s.Type()):
		return expectsType
	}
	if expects, found := f.amongDeclarations(s.Params()); found {
		return expects
	}
	for _, parent := range s.Parents {
		if parent.Start == f.offset && (s.Keyword == syntax.TokDefm || s.Keyword == syntax.TokMulticlass) {
			return expectsMulticlass
		} else if parent.Start == f.offset {
			return expectsClass
		}
	}
	f.inBody = len(s.Items) > 0 && s.Items[0].Start <= f.offset
	if f.inBody {
		for _, parent := range s.Parents {
			f.parents = append(f.parents, f.textOf(parent.Name()))
		}
		if expects, found := f.amongDeclarations(s.Items); found {
			return expects
		}
	}
	for n := range s.Nodes() {
		if f.holds(n) {
			return f.inNode(n)
		}
	}
	if s.Keyword == syntax.TokForeach {
		f.declare(s.Name, nil, false)
	}
	if len(s.Else) > 0 {
		return f.inBlock(s.Else)
	}
	return f.inBlock(s.Body)
}

// inBlock looks in the last statement of a block, since the text is cut off at the cursor.
func (f *cursorFinder) inBlock(block []*syntax.Stmt) expectation {
	for _, s := range block {
		if f.offset < s.End {
			return f.inStatement(s)
		} else if s.Keyword == syntax.TokDefvar {
			f.declare(s.Name, nil, false)
		}
	}
	return expectsValue // a mistake before the cursor took the statement's parts
}

// amongDeclarations looks in a list of parameters or in a record's body.
func (f *cursorFinder) amongDeclarations(list []syntax.Node) (_ expectation, found bool) {
	for _, n := range list {
		switch {
		case n.Start == f.offset && f.inBody:
			return expectsItem, true
		case f.holds(&n):
			return f.inNode(&n), true
		case slices.Contains([]syntax.NodeKind{syntax.Decl, syntax.FieldDecl, syntax.Defvar}, n.Kind):
			f.declare(n.Name(), n.Type(), f.inBody && n.Kind != syntax.Defvar)
		}
	}
	return expectsNothing, false
}

// inNode looks in a node that holds the cursor.
func (f *cursorFinder) inNode(n *syntax.Node) expectation {
	switch name := n.Name(); {
	case f.holds(n.Type()) && n.Type().Kind != syntax.Bad:
		return expectsType
	case !f.holds(&name):
	case n.Kind == syntax.Let:
		f.mode = n.Mode
		return expectsField
	case n.Kind == syntax.Select:
		f.owner = f.textOf(n.Base().Name())
		if n.Base().Kind == syntax.Ident {
			f.owner = f.textOf(*n.Base())
		}
		return expectsMember
	default:
		return expectsNothing
	}
	for child := range n.Children() {
		if f.holds(child) {
			return f.inNode(child)
		}
	}
	return expectsValue
}

package syntax

import (
	"cmp"
	"iter"
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// A Stmt is one statement. Which parts it has depends on its keyword:
//
//	TokClass       Name, Params, Parents, Items
//	TokDef         Name (Missing if anonymous), Parents, Items
//	TokMulticlass  Name, Params, Parents, Body
//	TokDefm        Name (Missing if anonymous), Parents
//	TokLet         Lets, Body
//	TokForeach     Name, Value (which may be a Range or Ranges), Body
//	TokIf          Condition, Body, Else
//	TokDefset      Name, Type, Body
//	TokDeftype     Name, Type
//	TokDefvar      Name, Value
//	TokAssert      Condition, Message
//	TokDump        Message
//	TokInclude     Name (a String), Body (the file's statements, if it was followed from within braces)
//
// A method that is asked for a part which the statement lacks returns nil.
type Stmt struct {
	Keyword TokenKind // TokBad if it starts with no keyword
	// Broken says that a syntax error, which has been reported, may have taken
	// any part. Smaller errors leave Bad nodes.
	Broken     bool
	Braced     bool // Body is written in braces
	salvaged   bool // its head did not parse, and args holds what Skipped returns
	Start, End int32
	File       *diag.File

	Name           Node
	Parents, Items []Node
	Body, Else     []*Stmt

	args []Node // the parts that have methods, in source order
}

// head returns s.args if s parsed, and has one of the keywords.
func (s *Stmt) head(keywords ...TokenKind) []Node {
	if s.salvaged || !slices.Contains(keywords, s.Keyword) {
		return nil
	}
	return s.args
}

// Params returns the Decl nodes of the template arguments, or one Bad node.
func (s *Stmt) Params() []Node { return s.head(TokClass, TokMulticlass) }

// Lets returns the Let nodes of a let statement.
func (s *Stmt) Lets() []Node { return s.head(TokLet) }

// Value returns the value of a defvar, or what a foreach runs over.
func (s *Stmt) Value() *Node { return present(s.head(TokDefvar, TokForeach), 0) }

// Type returns the type of a defset or deftype.
func (s *Stmt) Type() *Node { return present(s.head(TokDefset, TokDeftype), 0) }

// Condition returns the condition of an if or assert.
func (s *Stmt) Condition() *Node { return present(s.head(TokIf, TokAssert), 0) }

// Message returns the message of an assert or dump.
func (s *Stmt) Message() *Node { return present(s.head(TokAssert, TokDump), len(s.args)-1) }

// Skipped returns, for a statement whose head did not parse, an Ident for each
// name that its text seems to define, and a Bad node if it may define any name.
func (s *Stmt) Skipped() []Node {
	if !s.salvaged {
		return nil
	}
	return s.args
}

// Nodes yields the nodes of s in source order, without those of its Body and Else.
func (s *Stmt) Nodes() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		var nodes []*Node
		if s.Name.Kind != Missing {
			nodes = append(nodes, &s.Name)
		}
		for _, list := range [][]Node{s.head(s.Keyword), s.Parents, s.Items} {
			for i := range list {
				nodes = append(nodes, &list[i])
			}
		}
		slices.SortStableFunc(nodes, func(a, b *Node) int { return cmp.Compare(a.Start, b.Start) })
		slices.Values(nodes)(yield)
	}
}

// present returns nodes[i], or nil if that is not there or is Missing.
func present(nodes []Node, i int) *Node {
	if i < 0 || i >= len(nodes) || nodes[i].Kind == Missing {
		return nil
	}
	return &nodes[i]
}

// A Node is a value, a type, or an item of a record's body. Its text is
// File.Text[Start:End], for the File of its statement. Its Kind says which parts it
// has, and a method that is asked for another returns nil.
type Node struct {
	Kind       NodeKind
	Mode       LetMode // of a Let
	typed      bool    // args[0] is the <type> of an Operator or a List
	Start, End int32
	// split is where the name of an Operator or an Instance ends, where the
	// field's name in a Select starts, and where the word after let starts.
	split int32
	args  []Node
}

// A LetMode says what a let does with the value that its field has so far.
type LetMode uint8

// The modes.
const (
	Replace LetMode = iota
	Append          // let append
	Prepend         // let prepend
)

// String returns the word that stands after let, which for Replace is "".
func (m LetMode) String() string { return letModes[m] }

var letModes = [...]string{Append: "append", Prepend: "prepend"}

// Name returns the name in n as an Ident, or else a Missing node. An Operator's starts with its !.
func (n *Node) Name() Node {
	switch n.Kind {
	case Instance, Operator:
		return Node{Kind: Ident, Start: n.Start, End: n.split}
	case Select:
		return Node{Kind: Ident, Start: n.split, End: n.End}
	case Let, Defvar:
		return n.args[0]
	case Decl, FieldDecl:
		return n.args[1]
	}
	return Node{}
}

// Assignment returns where the text of a Let starts without its keyword: at its mode or its name.
func (n *Node) Assignment() (start int32) { return n.split }

// Type returns the type that is declared, or is written in < >.
func (n *Node) Type() *Node {
	return n.part(n.typed || n.Kind == Decl || n.Kind == FieldDecl || n.Kind == ListType, 0)
}

// Width returns the Int in a BitsType.
func (n *Node) Width() *Node { return n.part(n.Kind == BitsType, 0) }

// Value returns what stands after the = of a declaration, let or defvar.
func (n *Node) Value() *Node {
	return n.part(n.Kind == Decl || n.Kind == FieldDecl || n.Kind == Let || n.Kind == Defvar, len(n.args)-1)
}

// Base returns what stands before a suffix.
func (n *Node) Base() *Node {
	return n.part(n.Kind == Select || n.Kind == Index || n.Kind == BitSlice, 0)
}

// Ranges returns the indexes of a suffix, or the bits that a Let sets. They may be Bad.
func (n *Node) Ranges() *Node {
	return n.part(n.Kind == Index || n.Kind == BitSlice || n.Kind == Let, 1)
}

// First returns the left half of a Pair or Range.
func (n *Node) First() *Node { return n.part(n.Kind == Pair || n.Kind == Range, 0) }

// Second returns the right half of a Pair or Range.
func (n *Node) Second() *Node { return n.part(n.Kind == Pair || n.Kind == Range, 1) }

// Condition returns the condition of an Assert.
func (n *Node) Condition() *Node { return n.part(n.Kind == Assert, 0) }

// Message returns the message of an Assert or Dump.
func (n *Node) Message() *Node { return n.part(n.Kind == Assert || n.Kind == Dump, len(n.args)-1) }

// Elems returns the elements, arguments or operands of n.
func (n *Node) Elems() []Node {
	switch n.Kind {
	case String, List, BitList, Dag, Instance, Operator, Paste, Ranges:
		if n.typed {
			return n.args[1:]
		}
		return n.args
	}
	return nil
}

// Children yields every node directly within n, for a walk of the tree.
func (n *Node) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for i := range n.args {
			if child := present(n.args, i); child != nil && !yield(child) {
				return
			}
		}
	}
}

func (n *Node) part(has bool, i int) *Node {
	if !has {
		return nil
	}
	return present(n.args, i)
}

// A NodeKind says what a node is.
type NodeKind uint8

// The kinds of node, each with its parts.
const (
	Missing NodeKind = iota // something optional that was left out
	Bad                     // a syntax error, which has been reported

	Ident    // also a class or an alias, as a type
	Int      //
	Binary   //
	Bool     //
	String   // Elems, if several strings are written side by side
	Code     //
	Unset    // ?
	VarName  // $name
	List     // Elems, and perhaps Type
	BitList  // { }: Elems, the highest first
	Dag      // Elems, the operator first; each a value, a VarName, or a Pair of both
	Instance // Class<>: Name, Elems; each a value, or a Pair of an Ident and a value
	Operator // Name, perhaps Type, and Elems, which may be Pairs
	Select   // x.name: Base, Name
	Index    // x[]: Base, Ranges
	BitSlice // x{}: Base, Ranges
	Paste    // a chain of #: Elems
	Pair     // First, Second
	Range    // First, Second
	Ranges   // Elems, each a value or a Range; a final comma leaves a Missing

	BitType    //
	BitsType   // Width
	IntType    //
	StringType //
	CodeType   //
	DagType    //
	ListType   // Type, that of the elements

	Decl      // Type, Name, perhaps Value
	FieldDecl // the same, after the keyword field
	Let       // Mode, Name, perhaps Ranges, Value
	Defvar    // Name, Value
	Assert    // Condition, Message
	Dump      // Message
)

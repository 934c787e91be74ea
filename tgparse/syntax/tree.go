package syntax

import "github.com/tblgo/tblgo/tgparse/diag"

// A Stmt is one statement. Which fields are set depends on its keyword:
//
//	TokClass       Name, Args (parameters), Parents, Items
//	TokDef         Name (Missing if anonymous), Parents, Items
//	TokMulticlass  Name, Args (parameters), Parents, Body
//	TokDefm        Name (Missing if anonymous), Parents
//	TokLet         Args (Let nodes), Body
//	TokForeach     Name, Args (one value, a Range or Ranges), Body
//	TokIf          Args (the condition), Body, Else
//	TokDefset      Name, Args (the type), Body
//	TokDeftype     Name, Args (the type)
//	TokDefvar      Name, Args (the value)
//	TokAssert      Args (the condition and the message)
//	TokDump        Args (the message)
//	TokInclude     Name (a String), Body (the file's statements, if it was followed from within braces)
//
// A statement of any keyword, or of TokBad, may be Broken.
type Stmt struct {
	Keyword TokenKind
	// Broken says that a syntax error, which has been reported, took all but
	// the keyword and perhaps the name. Smaller errors leave Bad nodes.
	Broken     bool
	Braced     bool // Body is written in braces
	Start, End int32
	File       *diag.File

	Name                 Node
	Args, Parents, Items []Node
	Body, Else           []*Stmt
}

// A Node is a value, a type, or an item of a record's body. Its text is
// File.Text[Start:End], for the File of its statement.
type Node struct {
	Kind       NodeKind
	Typed      bool // Args[0] is the <type> of an Operator or a List
	Start, End int32
	// Split is where the name of an Operator or an Instance ends, and where
	// the field's name in a Select starts.
	Split int32
	Args  []Node
}

// A NodeKind says what a node is, and so what its Args are.
type NodeKind uint8

// The kinds of node, each with its Args.
const (
	Missing NodeKind = iota // something optional that was left out
	Bad                     // a syntax error, which has been reported

	Ident    // also a class or an alias, as a type
	Int      //
	Binary   //
	Bool     //
	String   // its parts, if several strings are written side by side
	Code     //
	Unset    // ?
	VarName  // $name
	List     // the elements
	BitList  // the elements of { }, the highest first
	Dag      // the operator, then the arguments; each a value, a VarName, or a Pair of both
	Instance // Class<>: the arguments, each a value or a Pair of an Ident and a value
	Operator // the operands; those of !cond and !switch may be Pairs
	Select   // x.name: x
	Index    // x[]: x, Ranges
	BitSlice // x{}: x, Ranges
	Paste    // the operands of a chain of #
	Pair     // two nodes
	Range    // the first and the last
	Ranges   // values and Range nodes; a final comma leaves a Missing

	BitType    //
	BitsType   // the width
	IntType    //
	StringType //
	CodeType   //
	DagType    //
	ListType   // the type of the elements

	Decl      // type, Ident, value or Missing
	FieldDecl // the same, after the keyword field
	Let       // Ident, Ranges or Missing, value
	Defvar    // Ident, value
	Assert    // condition, message
	Dump      // message
)

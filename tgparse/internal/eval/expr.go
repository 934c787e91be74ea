package eval

// An expr is a compiled value. It is shared by every record that uses it.
type expr struct {
	op    opcode
	flags uint8
	// locals is how many enclosing !foreach-like variables it may read.
	locals int16
	index  int32 // see the opcodes
	pos    pos
	typ    *Type
	sym    *symbol
	val    Value
	args   []expr
}

const (
	varies   = 1 << iota // it depends on the record, the frame, or which defs exist
	usesName             // it reads the NAME of its multiclass
	spreads              // within { }, it stands for all of its bits
)

type opcode uint8

const (
	opConst   opcode = iota // val
	opField                 // the field sym, in slot index
	opSlot                  // the argument or defvar in slot index
	opFrame                 // variable index of the frame at depth val.n
	opLocal                 // the variable of a !foreach or its like, index places from the innermost
	opName                  // NAME, in a class
	opSelf                  // the def itself
	opDefault               // an argument that was left out

	opList     // args
	opDag      // args, in pairs of a value and its name
	opBitList  // the args are opPieces that cover it
	opBitSlice // some bits of args[0]; see bitIndex
	opPatch    // the args are opPieces, to be laid over a field's earlier value
	opPiece    // args[0] as some bits of a whole; see bitIndex
	opSelect   // the field sym of args[0]
	opInstance // of the class of typ; one arg for each parameter; val.n tells spellings apart

	opIf // operators that do not evaluate each operand once
	opCond
	opSwitch
	opAnd
	opOr
	opForeach // variable, list, body
	opFilter
	opSort
	opFoldl // start, list, two variables, body

	opAdd // the rest are applied to the values of their operands
	opSub
	opMul
	opDiv
	opXor
	opShl
	opSra
	opSrl
	opNot
	opLogTwo
	opEq
	opNe
	opLt
	opLe
	opGt
	opGe

	opStrConcat
	opInterleave
	opSubst
	opSubstr
	opFind
	opToLower
	opToUpper
	opMatch
	opRepr

	opListConcat
	opListRemove
	opListSplat
	opListFlatten
	opRange
	opHead
	opTail
	opSize
	opEmpty
	opElement  // list[index]
	opElements // list[indexes]
	opSpan     // first...last, as a list

	opCon
	opMakeDag
	opGetDagOp
	opSetDagOp
	opGetDagOpName
	opSetDagOpName
	opGetDagArg
	opSetDagArg
	opGetDagName
	opSetDagName

	opCast
	opIsA // the type asked about is in args[1]
	opExists
	opInstances
	opInitialized

	opcodes
)

func (e *expr) isConst() bool { return e.op == opConst }
func (e *expr) failed() bool  { return e.typ == failedType }

// written returns the operation that the author wrote. A list that was folded
// to a constant keeps that in index, with its operands, to place its elements.
func (e *expr) written() opcode {
	if e.isConst() && e.args != nil {
		return opcode(e.index)
	}
	return e.op
}

// bitIndex returns which bit of the whole an opBitSlice's or opPiece's bit i is.
// A rising run starts at index. Any other order has index -1, and a list in val.
func (e *expr) bitIndex(i int) int {
	if e.index >= 0 {
		return int(e.index) + i
	}
	return int(e.val.elems()[i].n)
}

package eval

import "github.com/tblgo/tblgo/tgparse/internal/value"

// An expr is a compiled value. It is shared by every record that uses it.
type expr struct {
	kind  exprKind
	flags uint8
	// locals is how many variables of enclosing !foreach-like operators it may read.
	locals int16
	index  int32
	typ    *Type
	val    Value
	op     *operator
	args   []expr
	width  int32 // of a piece or a bit slice; with it, an expr is a multiple of the 16 bytes that Go copies at a time
	sym    *symbol
	pos    pos
}

// The flags of an expr.
const (
	varies   = 1 << iota // it depends on the record, the frame, or which defs exist
	usesName             // it reads the NAME of its multiclass
	spreads              // within { }, it stands for all of its bits
)

// An exprKind says which of an expr's fields count.
type exprKind uint8

const (
	// The constant val. One that was folded may keep its op and more; see keepOrigin.
	constExpr     exprKind = iota
	operationExpr          // op applied to args

	fieldExpr // the field sym, in slot index
	slotExpr  // the argument or defvar in slot index
	frameExpr // variable index of the frame whose depth is val
	localExpr // the variable of a !foreach or its like, index places from the innermost
	nameExpr  // NAME, in a class
	selfExpr  // the def itself

	// These have no value of their own.
	defaultExpr // an argument that was left out
	labelExpr   // val is the name of the dag argument before it
	pieceExpr   // args[0] as the bitRange of a whole
	patchExpr   // a let of some bits: args are pieces, to be laid over the field's earlier value
	extendExpr  // op joins args[0] to the field's earlier value; index is the syntax.LetMode
)

func (e *expr) isConst() bool { return e.kind == constExpr }
func (e *expr) failed() bool  { return e.typ == failedType }

// is reports whether e is an operation of op that has not been folded.
func (e *expr) is(op *operator) bool { return e.op == op && e.kind == operationExpr }

// isVariable reports whether e names a variable of a record or of a frame.
func (e *expr) isVariable() bool {
	return e.kind == fieldExpr || e.kind == slotExpr || e.kind == frameExpr
}

// isLayer reports whether e changes a field's earlier value, and does not replace it.
func (e *expr) isLayer() bool { return e.kind == patchExpr || e.kind == extendExpr }

// bitRange returns the bits that a piece or a bit slice names. A rising run starts
// at index, and any other order is a list in val.
func (e *expr) bitRange() value.BitRange {
	return value.BitRange{Low: e.index, Width: e.width, Order: e.val}
}

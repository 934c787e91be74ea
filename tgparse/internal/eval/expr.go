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
	pos    pos
	// val is the value of a constant or a label. Any other expr keeps its op, args, name and number there.
	// Exprs are the largest part of a load's memory, and this halves them.
	val Value
}

// The flags of an expr.
const (
	varies   = 1 << iota // it depends on the record, the frame, or which defs exist
	usesName             // it reads the NAME of its multiclass
	spreads              // within { }, it stands for all of its bits

	// A constant that was folded may have one of these; see keepOrigin.
	fromElements  // index is that of its first element in Program.elementPlaces
	fromOperation // index is that of the operation in Program.origins
)

// An exprKind says which of an expr's fields count.
type exprKind uint8

const (
	constExpr     exprKind = iota // the constant val
	operationExpr                 // op applied to args; the operator says what name, number and index are

	fieldExpr // the field name, in slot index
	slotExpr  // the argument or defvar name, in slot index
	frameExpr // variable index of the frame whose depth is number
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

func (e *expr) op() *operator       { return operatorsByCode[e.val.ExprOperator()] }
func (e *expr) args() []expr        { return pointers.Operands(e.val) }
func (e *expr) name() value.FieldID { return e.val.ExprName() }
func (e *expr) number() int32       { return e.val.ExprNumber() }

// depth returns that of the frame which a frameExpr reads.
func (e *expr) depth() int { return int(e.number()) }

func (e *expr) setArgs(args []expr) { e.val = pointers.WithOperands(e.val, args) }

// withArgs returns e with the given args.
func (e expr) withArgs(args []expr) expr {
	e.setArgs(args)
	return e
}

// setParts gives e a new op, name and number, and keeps its args.
func (e *expr) setParts(op uint8, name value.FieldID, number int32) {
	e.val = pointers.WithOperands(value.ExprParts(op, name, number), e.args())
}

// variable returns a use of a variable that is not a frame's.
func variable(kind exprKind, sym *symbol, index int32, at pos, t *Type) expr {
	return expr{kind: kind, flags: spreads, index: index, pos: at, typ: t, val: value.ExprParts(0, sym.id, 0)}
}

// symbolIn returns the symbol of e's name.
func (p *Program) symbolIn(e *expr) *symbol { return p.symbols[e.name()] }

func (e *expr) isConst() bool { return e.kind == constExpr }
func (e *expr) failed() bool  { return e.typ == failedType }

// is reports whether e is an operation of op that has not been folded.
func (e *expr) is(op *operator) bool { return e.kind == operationExpr && e.op() == op }

// isVariable reports whether e names a variable of a record or of a frame.
func (e *expr) isVariable() bool {
	return e.kind == fieldExpr || e.kind == slotExpr || e.kind == frameExpr
}

// isLayer reports whether e changes a field's earlier value, and does not replace it.
func (e *expr) isLayer() bool { return e.kind == patchExpr || e.kind == extendExpr }

// bitRange returns the bits that a piece or a bit slice names. It has number of them.
// A rising run starts at index, and any other order is a list in a second operand.
func (e *expr) bitRange() value.BitRange {
	bits := value.BitRange{Low: e.index, Width: e.number()}
	if args := e.args(); len(args) > 1 {
		bits.Order = args[1].val
	}
	return bits
}

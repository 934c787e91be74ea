package syntax

import "github.com/tblgo/tblgo/tgparse/internal/slab"

// A Batch is some top-level statements that follow each other.
type Batch struct {
	Stmts []*Stmt

	nodes    slab.Stack[Node]
	lists    slab.Stack[*Stmt]
	stmts    slab.Slab[Stmt]
	released chan *Batch
}

// Release lets later batches use the memory of this one's statements and nodes.
func (b *Batch) Release() {
	select {
	case b.released <- b:
	default:
	}
}

func newBatch(released chan *Batch) (b *Batch) {
	select {
	case b = <-released:
	default:
		b = &Batch{released: released}
	}
	b.nodes.Reuse()
	b.lists.Reuse()
	b.stmts.Reuse()
	return b
}

package syntax

import "github.com/tblgo/tblgo/tgparse/internal/slab"

// A storage is the memory of one batch of statements.
type storage struct {
	nodes slab.Stack[Node]
	lists slab.Stack[*Stmt]
	stmts slab.Slab[Stmt]
}

// A storagePool holds storage whose statements are no longer in use.
type storagePool chan *storage

func (pool storagePool) put(s *storage) {
	select {
	case pool <- s:
	default:
	}
}

func (pool storagePool) get() (s *storage) {
	select {
	case s = <-pool:
	default:
		s = new(storage)
	}
	s.nodes.Reuse()
	s.lists.Reuse()
	s.stmts.Reuse()
	return s
}

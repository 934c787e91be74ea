// Package stream lets the evaluator take statements from the parser while the
// rest are read, and hand their memory back. A statement dies when its batch is
// released, which is no contract to offer users. So the request travels in a
// context, under a key that only tgparse's own packages can make.
package stream

import "context"

// A Batch is some top-level statements that follow each other. Stmt is
// *syntax.Stmt, which this package cannot name, since syntax imports it.
type Batch[Stmt any] struct {
	Stmts []Stmt
	// Release lets later batches use the memory of these statements and their nodes.
	Release func()
}

type key struct{}

// To returns a context in which a parse gives its statements to emit, and returns none.
func To[Stmt any](ctx context.Context, emit func(Batch[Stmt])) context.Context {
	return context.WithValue(ctx, key{}, emit)
}

// From returns the function that To put in ctx, or nil.
func From[Stmt any](ctx context.Context) func(Batch[Stmt]) {
	emit, _ := ctx.Value(key{}).(func(Batch[Stmt]))
	return emit
}

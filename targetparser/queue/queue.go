// Package queue shares a few hardware queues among many streams.
package queue

import (
	"errors"
	"fmt"
	"slices"
	"sync"
)

// DefaultSize is the number of queues that ROCm and LLVM's offload runtime give a device.
const DefaultSize = 4

// ErrClosed is returned by Acquire after Close.
var ErrClosed = errors.New("the queue pool is closed")

// Options configure a Pool.
type Options struct {
	Size int // most queues; 0 or less is DefaultSize
	// RoundRobin hands out the slots in turn, however busy they are.
	RoundRobin bool
}

// A Pool holds up to a fixed number of queues, each made when it is first
// needed. It is safe for concurrent use.
type Pool[Q any] struct {
	create     func(slot int) (Q, error)
	roundRobin bool

	mu     sync.Mutex
	users  []int // by slot
	queues []Q   // those made so far, which are always the lowest slots
	turn   int   // the slot after the last one handed out
	closed bool
}

// New returns an empty pool. It calls create for each slot at most until that
// succeeds, and never twice at once. Create must not use the pool.
func New[Q any](create func(slot int) (Q, error), o Options) *Pool[Q] {
	if o.Size <= 0 {
		o.Size = DefaultSize
	}
	return &Pool[Q]{create: create, roundRobin: o.RoundRobin, users: make([]int, o.Size)}
}

// A Lease is one user's hold on a queue.
type Lease[Q any] struct {
	Queue Q
	Slot  int

	release func()
}

// Release ends the lease; the queue stays in the pool. Releasing again, also
// through a copy, does nothing, and neither does releasing the zero Lease.
func (l Lease[Q]) Release() {
	if l.release != nil {
		l.release()
	}
}

// Acquire returns the queue with the fewest users, the lowest slot among equals.
// So an idle queue comes first, then a new one. If making that fails, nothing
// changes, and the next call tries again.
func (p *Pool[Q]) Acquire() (Lease[Q], error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return Lease[Q]{}, ErrClosed
	}
	slot := p.turn
	if !p.roundRobin {
		slot = slices.Index(p.users, slices.Min(p.users))
	}
	if slot == len(p.queues) {
		q, err := p.create(slot)
		if err != nil {
			return Lease[Q]{}, fmt.Errorf("creating queue %d: %w", slot, err)
		}
		p.queues = append(p.queues, q)
	}
	p.users[slot]++
	p.turn = (slot + 1) % len(p.users)
	released := false
	return Lease[Q]{p.queues[slot], slot, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if !released {
			released = true
			p.users[slot]--
		}
	}}, nil
}

// Users returns the number of leases on each slot.
func (p *Pool[Q]) Users() []int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.users)
}

// Close calls destroy once for each queue that was made, leased or not, and
// returns its errors joined. A second Close does nothing.
func (p *Pool[Q]) Close(destroy func(Q) error) error {
	p.mu.Lock()
	queues := p.queues
	p.queues, p.closed = nil, true
	p.mu.Unlock()

	var errs []error
	for _, q := range queues {
		errs = append(errs, destroy(q))
	}
	return errors.Join(errs...)
}

package queue

import (
	"errors"
	"slices"
	"sync"
	"testing"
)

// counting returns a pool whose queues are their slots, and the slots that it has made.
func counting(o Options) (*Pool[int], *[]int) {
	made := new([]int)
	return New(func(slot int) (int, error) {
		*made = append(*made, slot)
		return slot, nil
	}, o), made
}

func acquire(t *testing.T, p *Pool[int], want ...int) (leases []Lease[int]) {
	t.Helper()
	for i, slot := range want {
		l, err := p.Acquire()
		if err != nil || l.Slot != slot || l.Queue != slot {
			t.Fatalf("user %d got slot %d, %v; want %v", i, l.Slot, err, want)
		}
		leases = append(leases, l)
	}
	return leases
}

func check(t *testing.T, what string, got []int, want ...int) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestEightUsersOnFourQueues(t *testing.T) {
	p, made := counting(Options{})
	check(t, "made at the start", *made)
	acquire(t, p, 0, 1, 2, 3, 0, 1, 2, 3)
	check(t, "made", *made, 0, 1, 2, 3)
}

func TestIdleQueueBeforeANewOne(t *testing.T) {
	p, made := counting(Options{Size: 4})
	acquire(t, p, 0, 1)[1].Release()
	acquire(t, p, 1)
	check(t, "made", *made, 0, 1)
}

func TestCountsAreNumbers(t *testing.T) {
	p, _ := counting(Options{Size: 2})
	for _, l := range acquire(t, p, 0, 1, 0, 1, 0, 1, 0, 1, 0)[2:] {
		if l.Slot == 1 {
			l.Release()
		}
	}
	check(t, "users", p.Users(), 5, 1)
	acquire(t, p, 1, 1, 1, 1, 0)
}

func TestRoundRobin(t *testing.T) {
	p, _ := counting(Options{Size: 3, RoundRobin: true})
	acquire(t, p, 0)[0].Release()
	acquire(t, p, 1, 2, 0, 1)
}

func TestFailedCreation(t *testing.T) {
	for _, roundRobin := range []bool{false, true} {
		var failure error
		p := New(func(slot int) (int, error) { return slot, failure }, Options{Size: 2, RoundRobin: roundRobin})
		acquire(t, p, 0)
		failure = errors.New("out of queues")
		l, err := p.Acquire()
		if !errors.Is(err, failure) {
			t.Errorf("got %v, want %v", err, failure)
		}
		l.Release()
		check(t, "users", p.Users(), 1, 0)
		failure = nil
		acquire(t, p, 1)
	}
}

func TestSecondRelease(t *testing.T) {
	p, _ := counting(Options{Size: 1})
	l := acquire(t, p, 0, 0)[0]
	duplicate := l
	l.Release()
	l.Release()
	duplicate.Release()
	check(t, "users", p.Users(), 1)
}

func TestClose(t *testing.T) {
	p, _ := counting(Options{})
	leases := acquire(t, p, 0, 1)
	var destroyed []int
	stuck := errors.New("stuck")
	destroy := func(q int) error {
		destroyed = append(destroyed, q)
		return stuck
	}
	if first, second := p.Close(destroy), p.Close(destroy); !errors.Is(first, stuck) || second != nil {
		t.Errorf("got %v, then %v", first, second)
	}
	check(t, "destroyed", destroyed, 0, 1)
	leases[0].Release()
	if _, err := p.Acquire(); !errors.Is(err, ErrClosed) {
		t.Errorf("got %v, want %v", err, ErrClosed)
	}
}

func TestConcurrentUse(t *testing.T) {
	p, made := counting(Options{})
	var wg sync.WaitGroup
	for range 16 {
		wg.Go(func() {
			for range 200 {
				l, err := p.Acquire()
				if err != nil {
					t.Error(err)
				}
				wg.Go(l.Release)
				l.Release()
			}
		})
	}
	wg.Wait()
	check(t, "users", p.Users(), 0, 0, 0, 0)
	check(t, "made", *made, []int{0, 1, 2, 3}[:min(len(*made), 4)]...)
}

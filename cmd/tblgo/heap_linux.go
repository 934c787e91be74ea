//go:build amd64 || arm64

package main

import (
	"runtime/metrics"
	"syscall"
	"time"
	"unsafe"
)

// useHugePages asks the kernel to back the heap with 2 MiB pages, which spares a
// load most of its page faults. A short load pays only for the first, small stretch.
func useHugePages() {
	first, ok := markStretch[[12 << 20]byte]()
	if !ok {
		return
	}
	time.AfterFunc(12*time.Millisecond, func() {
		if second, ok := markStretch[[96 << 20]byte](); ok {
			mapAhead(stretch{first.start, second.end})
		}
	})
}

// A stretch is a range of the heap's addresses.
type stretch struct{ start, end uintptr }

func (s stretch) advise(advice uintptr) bool {
	start := s.start &^ uintptr(syscall.Getpagesize()-1)
	_, _, err := syscall.Syscall(syscall.SYS_MADVISE, start, s.end-start, advice)
	return err == 0
}

// markStretch makes the heap grow by a few times the size of Frame, and marks
// that for huge pages. Nothing is touched, so it takes address space and no memory.
//
// Go has no setting for this, so the space has to be taken, marked and given
// back. A slice is given back only by a collection, which takes longer than a
// small load gains. A stack also comes from the heap, and goes back as soon as
// its goroutine ends. Should the runtime change that, only the hint is lost.
func markStretch[Frame any]() (s stretch, ok bool) {
	if !mayMap(1 << 30) {
		return s, false
	}
	moved := make(chan stretch)
	go func() {
		var onStack byte
		before := uintptr(unsafe.Pointer(&onStack))
		growStack[Frame](nil)
		s := stretch{before, uintptr(unsafe.Pointer(&onStack))}
		if s.start < s.end && s.advise(syscall.MADV_HUGEPAGE) {
			moved <- s
		}
		close(moved)
	}()
	s, ok = <-moved
	return s, ok
}

// growStack has room in its frame for the argument of a call that it never makes.
//
//go:noinline
func growStack[Argument any](never func(Argument)) {
	if never != nil {
		never(*new(Argument))
	}
}

// mayMap reports whether the process may have that much more address space. The runtime dies if it is refused.
func mayMap(bytes int) bool {
	space, err := syscall.Mmap(-1, 0, bytes, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	return err == nil && syscall.Munmap(space) == nil
}

// mapAhead has the kernel clear pages shortly before the heap needs them. That is
// a fifth of the work of the one core that runs the statements, and another can do it.
// With the collector off, the heap fills from its start on.
func mapAhead(heap stretch) {
	const lead, step = 6 << 20, 2 << 20
	const populateWrite = 23 // MADV_POPULATE_WRITE, since Linux 5.14
	used := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	for next := heap.start; next+step <= heap.end; {
		if metrics.Read(used); next > heap.start+uintptr(used[0].Value.Uint64())+lead {
			time.Sleep(2 * time.Millisecond)
		} else if next += step; !(stretch{next - step, next}).advise(populateWrite) {
			return
		}
	}
}

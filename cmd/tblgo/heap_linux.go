//go:build amd64 || arm64

package main

import (
	"syscall"
	"time"
	"unsafe"
)

// useHugePages asks the kernel to back the heap with 2 MiB pages, which spares a
// load most of its page faults. A small one gets only the first, cheap stretch.
func useHugePages() {
	markStretch[[12 << 20]byte]()
	time.AfterFunc(15*time.Millisecond, markStretch[[96 << 20]byte])
}

// markStretch makes the heap grow by a few times the size of Frame, and marks
// it. Nothing is touched, so that takes address space and no memory.
//
// Go has no setting for huge pages, so the space has to be taken, marked and
// given back. A slice is given back only by a collection, which takes longer than
// a small load gains. A stack also comes from the heap, and goes back as soon as
// its goroutine ends. Should the runtime change that, only the hint is lost.
func markStretch[Frame any]() {
	if !mayMap(1 << 30) {
		return
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		var onStack byte
		from := uintptr(unsafe.Pointer(&onStack)) &^ uintptr(syscall.Getpagesize()-1)
		growStack[Frame](nil)
		if to := uintptr(unsafe.Pointer(&onStack)); to > from {
			_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, from, to-from, syscall.MADV_HUGEPAGE)
		}
	}()
	<-done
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

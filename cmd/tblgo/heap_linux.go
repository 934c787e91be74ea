package main

import (
	"runtime"
	"syscall"
)

// useHugePages asks the kernel to back the heap with 2 MiB pages, which spares
// a large load most of its page faults. Go has no setting for that, so this
// takes a stretch of address space, marks it, and frees it for the heap to
// reuse. Nothing is touched, so it takes no memory.
func useHugePages() {
	const small = 2 << 20 // small inputs stay within this, on ordinary pages
	space := make([]byte, firstCollection*3/4)
	_ = syscall.Madvise(space[small:], syscall.MADV_HUGEPAGE) // only a hint
	runtime.GC()
}

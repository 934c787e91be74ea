package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// firstCollection is the size of the heap at which a command first collects garbage.
const firstCollection = 512 << 20

// tuneHeap suits the collector to a command that loads a file and exits.
// Nearly all that a load allocates stays in use, so collecting early frees
// little and doubles the time. The user's own GOGC or GOMEMLIMIT wins.
func (e *env) tuneHeap() {
	if !e.ownsProcess || os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	e.ownsProcess = false // once is enough
	percent := debug.SetGCPercent(-1)
	limit := debug.SetMemoryLimit(firstCollection)
	// From the first collection on, the collector runs at a steady pace again.
	runtime.AddCleanup(new([32]byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, percent/2)
}

package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// heapRoom is the size to which a command lets its heap grow before it collects garbage.
const heapRoom = 512 << 20

// tuneHeap suits the collector to a command that loads a file and exits.
// Nearly all that a load allocates stays in use, so collecting early frees
// little and doubles the time. The user's own GOGC or GOMEMLIMIT wins.
func (e *env) tuneHeap() {
	if !e.ownsProcess || os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	e.ownsProcess = false // once is enough
	percent := debug.SetGCPercent(-1)
	limit := debug.SetMemoryLimit(heapRoom)
	onceHeapIsHalfFull(func() { // the collector then runs at a steady pace again
		debug.SetGCPercent(percent / 2)
		debug.SetMemoryLimit(limit)
	})
}

// onceHeapIsHalfFull calls f after the first collection that leaves more than half of heapRoom in use.
func onceHeapIsHalfFull(f func()) {
	garbage := new([32]byte)
	runtime.AddCleanup(garbage, func(f func()) {
		if heapMetric("/gc/heap/live:bytes") > heapRoom/2 {
			f()
		} else {
			onceHeapIsHalfFull(f)
		}
	}, f)
}

// collectEarlierLoads lets a load have the memory of those that have ended, once that is worth a collection.
func collectEarlierLoads() {
	const worthwhile = 32 << 20
	if heapMetric("/memory/classes/heap/objects:bytes") > 2*heapMetric("/gc/heap/live:bytes")+worthwhile {
		runtime.GC()
	}
}

func heapMetric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

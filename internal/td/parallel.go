package td

import (
	"runtime"
	"sync"
)

// InParallel calls do for each number below n. Reading a field evaluates it, so
// the thousands of rows in LLVM's tables are worth sharing among the cores.
func InParallel(n int, do func(i int)) {
	const leastShare = 128
	share := max(n/runtime.GOMAXPROCS(0)+1, leastShare)
	run := func(from int) {
		for i := from; i < min(from+share, n); i++ {
			do(i)
		}
	}
	var group sync.WaitGroup
	for from := share; from < n; from += share {
		group.Go(func() { run(from) })
	}
	run(0)
	group.Wait()
}

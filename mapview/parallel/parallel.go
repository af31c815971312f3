// Package parallel shares numbered pieces of work among the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Cores is how many workers share a task.
var Cores = runtime.GOMAXPROCS(0)

// Each calls work for every item below n, and returns when all are done. Each
// core has a worker number below both n and Cores, for keeping its own totals.
func Each(n int, work func(worker, item int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for worker := range min(Cores, n) {
		group.Go(func() {
			for item := int(next.Add(1)) - 1; item < n; item = int(next.Add(1)) - 1 {
				work(worker, item)
			}
		})
	}
	group.Wait()
}

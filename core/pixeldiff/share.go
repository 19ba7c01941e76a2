package pixeldiff

import (
	"sync"
	"sync/atomic"
)

// share has two workers take the jobs from 0 to n as they come. Other pairs keep any further cores busy.
func share(n int, job func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
			job(i)
		}
	}
	var helper sync.WaitGroup
	if n > 1 {
		helper.Go(work)
	}
	work()
	helper.Wait()
}

// leading finds the first of the numbers from 0 up to n that fails a test, or else n.
// firstFailing does the same for a batch of them.
func leading(n int, firstFailing func(from, to int) int) int {
	const batch = 64
	var mu sync.Mutex
	share((n+batch-1)/batch, func(j int) {
		mu.Lock()
		end := min(n, (j+1)*batch)
		mu.Unlock()
		if first := firstFailing(j*batch, end); first < end {
			mu.Lock()
			defer mu.Unlock()
			n = min(n, first)
		}
	})
	return n
}

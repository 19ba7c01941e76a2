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

// leading counts the numbers from 0 up to n for which holds is true without a break.
func leading(n int, holds func(i int) bool) int {
	const batch = 64
	var mu sync.Mutex
	count := n
	share((n+batch-1)/batch, func(j int) {
		mu.Lock()
		end := min(count, (j+1)*batch)
		mu.Unlock()
		for i := j * batch; i < end; i++ {
			if !holds(i) {
				mu.Lock()
				defer mu.Unlock()
				count = min(count, i)
				return
			}
		}
	})
	return count
}

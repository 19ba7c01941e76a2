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

package falter

import (
	"net/http"
	"slices"
	"strings"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// step is zero while the page loads.
type step struct {
	number int
	name   string
}

// Taking notes the step that the requests from now on follow from.
func (w *Watch) Taking(number int, name string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.step = step{number, name}
}

// failed needs the lock.
func (w *Watch) failed() (all []browser.Failure) {
	type attempt struct {
		step        step
		method, url string
	}
	came := map[attempt]bool{} // a page may ask again by itself, as with a fresh token
	for _, x := range slices.Backward(w.sent) {
		key := attempt{x.step, x.Method, x.URL}
		switch {
		case x.blocked || came[key] || !x.Page && x.Kind != engine.Fetch && x.Kind != engine.Document:
		case x.status >= http.StatusBadRequest || !x.fault.none() || x.refused():
			f := browser.Failure{Step: x.step.number, During: x.step.name, Method: x.Method, URL: x.file, Page: x.Page, Write: x.write, Lost: !x.fault.none()}
			if x.status >= http.StatusBadRequest {
				f.Status = x.status
			}
			all = append(all, f)
		case x.status != 0:
			came[key] = true
		}
	}
	slices.Reverse(all)
	return all
}

// refused reports whether the browser gave it up for a reason of the site's. Chrome has no word of its own for a refusal under CORS.
func (x *exchange) refused() bool {
	return x.failure != "" && (refusedWords.MatchString(x.failure) || strings.HasSuffix(x.failure, "ERR_FAILED"))
}

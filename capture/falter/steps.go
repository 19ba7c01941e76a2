package falter

import (
	"net/http"
	"slices"
	"strings"

	"pagepair/capture/engine"
	"pagepair/core/action"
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

// noteStepsWrite needs the lock. The sign-in page is no refusal of signing out.
func (w *Watch) noteStepsWrite(name string) {
	request := action.Request{Name: name, SignedIn: true}
	if len(w.clicked) > 0 {
		request.Link = w.clicked[0]
	}
	if action.Of(request).Kind != action.SignOut {
		w.wroteIn = w.step.number
	}
}

// Complained notes what the page has begun to show as wrong. That counts if a step, from the given one on, has sent a write.
func (w *Watch) Complained(since int, complaint string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.wroteIn >= max(since, 1) {
		w.complaints = append(w.complaints, browser.Failure{Step: w.step.number, During: w.step.name, Write: true, Complaint: complaint})
	}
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
	for _, c := range w.complaints {
		// One that came with an error status is told by that.
		if !slices.ContainsFunc(all, func(f browser.Failure) bool { return f.Step == c.Step && (f.Write || f.Page) }) {
			all = append(all, c)
		}
	}
	return all
}

// refused reports whether the browser gave it up for a reason of the site's. Chrome has no word of its own for a refusal under CORS.
func (x *exchange) refused() bool {
	return x.failure != "" && (refusedWords.MatchString(x.failure) || strings.HasSuffix(x.failure, "ERR_FAILED"))
}

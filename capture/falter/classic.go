package falter

import "time"

// These are for a browser that tells of no requests, whose page is looked at afterwards.

// Dropped is the failure of a request that is known only not to have come.
const Dropped = "connection closed"

// MayHaveWritten notes that the page can have sent a write.
func (w *Watch) MayHaveWritten() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.wrote, w.wroteToSite = true, true
	w.noteStepsWrite("")
}

// MayAsk reports whether a request that was Sent may be repeated without the browser.
func (w *Watch) MayAsk(id string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	x := w.exchange(id)
	return x.URL != "" && !x.write && !x.blocked && !w.touched
}

// Doubt asks for one more load, for a file that was lost or else is no good. It counts as no loss.
func (w *Watch) Doubt(address string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	file := placeOf(address).file
	if w.failures[file]++; w.failures[file] == 1 {
		w.reloadAt = later(w.reloadAt, time.Now().Add(pauses[0]))
	}
}

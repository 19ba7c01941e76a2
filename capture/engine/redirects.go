package engine

import (
	"net/url"

	"pagepair/core/browser"
)

// chain is the first and the latest address of a style sheet's or script's request.
type chain struct {
	browser.Redirect
	inFrame bool
}

func (t *Tracker) chain(request string) *chain {
	for _, doc := range []*document{t.coming, t.overtaken, t.shown} {
		if doc != nil && doc.chains[request] != nil {
			return doc.chains[request]
		}
	}
	return nil
}

// followChain begins a request's chain, or adds a hop to it.
func (t *Tracker) followChain(r Request) {
	if r.Kind != StyleSheet && r.Kind != Script {
		return
	}
	if c := t.chain(r.ID); c != nil {
		c.To = r.URL
		return
	}
	// A document's first requests may be told before its commit.
	doc := t.shown
	if next := t.coming; next != nil && (r.Navigation == next.Navigation || r.Navigation == "" && next.status != 0) {
		doc = next
	}
	if doc.chains == nil {
		doc.chains = map[string]*chain{}
	}
	doc.chains[r.ID] = &chain{browser.Redirect{From: r.URL, To: r.URL}, r.Frame != t.top}
}

func (d *document) redirects() (found []browser.Redirect) {
	for _, c := range d.chains {
		if c.From != c.To && (!c.inFrame || sameOrigin(c.From, d.URL)) {
			found = append(found, c.Redirect)
		}
	}
	return found
}

func sameOrigin(a, b string) bool {
	first, errA := url.Parse(a)
	second, errB := url.Parse(b)
	return errA == nil && errB == nil && first.Scheme == second.Scheme && first.Host == second.Host
}

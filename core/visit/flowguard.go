package visit

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"pagepair/core/action"
	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
)

// watchFlow puts a request's steps under a rule of their own.
func (g *guard) watchFlow(writes project.Writes, request *browser.Request) {
	g.writes, g.isFlow = writes, true
	for _, written := range g.v.o.App.Reads {
		if read, err := project.ParseRead(written); err == nil { // the project's check names a bad one
			g.reads = append(g.reads, read)
			if strings.HasPrefix(read.Address, "/") {
				read.Address = browser.WithoutQuery(g.site.URL(read.Address))
			}
			request.Reads = append(request.Reads, read)
		}
	}
	request.Allow, request.Guarded, request.Writes = g.allow, true, g.site.Allows(writes)
	request.Spares = writes != project.BothWrite && len(g.v.Bases) > 1
	request.Halted = func() bool {
		g.mu.Lock()
		defer g.mu.Unlock()
		return g.seen.Blocked != ""
	}
}

// allowInFlow needs the lock. Unlike exploring, a flow goes wherever its tester went.
func (g *guard) allowInFlow(d destined) bool {
	if d.What != "" {
		if !g.site.Allows(g.writes) {
			g.seen.Blocked = cmp.Or(g.seen.Blocked, d.What)
		}
		return g.site.Allows(g.writes)
	}
	looks := d.Method == http.MethodGet || d.Method == http.MethodHead || d.Method == http.MethodOptions
	asRead := browser.Read{Method: d.Method, Address: browser.WithoutQuery(d.name), Operation: d.Operation}
	sign := action.Of(action.Request{Method: d.Method, Name: d.path})
	if looks {
		if sign, asRead.Address = (action.Sign{}), d.name; d.ours {
			sign = g.readSign(d)
		}
	}
	// The page has looked at the operation of what it lets out.
	isRead := func(r browser.Read) bool { return !d.Held && r.Method == asRead.Method && r.Address == asRead.Address }
	entry := strings.TrimSpace(asRead.Method + " " + asRead.Address + " " + asRead.Operation)
	switch {
	case sign.Kind == action.SignOut && !d.Held && (g.site.account == nil || !g.site.account.byHand):
		return true // whoever needs the sign-in next makes it again
	case sign.Kind == action.Page || sign.Kind != action.SignOut && (d.writes || slices.ContainsFunc(g.reads, isRead)):
		return true
	case !d.Page && !d.ours:
		if d.Held && !slices.Contains(g.seen.Strangers, entry) {
			g.seen.Strangers = append(g.seen.Strangers, entry)
		}
		return false
	case !d.Page && d.onSite && crawl.Ignored(g.v.o.App.IgnorePaths, d.name) || g.seen.Blocked != "":
		return false
	}
	g.seen.Blocked = entry
	if _, err := project.ParseRead(entry); err == nil && sign.Kind != action.SignOut {
		g.seen.Read = entry
	}
	return false
}

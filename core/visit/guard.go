package visit

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"pagepair/core/action"
	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/secret"
	"pagepair/core/verdict"
)

// A guard keeps one capture that nobody asked for by name from doing harm.
type guard struct {
	namer
	// writes is the project's rule, or the page's own.
	writes   project.Writes
	signedIn bool
	// isFlow is set for steps that have such a rule, and reads are what it lets them send.
	isFlow bool
	reads  []browser.Read

	mu   sync.Mutex
	seen Guarded
	// onward is the action that loading the page led on to.
	onward *Link
}

// Guarded is what a guard saw of the steps.
type Guarded struct {
	// Blocked is the first write that the page may have depended on.
	Blocked string
	// Action is set if a step's own link, or the page that it led to, is that write.
	Action *Link
	// Left is the page that the steps were not allowed to go on to.
	Left  string
	Wrote bool
	// Read is the item of reads that would let Blocked through, if any would.
	Read string
	// Strangers are the same for a flow's writes to other sites, which it goes on without.
	Strangers []string
}

// guard puts the request for a page under one, unless the user wrote that page.
func (v *Visitor) guard(s *Site, pg Page, keys secret.Keys, request *browser.Request) *guard {
	g := &guard{namer: namer{v, s, v.keys.With(keys.Sure...), keys}, writes: v.o.App.Writes, signedIn: v.HasSignIn || !request.Site.Session.Empty()}
	if pg.Writes != "" && !pg.Explored && (len(pg.Steps) > 0 || request.Live != nil) {
		g.watchFlow(pg.Writes, request)
		return g
	}
	if pg.Found || pg.Explored {
		request.Allow = g.allow
	}
	if !pg.Explored {
		return g
	}
	request.Guarded = true
	request.Exploring = &browser.Exploring{Survey: pg.Surveyed, Never: slices.Concat(v.o.App.Explore.Never, v.o.App.Hide, request.Adverts)}
	for _, z := range v.o.App.Exclude {
		if z.Selector != "" && z.AppliesTo(pg.Name, request.Viewport.Width) {
			request.Exploring.Never = append(request.Exploring.Never, z.Selector)
		}
	}
	for _, form := range v.o.App.Explore.Forms {
		for _, field := range form.Fields {
			request.Exploring.Given = append(request.Exploring.Given, browser.GivenField{Form: form.Selector, Field: field.Name})
		}
	}
	return g
}

// destined is a request with where it goes.
type destined struct {
	browser.Outgoing
	// name is the page's, or the address if that is not on the site. path is what the rule reads.
	name, path string
	onSite     bool
	// ours is set for either side and their neighbours, such as the site's API.
	ours bool
	// writes is set if the project lets it change something there.
	writes bool
}

func (g *guard) destine(request browser.Outgoing) destined {
	d := destined{Outgoing: request}
	d.name, _, d.onSite = g.shared(request.URL)
	// A form on staging may well name production as its action.
	crossed := g.v.Opposite(g.site).Claims(request.URL, g.site.Base)
	d.writes = g.site.Allows(g.writes) && (!crossed || g.writes == project.BothWrite)
	to, err := url.Parse(request.URL)
	d.path, d.ours = d.name, crossed || err != nil || g.site.Access.Neighbours(to)
	if u, err := url.Parse(d.name); err == nil && !d.onSite {
		d.path = u.RequestURI()
	}
	d.name = secret.HideIn(d.name, isKeyOfAction)
	return d
}

func (g *guard) allow(request browser.Outgoing) bool {
	d := g.destine(request)
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case d.Loading:
		l := Link{Name: d.name, Sign: action.Commanded(d.path)}
		if !d.ours || l.Sign.Allowed(d.writes, g.v.listed[d.name]) {
			return true
		}
		g.onward = cmp.Or(g.onward, &l)
		return false
	case g.isFlow:
		return g.allowInFlow(d)
	case d.Method == http.MethodGet || d.Method == http.MethodHead:
		return g.allowRead(d)
	}
	return g.allowWrite(d)
}

func (g *guard) allowRead(d destined) bool {
	l := Link{Name: d.name}
	if d.ours && !g.v.listed[d.name] {
		l.Sign = g.readSign(d)
	}
	switch {
	case l.Sign.Kind == action.SignOut || d.Page && (!d.onSite || crawl.LeftOut(g.v.o.App.IgnorePaths, d.name)):
		if d.Page {
			g.seen.Left = cmp.Or(g.seen.Left, d.name)
		}
		return false
	case l.Sign.Allowed(d.writes, false):
		g.seen.Wrote = g.seen.Wrote || l.Sign.Kind != action.Page
		return true
	case d.onSite && crawl.Ignored(g.v.o.App.IgnorePaths, d.name):
		return false
	}
	if g.block(d); d.Page {
		g.seen.Action = cmp.Or(g.seen.Action, &l)
	}
	return false
}

// readSign judges a GET by its address, and by the clicks that led to it.
func (g *guard) readSign(d destined) action.Sign {
	asked := slices.ContainsFunc(d.Used, func(l browser.Link) bool { return l.Asks })
	if d.Asset && (!asked || !strings.Contains(d.path, "?")) {
		return action.Commanded(d.path)
	}
	via := browser.Link{}
	for _, used := range d.Used {
		if target, _, _ := strings.Cut(used.URL, "#"); target == d.URL {
			via = used
		} else if used.URL == "" || via.URL == "" { // a control, or a link whose script asks for something else
			via = browser.Link{Words: append(via.Words, used.Words...)}
		}
	}
	via.Asks = asked
	if g.v.listed[d.path] {
		return action.Sign{}
	}
	return action.Of(action.Request{Name: d.path, Link: via, SignedIn: g.signedIn})
}

func (g *guard) allowWrite(d destined) bool {
	ignored := d.onSite && crawl.Ignored(g.v.o.App.IgnorePaths, d.name) || d.ours && action.Commanded(d.path).Kind == action.SignOut
	allowed := d.writes && !ignored && (d.onSite || !d.Page)
	switch {
	case allowed:
		g.seen.Wrote = g.seen.Wrote || d.ours
	case d.Page && (ignored || !d.onSite):
		g.seen.Left = cmp.Or(g.seen.Left, d.name)
	case !ignored && d.ours: // a write to a stranger is nearly always statistics
		g.block(d)
	}
	return allowed
}

func (g *guard) block(d destined) {
	g.seen.Blocked = cmp.Or(g.seen.Blocked, d.Method+" "+d.name)
	for _, used := range d.Used {
		if l, _, onSite := g.link(used); onSite && l.Sign.Kind != action.Page {
			g.seen.Action = cmp.Or(g.seen.Action, &l)
		}
	}
}

// report is for a capture that has ended. onward is set if the page led on to an action.
func (g *guard) report(c *browser.Capture) (seen Guarded, onward *Link) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if seen = g.seen; c != nil && c.Offer.Muted {
		seen.Blocked = cmp.Or(seen.Blocked, "a message on a socket")
	}
	seen.Blocked = verdict.Destination(g.v.o.Secrets.Text(seen.Blocked))
	seen.Left = verdict.Destination(g.v.o.Secrets.Text(seen.Left))
	seen.Read, seen.Strangers = g.v.o.Secrets.Text(seen.Read), g.v.o.Secrets.Texts(seen.Strangers)
	return seen, g.onward
}

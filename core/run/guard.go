package run

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/publicsuffix"

	"pagepair/core/action"
	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/secret"
)

// A guard keeps one capture that nobody asked for by name from doing harm.
type guard struct {
	namer

	mu sync.Mutex
	guarded
	// onward is the action that loading the page led on to.
	onward *link
}

// guarded is what a guard saw of the steps.
type guarded struct {
	// blocked is the first write that the page may have depended on.
	blocked string
	// action is set if a step's own link, or the page that it led to, is that write.
	action *link
	// left is the page that the steps were not allowed to go on to.
	left  string
	wrote bool
}

// guard puts the request for a page under one, unless the user wrote that page.
func (v *visitor) guard(s *site, pg page, request *browser.Request) *guard {
	g := &guard{namer: namer{v, s, v.keys, s.keys}}
	if pg.found || pg.explored {
		request.Allow = g.allow
	}
	if !pg.explored {
		return g
	}
	request.Exploring = &browser.Exploring{Survey: pg.surveyed, Never: slices.Concat(v.app.Explore.Never, v.app.Hide)}
	for _, z := range v.app.Exclude {
		if z.Selector != "" && z.AppliesTo(pg.name, request.Viewport.Width) {
			request.Exploring.Never = append(request.Exploring.Never, z.Selector)
		}
	}
	for _, form := range v.app.Explore.Forms {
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
	crossed := g.opposite(g.site).Claims(request.URL, g.site.base)
	d.writes = g.site.writes && (!crossed || g.app.Writes == project.BothWrite)
	d.path, d.ours = d.name, crossed || relatedHosts(request.URL, g.site.access.Origin.Hostname())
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
		l := link{name: d.name, sign: action.Commanded(d.path)}
		if !d.ours || l.sign.Allowed(d.writes, g.listedNames[d.name]) {
			return true
		}
		g.onward = cmp.Or(g.onward, &l)
		return false
	case d.Method == http.MethodGet || d.Method == http.MethodHead:
		return g.allowRead(d)
	}
	return g.allowWrite(d)
}

func (g *guard) allowRead(d destined) bool {
	l := link{name: d.name}
	if d.ours && !g.listedNames[d.name] {
		l.sign = g.readSign(d)
	}
	switch {
	case l.sign.Kind == action.SignOut || d.Page && (!d.onSite || crawl.LeftOut(g.app.IgnorePaths, d.name)):
		if d.Page {
			g.left = cmp.Or(g.left, d.name)
		}
		return false
	case l.sign.Allowed(d.writes, false):
		g.wrote = g.wrote || l.sign.Kind != action.Page
		return true
	case d.onSite && crawl.Ignored(g.app.IgnorePaths, d.name):
		return false
	}
	if g.block(d); d.Page {
		g.action = cmp.Or(g.action, &l)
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
	return g.signOf(d.path, via)
}

func (g *guard) allowWrite(d destined) bool {
	ignored := d.onSite && crawl.Ignored(g.app.IgnorePaths, d.name) || d.ours && action.Commanded(d.path).Kind == action.SignOut
	allowed := d.writes && !ignored && (d.onSite || !d.Page)
	switch {
	case allowed:
		g.wrote = g.wrote || d.ours
	case d.Page && (ignored || !d.onSite):
		g.left = cmp.Or(g.left, d.name)
	case !ignored && d.ours: // a write to a stranger is nearly always statistics
		g.block(d)
	}
	return allowed
}

func (g *guard) block(d destined) {
	g.blocked = cmp.Or(g.blocked, d.Method+" "+d.name)
	for _, used := range d.Used {
		if l, _, onSite := g.link(used); onSite && l.sign.Kind != action.Page {
			g.action = cmp.Or(g.action, &l)
		}
	}
}

// relatedHosts reports whether an address lies in the same registered domain as a host.
func relatedHosts(address, host string) bool {
	domain := func(host string) string {
		if registered, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil && net.ParseIP(host) == nil {
			return registered
		}
		return host
	}
	u, err := url.Parse(address)
	return err != nil || domain(u.Hostname()) == domain(host)
}

// report is for a capture that has ended. Its error is set if the page led on to an action.
func (g *guard) report(c *browser.Capture) (guarded, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.onward != nil {
		return guarded{}, &heldError{*g.onward, true}
	}
	if c != nil && c.Offer.Muted {
		g.blocked = cmp.Or(g.blocked, "a message on a socket")
	}
	return guarded{destination(g.secrets.Text(g.blocked)), g.action, destination(g.secrets.Text(g.left)), g.wrote}, nil
}

// ruleBlocked skips a pair that depends on a blocked write, and reports whether
// it was one. A side that could write must still have got through its steps.
func ruleBlocked(pair *result.Pair, production, staging shot) bool {
	blocked := cmp.Or(production.blocked, staging.blocked)
	switch {
	case blocked == "" || staging.err != nil:
		return false
	case staging.blocked == "" && staging.FailedStep != "":
		addFinding(pair, result.Removed, fmt.Sprintf("%s: on staging, %s", pair.Name, staging.FailedStep))
	default:
		skip(pair, blockedWarning(blocked))
	}
	return true
}

func blockedWarning(write string) string {
	return fmt.Sprintf("this state lies behind a write (%s), which was blocked; writes: both compares it, and ignore-paths passes over a request that does not matter", write)
}

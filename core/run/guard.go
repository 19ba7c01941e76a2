package run

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"sync"

	"golang.org/x/net/publicsuffix"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/result"
)

// A guard keeps one capture, whose steps nobody wrote, from doing harm.
type guard struct {
	*visitor
	site *site

	mu sync.Mutex
	guarded
}

// guarded is what a guard saw.
type guarded struct {
	// blocked is the first write that the page may have depended on.
	blocked string
	// left is the page that the steps were not allowed to go on to.
	left  string
	wrote bool
}

func (p *pipeline) mayWrite(side Side) bool {
	return p.app.Writes == project.BothWrite || p.app.Writes == project.StagingWrites && side == Staging
}

// guardSteps puts a request under a guard.
func (v *visitor) guardSteps(s *site, request *browser.Request, survey bool) *guard {
	g := &guard{visitor: v, site: s}
	exploring := &browser.Exploring{Survey: survey, Never: slices.Concat(v.app.Explore.Never, v.app.Hide)}
	for _, z := range v.app.Exclude {
		if name, _ := s.base.Name(request.URL); z.Selector != "" && z.AppliesTo(name, request.Viewport.Width) {
			exploring.Never = append(exploring.Never, z.Selector)
		}
	}
	for _, form := range v.app.Explore.Forms {
		for _, field := range form.Fields {
			exploring.Given = append(exploring.Given, browser.GivenField{Form: form.Selector, Field: field.Name})
		}
	}
	request.Allow, request.Exploring = g.allow, exploring
	return g
}

func (g *guard) allow(request browser.Outgoing) bool {
	if request.Loading {
		return true
	}
	name, onSite := g.nameOn(g.site, request.URL)
	if !onSite {
		name = request.URL
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if request.Method == http.MethodGet || request.Method == http.MethodHead {
		barred := onSite && crawl.SignsOut(name) || request.Page && (!onSite || crawl.LeftOut(g.app.IgnorePaths, name))
		if barred && request.Page {
			g.left = cmp.Or(g.left, name)
		}
		return !barred
	}
	ignored := onSite && (crawl.Ignored(g.app.IgnorePaths, name) || crawl.SignsOut(name))
	// A form on staging may well name production as its action.
	crossed := g.opposite(g.site).Claims(request.URL, g.site.base)
	related := relatedHosts(request.URL, g.site.access.Origin.Hostname())
	allowed := g.mayWrite(g.site.side) && !ignored && (!crossed || g.app.Writes == project.BothWrite) && (onSite || !request.Page)
	switch {
	case allowed:
		g.wrote = g.wrote || related
	case request.Page && (ignored || !onSite):
		g.left = cmp.Or(g.left, name)
	case !ignored && (related || crossed): // a write to a stranger is nearly always statistics
		g.blocked = cmp.Or(g.blocked, request.Method+" "+name)
	}
	return allowed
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

func (g *guard) report(c *browser.Capture) guarded {
	g.mu.Lock()
	defer g.mu.Unlock()
	clean := func(text string) string { return destination(g.site.sessionKeys.text(g.secrets.text(text))) }
	if c.Offer.Muted {
		g.blocked = cmp.Or(g.blocked, "a message on a socket")
	}
	return guarded{clean(g.blocked), clean(g.left), g.wrote}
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

package visit

import (
	"net/http"
	"net/url"
	"slices"

	"pagepair/core/action"
	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/secret"
	"pagepair/core/verdict"
)

// acts tells the reads that may change something, for a page whose own address has the given sign.
func (g *guard) acts(own string, sign action.Sign) func(browser.Outgoing) bool {
	return func(request browser.Outgoing) bool {
		if request.URL == own && sign.Kind != action.Page {
			return true
		}
		d := g.destine(request)
		if !d.ours || request.Asset || len(request.Used) == 0 {
			return d.ours && action.Commanded(d.path).Kind != action.Page
		}
		return action.Of(action.Request{Name: d.path, Link: request.Used[0], SignedIn: g.v.HasSignIn}).Kind != action.Page
	}
}

// losses names what a capture has lost, and adds each to its gaps or warnings.
func (n namer) losses(c *browser.Capture, secrets secret.Set) (all []verdict.Loss) {
	for _, lost := range c.Traffic.Lost {
		u, err := url.Parse(lost.URL)
		if err != nil {
			continue
		}
		l := verdict.Loss{Loss: lost, Name: u.EscapedPath()}
		if name, onSite := n.v.NameOn(n.site, lost.URL); onSite {
			l.Name = name
		} else if n.site.Access.ThirdParty(u) {
			l.Host = browser.HostOf(u)
			l.Name = l.Host + l.Name
		}
		l.Name, l.URL = secret.HideIn(secrets.Text(l.Name), secret.Is), ""
		if all = append(all, l); !l.Slight() {
			c.Gaps = append(c.Gaps, l.Gap())
		} else if !slices.ContainsFunc(all[:len(all)-1], func(earlier verdict.Loss) bool { return earlier.Slight() && earlier.Host == l.Host }) {
			c.Warnings = append(c.Warnings, l.String())
		}
	}
	c.Traffic.Lost = nil
	return all
}

// failures names those that bear on the site. A stranger's are mostly those of statistics.
func (n namer) failures(c *browser.Capture, secrets secret.Set) (all []browser.Failure) {
	for _, f := range c.Traffic.Failures {
		if f.During, f.Complaint = secrets.Text(f.During), secrets.Text(f.Complaint); f.Complaint != "" {
			all = append(all, f)
			continue
		}
		u, err := url.Parse(f.URL)
		if err != nil || !f.Page && !n.site.Access.Neighbours(u) {
			continue
		}
		name, onSite := n.v.NameOn(n.site, f.URL)
		if !onSite && n.site.Access.Neighbours(u) {
			name = u.EscapedPath() // each side has its own host for an API
		} else if !onSite {
			name = browser.HostOf(u) + u.EscapedPath()
		} else if !f.Page && crawl.Ignored(n.v.o.App.IgnorePaths, name) {
			continue
		}
		f.URL = secret.HideIn(secrets.Text(name), secret.Is)
		all = append(all, f)
	}
	c.Traffic.Failures = nil
	return all
}

// look notes in an arrival whether its capture shows a bot check, or nothing at all.
func look(a *verdict.Arrival, c *browser.Capture) {
	var first browser.Screen
	if len(c.Screens) > 0 {
		first = c.Screens[0]
	}
	a.BotCheck = verdict.BotCheck(c.Traffic.BotHeader, c.HTML, first.Elements)
	// A page that is expected to fail often has no body.
	a.Blank = len(c.Screens) == 1 && c.Rest == "" && c.Status < http.StatusBadRequest && verdict.Blank(first.PNG, first.Size, first.Elements)
}

// thirdParties leaves out the hosts that cannot be blocked without a side, and those that hold a secret.
func (v *Visitor) thirdParties(hosts []string) []string {
	return slices.DeleteFunc(slices.Clone(hosts), func(host string) bool {
		b, err := browser.ParseBlock(host)
		return err != nil || b.Covers(v.o.App.URL) || b.Covers(v.o.App.StagingURL) || v.o.Secrets.Text(host) != host
	})
}

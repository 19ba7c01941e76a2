package visit

import (
	"maps"
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/secret"
	"pagepair/core/verdict"
)

// admit makes a shot of a capture, with no secret in either. Whatever a browser
// gives passes here before it is judged, named or stored.
func (v *Visitor) admit(s *Site, asked string, given secret.Keys, c *browser.Capture) Shot {
	held := secret.InSession(c.Session)
	held.Sure, held.Likely = append(held.Sure, given.Sure...), append(held.Likely, given.Likely...)
	n := namer{v, s, v.keys.With(held.Sure...), held}
	other := v.Opposite(s)
	arrived, onSite := n.place(c.Arrived)
	ended, _ := n.place(c.URL)
	// Pages may have moved into a folder that had some already.
	for _, name := range []*string{&arrived, &ended} {
		if *name != asked && s.moves.OnStaging(*name) == s.moves.OnStaging(asked) {
			*name = asked
		}
	}
	crossed := other.Claims(c.Arrived, s.Base) || other.Claims(c.URL, s.Base)
	out := Shot{Capture: c, Borrowed: n.borrowed(c.Redirects)}

	// A key that the page's own address has goes with all its links, and is no one-time token.
	n.keys = n.keys.With(secret.InAddress(c.URL, secret.Is)...)
	passwords := v.o.Secrets.noteTyped(c.Typed)
	secret.Of(passwords...).Clean(&arrived, &ended) // a form may put one into the address
	found := slices.Concat(held.Sure, held.Likely, passwords, secretsIn(c))
	if c.Status < 400 && onSite { // an error page's relative links lead to ever more error pages
		var inLinks []string
		out.Links, out.names, inLinks = n.links(c.Links)
		found = append(found, inLinks...)
	}
	for _, family := range c.Offer.Families {
		for i := range family.Members {
			if f := &family.Members[i]; f.Kind == browser.LinkFunction {
				if l, _, ok := n.link(browser.Link{URL: f.Target}); ok {
					f.Target = l.Name
				}
			}
		}
	}
	secrets := v.o.Secrets.With(found...)
	lost := n.losses(c, secrets)
	if c.Vitals != nil {
		v.spellVitals(c.Vitals)
	}
	if out.elements = c.Outline; len(c.Screens) > 0 {
		out.elements = c.Screens[0].Elements
		for href, name := range maps.Clone(out.names) { // as the elements are about to spell it
			out.names[secrets.Text(href)] = name
		}
	}
	clean(c, secrets)
	out.Arrival = verdict.Arrival{
		Status: c.Status, URL: c.URL, Arrived: arrived, Ended: ended, Elsewhere: !onSite, Crossed: crossed,
		SignIn: v.AtSignIn(s, v.o.Secrets.Text(asked), arrived, c), FailedStep: c.FailedStep,
		Lost: lost, Reached: c.Traffic.Reached, Failures: n.failures(c, secrets),
	}
	look(&out.Arrival, c)
	if onSite && v.o.Met != nil {
		v.o.Met(v.thirdParties(c.Traffic.Hosts))
	}
	return out
}

// borrowed names the side's files that redirect to the other side. A query mostly holds a version, and is left out.
func (n namer) borrowed(redirects []browser.Redirect) (names []string) {
	for _, r := range redirects {
		from, _, _ := strings.Cut(r.From, "?")
		if name, onSite := n.place(from); onSite && n.v.Opposite(n.site).Claims(r.To, n.site.Base) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// AtSignIn reports whether a sign-in page came instead of the page that was asked for. c is nil for a response.
func (v *Visitor) AtSignIn(s *Site, asked, arrived string, c *browser.Capture) bool {
	signs := verdict.SignInSigns{Asked: asked, Arrived: arrived, AsksPassword: c != nil && c.AsksPassword && (c.Landing.SignIn || c.Arrived == c.URL)}
	if form := s.login; form != nil {
		signs.Login, _ = crawl.Listed(form.Path, v.Bases...) // checked when signing in
		// The login's form may be shown in place, with no redirect.
		signs.HasFields = signs.AsksPassword && len(c.Screens) > 0 && !slices.ContainsFunc(form.Fields, func(field browser.Pair) bool {
			if browser.ParseTarget(field.Name).Kind != "" {
				return c.End.SignOut // the elements are not asked by name, but a page that offers this is no sign-in
			}
			boxes, _ := c.Screens[0].Elements.Match(field.Name) // a selector that only the browser knows matches nothing
			return len(boxes) == 0
		})
	}
	return signs.Shown()
}

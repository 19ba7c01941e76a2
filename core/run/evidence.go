package run

import (
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/dom"
	"pagepair/core/result"
	"pagepair/core/secret"
)

// Secrets are taken out at two places. What a browser or a baseline gives passes
// admit before anything is judged, named or stored; what the pipeline gives passes
// publish, emit or call. Nothing between them has to remember.

// admit makes a shot of a capture, with no secret in either.
func (v *visitor) admit(s *site, c *browser.Capture) shot {
	held := secret.InSession(c.Session)
	held.Likely = append(held.Likely, s.keys.Likely...)
	n := namer{v, s, v.keys.With(held.Sure...), held}
	other := v.opposite(s)
	out := shot{Capture: c, crossed: other.Claims(c.Arrived, s.base) || other.Claims(c.URL, s.base)}
	var onSite bool
	out.arrived, onSite = n.place(c.Arrived)
	out.ended, _ = n.place(c.URL)
	out.elsewhere = !onSite

	// A key that the page's own address has goes with all its links, and is no one-time token.
	n.keys = n.keys.With(secret.InAddress(c.URL, secret.Is)...)
	found := slices.Concat(held.Sure, held.Likely, v.noteTyped(c.Typed), secretsIn(c))
	if c.Status < 400 && onSite { // an error page's relative links lead to ever more error pages
		var inLinks []string
		out.links, inLinks = n.links(c.Links)
		found = append(found, inLinks...)
	}
	for _, family := range c.Offer.Families {
		for i := range family.Members {
			if f := &family.Members[i]; f.Kind == browser.LinkFunction {
				if l, _, ok := n.link(browser.Link{URL: f.Target}); ok {
					f.Target = l.name
				}
			}
		}
	}
	clean(c, v.secrets.With(found...))
	return out
}

// secretsIn lists those that a page gives away by where it keeps them.
func secretsIn(c *browser.Capture) []string {
	found := slices.Concat(secret.InHTML(string(c.HTML)), secret.InAddress(c.URL, secret.Is), secret.InText(strings.Join(c.Warnings, "\n")))
	if c.Elements == nil {
		return found
	}
	for i := range c.Elements.Elements {
		found = append(found, secret.InElement(c.Elements.Elements[i].Tag, c.Elements.Elements[i].Attributes)...)
	}
	for _, row := range c.Elements.Styles {
		for _, value := range row {
			if strings.Contains(value, "url(") {
				found = append(found, secret.InText(value)...)
			}
		}
	}
	return found
}

// clean takes the secrets out of a capture, and drops what is made of them.
func clean(c *browser.Capture, secrets secret.Set) {
	c.Session, c.Typed, c.Links = browser.Session{}, nil, nil
	if secrets.Empty() {
		return
	}
	secrets.Clean(&c.URL, &c.Arrived, &c.FailedStep, &c.Offer.Title)
	c.HTML, c.Warnings, c.Offer.Errors = []byte(secrets.Text(string(c.HTML))), secrets.Texts(c.Warnings), secrets.Texts(c.Offer.Errors)
	for i := range c.Offer.Families {
		family := &c.Offer.Families[i]
		secrets.Clean(&family.Key)
		for j := range family.Members {
			f := &family.Members[j]
			secrets.Clean(&f.Target, &f.Label, &f.Selector)
		}
	}
	if c.Elements != nil {
		cleanElements(c.Elements, secrets)
	}
}

func cleanElements(snapshot *dom.Snapshot, secrets secret.Set) {
	for i, row := range snapshot.Styles {
		snapshot.Styles[i] = secrets.Texts(row)
	}
	for i := range snapshot.Elements {
		e := &snapshot.Elements[i]
		secrets.Clean(&e.Text)
		for j := range e.Attributes {
			secrets.Clean(&e.Attributes[j][1])
		}
	}
}

// noteTyped learns which texts of the project's steps are passwords, and returns those.
func (p *pipeline) noteTyped(typed []browser.Typed) (passwords []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, t := range typed {
		if p.typed[t.Text] = p.typed[t.Text] || t.Secret; t.Secret {
			passwords = append(passwords, t.Text)
		}
	}
	return passwords
}

// isPlain reports whether a text was seen to go into ordinary fields only.
func (p *pipeline) isPlain(text string) bool {
	isSecret, seen := p.typed[text]
	return seen && !isSecret
}

// publish readies a judged pair for those outside the pipeline.
func (p *pipeline) publish(pair *result.Pair) {
	p.secrets.Clean(&pair.Title, &pair.Error)
	pair.Warnings, pair.Changes = p.secrets.Texts(pair.Warnings), slices.Clone(pair.Changes)
	for _, side := range sidesOf(pair) {
		p.secrets.Clean(&side.URL, &side.Redirect)
		side.Warnings = p.secrets.Texts(side.Warnings)
	}
	for i := range pair.Changes {
		p.secrets.Clean(&pair.Changes[i].Summary)
	}
	if p.Approvals != nil {
		p.Approvals.Apply(pair)
	}
}

// call does some work in a new pipeline.
func call[T any](o Options, work func(*pipeline) (T, error)) (outcome T, err error) {
	p, err := newPipeline(o)
	if err == nil {
		outcome, err = work(p)
	}
	return outcome, p.secrets.Error(err)
}

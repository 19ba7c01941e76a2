package visit

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"pagepair/core/browser"
	"pagepair/core/dom"
	"pagepair/core/secret"
)

// Secrets are all that a run knows of. The set grows when the sides first sign in, which no capture runs beside.
type Secrets struct {
	secret.Set

	mu    sync.Mutex
	typed map[string]bool // by the texts that steps typed: whether a field took it as a secret
}

// NewSecrets starts with the project's own.
func NewSecrets(values []string) *Secrets {
	return &Secrets{Set: secret.Of(values...), typed: map[string]bool{}}
}

// noteTyped learns which texts of the project's steps are passwords, and returns those.
func (s *Secrets) noteTyped(typed []browser.Typed) (passwords []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, t := range typed {
		if s.typed[t.Text] = s.typed[t.Text] || t.Secret; t.Secret {
			passwords = append(passwords, t.Text)
		}
	}
	return passwords
}

// IsPlain reports whether a text was seen to go into ordinary fields only.
func (s *Secrets) IsPlain(text string) bool {
	isSecret, seen := s.typed[text]
	return seen && !isSecret
}

// secretsIn lists those that a page gives away by where it keeps them.
func secretsIn(c *browser.Capture) []string {
	found := slices.Concat(secret.InHTML(string(c.HTML)), secret.InAddress(c.URL, secret.Is), secret.InText(strings.Join(c.Warnings, "\n")))
	if c.Vitals != nil {
		found = append(found, secret.InText(strings.Join(c.Vitals.Errors, "\n"))...)
	}
	for _, gap := range c.Gaps {
		found = append(found, secret.InText(gap.Why)...)
	}
	for _, screen := range c.Screens {
		if screen.Elements != nil {
			found = append(found, secretsInElements(screen.Elements)...)
		}
	}
	return found
}

func secretsInElements(snapshot *dom.Snapshot) (found []string) {
	for i := range snapshot.Elements {
		found = append(found, secret.InElement(snapshot.Elements[i].Tag, snapshot.Elements[i].Attributes)...)
	}
	for _, row := range snapshot.Styles {
		for _, value := range row {
			if strings.Contains(value, "url(") {
				found = append(found, secret.InText(value)...)
			}
		}
	}
	for _, rule := range snapshot.Rules {
		found = append(found, secret.InText(rule.Selector)...)
		for _, d := range rule.Declarations {
			found = append(found, secret.InText(d[1])...)
		}
	}
	for _, f := range snapshot.Files {
		found = append(found, secret.InText(f.Address)...)
	}
	return found
}

// clean takes the secrets out of a capture, and drops what is made of them.
func clean(c *browser.Capture, secrets secret.Set) {
	c.Session, c.Typed, c.Links, c.Redirects, c.Outline = browser.Session{}, nil, nil, nil, nil
	c.Landing.URL, c.End.URL = "", ""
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
	if c.Vitals != nil {
		cleanVitals(c.Vitals, secrets)
	}
	for i := range c.Gaps {
		secrets.Clean(&c.Gaps[i].What, &c.Gaps[i].Why)
	}
	for i := range c.Screens {
		if secrets.Clean(&c.Screens[i].Title); c.Screens[i].Elements != nil {
			cleanElements(c.Screens[i].Elements, secrets)
		}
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
	for name, rule := range snapshot.Rules {
		secrets.Clean(&rule.Selector, &rule.Pseudo, &rule.Within, &rule.File)
		for j := range rule.Declarations {
			secrets.Clean(&rule.Declarations[j][0], &rule.Declarations[j][1])
		}
		snapshot.Rules[name] = rule
	}
	for i := range snapshot.Files {
		f := &snapshot.Files[i]
		secrets.Clean(&f.Address, &f.Src, &f.Srcset, &f.Family)
	}
	for font, print := range maps.Clone(snapshot.Fonts) {
		delete(snapshot.Fonts, font)
		snapshot.Fonts[secrets.Text(font)] = print
	}
}

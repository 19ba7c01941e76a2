package visit

import (
	"net/url"
	"slices"
	"strings"

	"pagepair/core/action"
	"pagepair/core/browser"
	"pagepair/core/result"
	"pagepair/core/secret"
	"pagepair/core/verdict"
)

// Link is an address on the site that a page offers.
type Link struct {
	// Name is the same on both sides: it holds no key of either.
	Name string
	// Moved is staging's own name for a page that has moved.
	Moved string
	Sign  action.Sign
	Words string
	Place Place
}

// Outweighs reports whether l says better than another link to the same address
// what that is. Where a site offers an address in plain words too, it is a page,
// as /posts/5 is beside the link that deletes it by another method.
func (l Link) Outweighs(other Link) bool {
	if other.Vouches() {
		return false
	}
	return l.Vouches() || l.Sign.Kind > other.Sign.Kind
}

// Vouches reports whether the site offers the address in plain words.
func (l Link) Vouches() bool { return l.Sign.Kind == action.Page && l.Words != "" }

// signOf is what the rule takes an address for. One that the project lists is a page.
func (v *Visitor) signOf(name string, via browser.Link) action.Sign {
	if v.listed[name] {
		return action.Sign{}
	}
	return action.Of(action.Request{Name: name, Link: via, SignedIn: v.HasSignIn})
}

// Named is the link to a page whose name the user or exploring wrote.
func (v *Visitor) Named(name string) Link {
	return Link{Name: name, Sign: v.signOf(name, browser.Link{})}
}

// Lists reports whether the user wrote the page of that name into the project.
func (v *Visitor) Lists(name string) bool { return v.listed[name] }

// Sends reports whether a request with that sign goes to some side.
func (v *Visitor) Sends(sign action.Sign) bool {
	return slices.ContainsFunc(v.Sites, func(s *Site) bool { return sign.Allowed(s.Writes, false) })
}

// HeldBack is a link that was held back, as a pair records it.
func (v *Visitor) HeldBack(l Link) *result.HeldBack {
	kinds := [...]result.HeldKind{action.Doubtful: result.Doubtful, action.Certain: result.Action, action.SignOut: result.SignOut}
	held := &result.HeldBack{Name: l.Name, Kind: kinds[l.Sign.Kind], Reason: l.Sign.Why, Words: l.Words}
	v.o.Secrets.Clean(&held.Name, &held.Reason, &held.Words)
	return held
}

// Held is the arrival of such a link.
func (v *Visitor) Held(l Link, fate verdict.Fate) verdict.Arrival {
	held := v.HeldBack(l)
	return verdict.Arrival{Fate: fate, Held: held, Why: "held back, as " + held.Reason}
}

// namer names the addresses in one side's capture.
type namer struct {
	v    *Visitor
	site *Site
	keys secret.Set
	held secret.Keys
}

// shared is the name of an address without the sign-in's keys, and the name that it has on this side.
func (n namer) shared(address string) (name, own string, onSite bool) {
	if own, onSite = n.v.NameOn(n.site, address); !onSite {
		own = address
	}
	return n.held.HideIn(n.keys.Text(own)), own, onSite
}

// place is where the browser stood. Its tokens are written as verdict.Destination writes them.
func (n namer) place(address string) (string, bool) {
	name, own, onSite := n.shared(address)
	name = secret.EditParameters(n.v.o.Secrets.Text(name), func(name, value string) string {
		if secret.Is(name, value) {
			return "…"
		}
		return value
	})
	name = secret.HideIn(name, secret.Is)
	if onSite {
		n.site.remember(name, own)
	}
	return name, onSite
}

// Place is the name of an address that a tester has come to, with no key in it.
func (v *Visitor) Place(s *Site, address string) (name string, onSite bool) {
	name, _, onSite = namer{v, s, v.keys, s.Keys}.shared(address)
	return secret.HideIn(v.o.Secrets.Text(name), secret.Is), onSite
}

// link judges a link, and lists the tokens that its name leaves out.
func (n namer) link(found browser.Link) (l Link, tokens []string, onSite bool) {
	name, own, onSite := n.shared(found.URL)
	if !onSite {
		return l, nil, false
	}
	l = Link{Name: name, Sign: n.v.signOf(name, found)}
	if l.Sign.Kind != action.Page {
		tokens = secret.InAddress(name, isKeyOfAction)
		l.Name = secret.Of(tokens...).Text(name)
		if shown := n.v.o.Secrets.Text(l.Name); n.v.listed[shown] {
			l = Link{Name: shown}
		}
	}
	if moved := n.site.moves.OnStaging(l.Name); moved != l.Name {
		l.Moved = moved
	}
	if len(found.Words) > 0 {
		l.Words = n.keys.Text(found.Words[0])
	}
	n.site.remember(l.Name, own)
	return l, tokens, true
}

func isKeyOfAction(name, value string) bool { return secret.IsToken(name) || secret.MayBe(name, value) }

// links has one link for each address, in the order of the page. names are by the links' href attributes.
func (n namer) links(found []browser.Link) (links []Link, names map[string]string, tokens []string) {
	index, names := map[string]int{}, map[string]string{}
	for _, f := range found {
		l, own, onSite := n.link(f)
		if tokens = append(tokens, own...); !onSite {
			continue
		}
		names[f.Href] = l.Name
		if i, known := index[l.Name]; !known {
			index[l.Name], links = len(links), append(links, l)
		} else if l.Outweighs(links[i]) {
			links[i] = l
		}
	}
	return links, names, tokens
}

// LinksTo is for addresses of which nothing but the name is known.
func (v *Visitor) LinksTo(names []string) []Link {
	links := make([]Link, len(names))
	for i, name := range names {
		links[i] = Link{Name: name, Sign: v.signOf(name, browser.Link{})}
		if links[i].Sign.Kind != action.Page {
			links[i].Name = secret.HideIn(name, isKeyOfAction)
		}
	}
	return links
}

// remember keeps this side's own spelling of a name from which keys were taken.
func (s *Site) remember(name, own string) {
	if name != own {
		s.spellings.Store(name, own)
	}
}

// address is a page's on this side, with this side's keys and never the other's.
func (s *Site) address(name string) string {
	if own, ok := s.spellings.Load(name); ok {
		return s.URL(own.(string))
	} else if !strings.Contains(name, secret.Hidden) {
		return s.URL(name)
	}
	if keys := secret.Of(secret.InSession(s.Now().Session).Sure...).Values(); len(keys) == 1 {
		return s.URL(strings.ReplaceAll(name, "="+secret.Hidden, "="+url.QueryEscape(keys[0])))
	}
	if where, query, has := strings.Cut(name, "?"); has && strings.Contains(query, "="+secret.Hidden) {
		kept := slices.DeleteFunc(strings.Split(query, "&"), func(p string) bool { return strings.HasSuffix(p, "="+secret.Hidden) })
		name = strings.TrimSuffix(where+"?"+strings.Join(kept, "&"), "?")
	}
	return s.URL(name)
}

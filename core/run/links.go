package run

import (
	"net/url"
	"slices"
	"strings"

	"pagepair/core/action"
	"pagepair/core/browser"
	"pagepair/core/secret"
)

// link is an address on the site that a page offers.
type link struct {
	// name is the same on both sides: it holds no key of either.
	name  string
	sign  action.Sign
	words string
}

// outweighs reports whether l says better than another link to the same address
// what that is. Where a site offers an address in plain words too, it is a page,
// as /posts/5 is beside the link that deletes it by another method.
func (l link) outweighs(other link) bool {
	if other.vouches() {
		return false
	}
	return l.vouches() || l.sign.Kind > other.sign.Kind
}

func (l link) vouches() bool { return l.sign.Kind == action.Page && l.words != "" }

// signOf is what the rule takes an address for. One that the project lists is a page.
func (v *visitor) signOf(name string, via browser.Link) action.Sign {
	if v.listedNames[name] {
		return action.Sign{}
	}
	return action.Of(action.Request{Name: name, Link: via, SignedIn: v.hasSignIn})
}

// namer names the addresses in one side's capture.
type namer struct {
	*visitor
	site *site
	keys secret.Set
	held secret.Keys
}

// shared is the name of an address without the sign-in's keys, and the name that it has on this side.
func (n namer) shared(address string) (name, own string, onSite bool) {
	if own, onSite = n.nameOn(n.site, address); !onSite {
		own = address
	}
	return n.held.HideIn(n.keys.Text(own)), own, onSite
}

// place is where the browser stood. Its tokens are written as destination writes them.
func (n namer) place(address string) (string, bool) {
	name, own, onSite := n.shared(address)
	name = secret.EditParameters(n.secrets.Text(name), func(name, value string) string {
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

// link judges a link, and lists the tokens that its name leaves out.
func (n namer) link(found browser.Link) (l link, tokens []string, onSite bool) {
	name, own, onSite := n.shared(found.URL)
	if !onSite {
		return l, nil, false
	}
	l = link{name: name, sign: n.signOf(name, found)}
	if l.sign.Kind != action.Page {
		tokens = secret.InAddress(name, isKeyOfAction)
		l.name = secret.Of(tokens...).Text(name)
		if shown := n.secrets.Text(l.name); n.listedNames[shown] {
			l = link{name: shown}
		}
	}
	if len(found.Words) > 0 {
		l.words = n.keys.Text(found.Words[0])
	}
	n.site.remember(l.name, own)
	return l, tokens, true
}

func isKeyOfAction(name, value string) bool { return secret.IsToken(name) || secret.MayBe(name, value) }

// links has one link for each address, in the order of the page.
func (n namer) links(found []browser.Link) (links []link, tokens []string) {
	index := map[string]int{}
	for _, f := range found {
		l, own, onSite := n.link(f)
		if tokens = append(tokens, own...); !onSite {
			continue
		}
		if i, known := index[l.name]; !known {
			index[l.name], links = len(links), append(links, l)
		} else if l.outweighs(links[i]) {
			links[i] = l
		}
	}
	return links, tokens
}

// linksTo is for addresses of which nothing but the name is known.
func (v *visitor) linksTo(names []string) []link {
	links := make([]link, len(names))
	for i, name := range names {
		links[i] = link{name: name, sign: v.signOf(name, browser.Link{})}
		if links[i].sign.Kind != action.Page {
			links[i].name = secret.HideIn(name, isKeyOfAction)
		}
	}
	return links
}

// remember keeps this side's own spelling of a name from which keys were taken.
func (s *site) remember(name, own string) {
	if name != own {
		s.spellings.Store(name, own)
	}
}

// address is a page's on this side, with this side's keys and never the other's.
func (s *site) address(name string) string {
	if own, ok := s.spellings.Load(name); ok {
		return s.base.URL(own.(string))
	}
	if keys := secret.Of(s.keys.Sure...).Values(); len(keys) == 1 {
		return s.base.URL(strings.ReplaceAll(name, "="+secret.Hidden, "="+url.QueryEscape(keys[0])))
	}
	if where, query, has := strings.Cut(name, "?"); has && strings.Contains(query, "="+secret.Hidden) {
		kept := slices.DeleteFunc(strings.Split(query, "&"), func(p string) bool { return strings.HasSuffix(p, "="+secret.Hidden) })
		name = strings.TrimSuffix(where+"?"+strings.Join(kept, "&"), "?")
	}
	return s.base.URL(name)
}

package run

import (
	"strings"

	"pagepair/core/action"
	"pagepair/core/crawl"
	"pagepair/core/secret"
)

// crawler turns links into pages. It keeps the actions among them until all
// pages are done: a later page may show one to be a page, and one that the
// project allows must not change what is still to be compared.
type crawler struct {
	*crawl.Frontier
	ignore []string
	// waiting are listed pages that need a key which only a link to them has.
	waiting []page
	actions map[string]link
	order   []string // of actions
}

// list takes in the pages that the project names, and returns those that need not wait.
func (c *crawler) list(pages []page, follow bool) (now []page) {
	for _, pg := range pages {
		if c.List(pg.name); follow && strings.Contains(pg.name, secret.Hidden) {
			c.waiting = append(c.waiting, pg)
		} else {
			now = append(now, pg)
		}
	}
	return now
}

// offer returns the new pages among one page's links. If the sides disagree on a link, it is an action.
func (c *crawler) offer(links []link) (pages []page) {
	doubted := map[string]bool{}
	for _, l := range links {
		if l.sign.Kind == action.Page || c.Knows(l.name) || crawl.LeftOut(c.ignore, l.name) {
			continue
		}
		doubted[l.name] = true
		if known, ok := c.actions[l.name]; !ok {
			c.actions[l.name], c.order = l, append(c.order, l.name)
		} else if l.outweighs(known) {
			c.actions[l.name] = l
		}
	}
	for _, l := range links {
		if _, held := c.actions[l.name]; l.sign.Kind != action.Page || doubted[l.name] || held && !l.vouches() {
			continue
		}
		if delete(c.actions, l.name); c.Offer(l.name) {
			pages = append(pages, page{link: l, found: true})
		}
	}
	return pages
}

// rest returns what has waited, once no page is left. sent reports whether an action goes to some side.
func (c *crawler) rest(sent func(link) bool) (pages []page) {
	if pages, c.waiting = c.waiting, nil; len(pages) > 0 {
		return pages
	}
	for _, name := range c.order {
		// One that is held back costs nothing, and so does not count toward the limits.
		if l, ok := c.actions[name]; ok && (sent(l) && c.Offer(name) || !sent(l) && c.Pass(name)) {
			pages = append(pages, page{link: l, found: true})
		}
	}
	clear(c.actions)
	c.order = nil
	return pages
}

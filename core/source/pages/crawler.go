package pages

import (
	"slices"
	"strings"

	"pagepair/core/action"
	"pagepair/core/crawl"
	"pagepair/core/result"
	"pagepair/core/secret"
	"pagepair/core/visit"
)

// Links are those of one page, or of the sitemaps.
type Links struct {
	Production, Staging []visit.Link
	// OnlyOn is set if the other side lacks the page.
	OnlyOn result.SideName
}

func (l *Links) set(side result.SideName, links []visit.Link) {
	if side == result.Staging {
		l.Staging = links
	} else {
		l.Production = links
	}
}

// crawler turns links into pages. It keeps the actions among them until all
// pages are done: a later page may show one to be a page, and one that the
// project allows must not change what is still to be compared.
type crawler struct {
	frontier *crawl.Frontier
	ignore   []string
	// waiting are listed pages that need a key which only a link to them has.
	waiting []Page
	// flows are those that may write.
	flows   []Page
	actions map[string]visit.Link
	order   []string // of actions
}

func newCrawler(ignore []string, limit int) *crawler {
	return &crawler{frontier: crawl.NewFrontier(ignore, limit), ignore: ignore, actions: map[string]visit.Link{}}
}

// list takes in the pages that the project names, and returns those that need not wait.
func (c *crawler) list(pages []Page, follow bool) (now []Page) {
	for _, page := range pages {
		if !page.apart() {
			c.frontier.List(page.Name)
		}
		if page.mayWrite() {
			c.flows = append(c.flows, page)
		} else if follow && strings.Contains(page.Name, secret.Hidden) {
			c.waiting = append(c.waiting, page)
		} else {
			now = append(now, page)
		}
	}
	return now
}

// offer returns the new pages among the links of the page from. If the sides disagree on a link, it is an action.
func (c *crawler) offer(from string, both Links) (pages []Page) {
	links, doubted := slices.Concat(both.Production, both.Staging), map[string]bool{}
	for _, l := range links {
		if l.Sign.Kind == action.Page || c.frontier.Knows(l.Name) || crawl.LeftOut(c.ignore, l.Name) {
			continue
		}
		doubted[l.Name] = true
		if known, ok := c.actions[l.Name]; !ok {
			c.actions[l.Name], c.order = l, append(c.order, l.Name)
		} else if l.Outweighs(known) {
			c.actions[l.Name] = l
		}
	}
	for _, l := range links {
		if _, held := c.actions[l.Name]; l.Sign.Kind != action.Page || doubted[l.Name] || held && !l.Vouches() {
			continue
		}
		if delete(c.actions, l.Name); c.frontier.Offer(l.Name, from) {
			pages = append(pages, found(l))
		}
	}
	return pages
}

// rest returns what has waited, once no page is left. sent reports whether an action goes to some side.
func (c *crawler) rest(sent func(action.Sign) bool) (pages []Page) {
	if pages, c.waiting = c.waiting, nil; len(pages) > 0 {
		return pages
	}
	for _, name := range c.frontier.Waiting() {
		pages = append(pages, found(visit.Link{Name: name}))
	}
	if len(pages) > 0 {
		return pages
	}
	if pages, c.flows = c.flows, nil; len(pages) > 0 {
		return pages
	}
	for _, name := range c.order {
		// One that is held back costs nothing, and so does not count toward the limits.
		if l, ok := c.actions[name]; ok && (sent(l.Sign) && c.frontier.Take(name) || !sent(l.Sign) && c.frontier.Pass(name)) {
			pages = append(pages, found(l))
		}
	}
	clear(c.actions)
	c.order = nil
	return pages
}

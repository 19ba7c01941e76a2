package run

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pagepair/core/result"
	"pagepair/core/store"
)

// comparer looks at each page on staging and on what stands as production.
type comparer struct {
	*visitor
	baseline *store.Baseline // nil if production is a site
}

func (p *pipeline) comparer(ctx context.Context) (c comparer, err error) {
	if err := p.checkCommands(result.Sites); err != nil {
		return c, err
	}
	sides := []Side{Production, Staging}
	if p.app.Baseline != "" {
		if c.baseline, err = p.openBaseline(); err != nil {
			return c, err
		}
		if len(c.baseline.Pages()) == 0 {
			return c, fmt.Errorf("the baseline %s holds no pages yet; store them with the baseline command first", c.baseline.Dir())
		}
		sides = []Side{Staging}
	}
	if p.app.OneSite() {
		sides = []Side{Staging}
	}
	if c.visitor, err = p.visit(ctx, sides...); err == nil && c.reference() != nil {
		c.shared = &sharedShots{}
	}
	return c, err
}

func (p *pipeline) compareSites(ctx context.Context) error {
	c, err := p.comparer(ctx)
	if err != nil {
		return err
	}
	defer c.close()
	return c.walk(ctx, func(ctx context.Context, t task) ([]link, error) {
		production, staging := c.look(ctx, t)
		if !t.ours || ctx.Err() != nil {
			return slices.Concat(production.links, staging.links), nil
		}
		pair, err := c.compare(ctx, t, production, staging)
		if err == nil && ctx.Err() == nil {
			p.finish(t.place, pair)
		}
		return slices.Concat(production.links, staging.links), err
	})
}

func (p *pipeline) revisit(ctx context.Context, pair result.Pair) (result.Pair, error) {
	c, err := p.comparer(ctx)
	if err != nil {
		return pair, err
	}
	defer c.close()
	pages, err := c.listed()
	if err != nil {
		return pair, err
	}
	if pair.HeldBack != nil && !c.listedNames[pair.HeldBack.Name] {
		return pair, nil // its link, which told what it is, is not at hand
	}
	for _, pg := range append(pages, page{link: c.linksTo([]string{pair.Name})[0], found: pair.Name != "/"}) {
		for _, t := range c.tasks(pg) {
			if t.key == pair.Key {
				t.ours = true
				production, staging := c.look(ctx, t)
				return c.compare(ctx, t, production, staging)
			}
		}
	}
	return pair, fmt.Errorf("the project no longer has %s with these steps, this browser and this window size; capture all pages again", pair.Name)
}

func (c comparer) look(ctx context.Context, t task) (production, staging shot) {
	switch {
	case t.reference != nil:
		production = c.shootShared(ctx, t, *t.reference)
	case c.baseline != nil:
		production = c.recall(t)
	default:
		production = c.shoot(ctx, c.sites[0], t, nil)
	}
	if c.shared != nil {
		return production, c.shootShared(ctx, t, t.browser)
	}
	var twin []byte
	if production.err == nil {
		twin = production.PNG
	}
	return production, c.shoot(ctx, c.sites[len(c.sites)-1], t, twin)
}

// compare returns an error only if the run folder cannot be written.
func (c comparer) compare(ctx context.Context, t task, production, staging shot) (result.Pair, error) {
	pair := newPair(result.Sites, t.key, t.name)
	pair.Title, pair.Viewport = t.page.title, [2]int{t.viewport.Width, t.viewport.Height}
	if t.reference != nil {
		pair.Production.URL = c.sites[len(c.sites)-1].base.URL(t.name)
	} else if c.baseline != nil {
		pair.Production.Label, pair.Staging.Label = "Baseline", "Current"
	} else {
		pair.Production.URL = c.sites[0].base.URL(t.name)
	}
	pair.Staging.URL = c.sites[len(c.sites)-1].base.URL(t.name)
	describe(&pair.Production, t, production)
	describe(&pair.Staging, t, staging)
	if t.reference != nil {
		pair.Kind, pair.Production.Browser = result.Browsers, t.reference.name
		pair.Production.Label, pair.Staging.Label = result.BrowserLabel(t.reference.name), result.BrowserLabel(t.browser.name)
	}

	var err error
	var sides [2]encoded
	if production.err == nil {
		sides[0] = encoded{production.PNG, production.Elements}
		if c.folder != nil {
			err = saveCapture(c.folder, t.name, production.Capture, &pair.Production)
		}
	}
	if staging.err == nil {
		sides[1] = encoded{staging.PNG, staging.Elements}
		if c.folder != nil {
			err = errors.Join(err, saveCapture(c.folder, t.name, staging.Capture, &pair.Staging))
			if staging.Elements == nil {
				pair.Staging.Elements = pair.Production.Elements
			}
		}
	}
	c.rule(&pair, t.page, production, staging)
	if t.reference == nil {
		err = errors.Join(err, c.weighCaptured(ctx, &pair, production, staging))
	}
	if pair = c.judgeInTurn(ctx, pair, sides[0], sides[1]); c.baseline != nil {
		c.noteOlderRecipe(&pair)
	}
	return pair, err
}

func describe(side *result.Side, t task, s shot) {
	side.Browser = t.browser.name
	if s.err == nil {
		side.URL, side.HTTPStatus, side.Size, side.Scale, side.Warnings = s.URL, s.Status, s.Size, s.Scale, s.Warnings
		side.Rest = s.Rest
	}
}

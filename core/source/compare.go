package source

import (
	"context"

	"pagepair/core/browser"
	"pagepair/core/markup"
	"pagepair/core/result"
	"pagepair/core/store"
	"pagepair/core/verdict"
	"pagepair/core/visit"
)

// OpenSites starts the browsers for comparing pages, and signs in on the sides that are sites.
func (e *Env) OpenSites(ctx context.Context) (*visit.Visitor, error) {
	if err := e.CheckCommands(result.Sites); err != nil {
		return nil, err
	}
	if e.App.Baseline != "" || e.App.OneSite() {
		return visit.Open(ctx, &e.Options, result.Staging)
	}
	return visit.Open(ctx, &e.Options, result.Production, result.Staging)
}

// NewCaptured starts the pair of a view. reference, if set, shows the same page of
// staging in place of production.
func (e *Env) NewCaptured(v *visit.Visitor, kind result.PairKind, key string, view visit.View, reference *visit.Browser) result.Pair {
	pair := result.NewPair(kind, key, e.Secrets.Text(view.Page.Name))
	pair.Role = view.Page.Role
	if len(view.Page.Steps) > 0 && !view.Page.Explored {
		pair.Steps = browser.Stages(view.Page.Steps)[view.Stage]
	}
	pair.Viewport = [2]int{view.Viewport.Width, view.Viewport.Height}
	a, b := &pair.Production, &pair.Staging
	a.Browser, b.Browser, b.URL = view.Browser.Name, view.Browser.Name, v.Staging().URL(pair.Name)
	switch {
	case reference != nil:
		pair.Kind, a.Browser, a.URL = result.Browsers, reference.Name, b.URL
		a.Label, b.Label = result.BrowserLabel(a.Browser), result.BrowserLabel(b.Browser)
	case e.App.Baseline != "":
		a.Label, b.Label = "Baseline", "Current"
	default:
		a.URL = v.Sites[0].Base.URL(pair.Name)
	}
	return pair
}

// CompareShots stores and judges both sides of a pair from NewCaptured. It returns
// an error only if the run folder cannot be written.
func (e *Env) CompareShots(ctx context.Context, v *visit.Visitor, pair result.Pair, asked verdict.Asked, shots [2]visit.Shot) (result.Pair, error) {
	var evidence verdict.Evidence
	for i, side := range pair.Sides() {
		c := shots[i].Capture
		if c == nil {
			continue
		}
		shots[i].Describe(side)
		evidence.Screens[i] = shots[i].Screens()
		if len(c.HTML) > 0 && pair.Kind != result.Browsers {
			side.Base, side.ContentType = e.Secrets.Text(v.Bases[i*(len(v.Bases)-1)].Root()), "text/html"
			evidence.Sources[i] = markup.Captured(c.HTML, side.ContentType)
			evidence.Sources[i].Base = side.Base
		}
		if err := e.save(pair.Name, c, side); err != nil {
			return pair, err
		}
	}
	verdict.Arrive(&pair, asked, shots[0].Arrival, shots[1].Arrival)
	rules := e.Rules.For(&pair)
	err := e.runCommands(ctx, rules, &pair, &evidence.Sources)
	return e.Judge(ctx, rules, pair, evidence), err
}

func (e *Env) save(page string, c *browser.Capture, side *result.Side) error {
	if e.Folder == nil {
		return nil
	}
	return store.SaveCapture(e.Folder, page, c, side)
}

// CompareResponses stores and judges the responses of a pair that has arrived. It
// returns an error only if the run folder cannot be written.
func (e *Env) CompareResponses(ctx context.Context, pair result.Pair, s verdict.Sources) (_ result.Pair, err error) {
	for i, side := range pair.Sides() {
		side.ContentType, side.Base = s[i].Type, s[i].Base
		switch {
		case e.Folder == nil || s[i].Type == "":
		case i == 1 && s[0].Type != "" && s[0].Source == s[1].Source:
			side.HTML = pair.Production.HTML
		default:
			// With one label for all, the many visits to one page share a file.
			if side.HTML, err = e.Folder.Put("response", ".html.gz", store.Pack([]byte(s[i].Source))); err != nil {
				return pair, err
			}
		}
	}
	rules := e.Rules.For(&pair)
	err = e.runCommands(ctx, rules, &pair, &s)
	return verdict.Judge(ctx, rules, pair, verdict.Evidence{Sources: s}), err
}

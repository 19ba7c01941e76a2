package visit

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/dom"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/secret"
	"pagepair/core/verdict"
)

// Page is one state of the site to look at.
type Page struct {
	// Link has its name and, unless the user wrote that, what the rule takes it for.
	Link
	Steps []browser.Step
	// Role and Writes are as in project.Page.
	Role   string
	Writes project.Writes
	// Status is the one that it should answer with; 0 means success.
	Status int
	// Found is set for a page that a link or sitemap led to.
	Found bool
	// Explored is set if exploring made the steps, and Surveyed if it asks what the page offers.
	Explored, Surveyed bool
}

// View is a page in one browser at one viewport.
type View struct {
	Page     Page
	Browser  Browser
	Viewport browser.Viewport
	// LinksOnly is set for a page that is visited only for its links or functions.
	LinksOnly bool
	// Placing is set if the places of its links are wanted even so.
	Placing bool
	// Stage numbers the picture among those that the page's steps give.
	Stage int
	// Chance is zero for the run's own.
	Chance Chance
}

// Shot is what came of looking at a view on one side.
type Shot struct {
	Arrival verdict.Arrival
	// Capture is nil unless the page came.
	Capture *browser.Capture
	Links   []Link
	// Borrowed names its style sheets and scripts that redirect to the other side.
	Borrowed []string
	Guarded  Guarded

	// elements are those of the whole page, and names those of its links by their href attributes.
	elements *dom.Snapshot
	names    map[string]string
}

// failed is the arrival of a side that gave no page.
func failed(err error) verdict.Arrival {
	fate := verdict.Failed
	if errors.Is(err, browser.ErrUnsupported) {
		fate = verdict.Unsupported
	} else if errors.Is(err, browser.ErrDownload) {
		fate = verdict.Download
	}
	return verdict.Arrival{Fate: fate, Why: err.Error()}
}

// Shoot looks at a view on one side. It takes only the steps that lead to the view's stage.
func (v *Visitor) Shoot(ctx context.Context, s *Site, view View) Shot {
	view.Page.Steps = view.Page.Steps[:browser.Stages(view.Page.Steps)[view.Stage]]
	return v.ShootAll(ctx, s, view)[view.Stage]
}

// ShootAll has a shot for each stage of a view, unless the rule holds it back on that side.
// Where the steps could not go on, the shot of that place stands for all later ones.
func (v *Visitor) ShootAll(ctx context.Context, s *Site, view View) []Shot {
	page, shots := view.Page, make([]Shot, len(browser.Stages(view.Page.Steps)))
	if s = s.As(page.Role); !page.Sign.Allowed(s.Writes, false) {
		return slices.Repeat([]Shot{{Arrival: v.Held(page.Link, verdict.HeldBack), Guarded: Guarded{Action: &page.Link}}}, len(shots))
	}
	a := v.signedIn(ctx, s, view, func() attempt { return v.attempt(ctx, s, view, nil, nil) })
	for i, c := range a.earlier {
		shots[i] = v.admit(s, page.Name, a.keys, c)
	}
	last := v.lastShot(s, page, a)
	for i := len(a.earlier); i < len(shots); i++ {
		shots[i] = last
	}
	return shots
}

// Follow takes steps as they are made, and passes on the shot of each stage. It returns that of where they could not go on.
func (v *Visitor) Follow(ctx context.Context, s *Site, view View, live browser.Live, took func(stage int, shot Shot, so Guarded)) Shot {
	s = s.As(view.Page.Role)
	return v.lastShot(s, view.Page, v.attempt(ctx, s, view, placed{live, v, s}, took))
}

// placed is live steps as a side takes them.
type placed struct {
	browser.Live
	v *Visitor
	s *Site
}

func (p placed) Step(ctx context.Context, n int) (browser.Step, error) {
	step, err := p.Live.Step(ctx, n)
	if err != nil {
		return step, err
	}
	steps, err := p.v.StepsOn(p.s, step)
	return steps[0], err
}

// StepsOn gives steps their files, and their pages on one side.
func (v *Visitor) StepsOn(s *Site, steps ...browser.Step) (_ []browser.Step, err error) {
	steps = slices.Clone(steps)
	for i := range steps {
		switch step := &steps[i]; {
		case step.Action == browser.Upload:
			step.Value = project.Resolve(v.o.Dir, step.Value)
		case step.Action == browser.Go && !step.InHistory():
			name, failed := crawl.Listed(step.Value, v.Bases...)
			step.Value, err = s.address(name), errors.Join(err, failed)
		}
	}
	return steps, err
}

// An attempt is a view's captures on one side, with their secrets still in them.
type attempt struct {
	// earlier are those of the stages before the last one that was reached.
	earlier []*browser.Capture
	last    *browser.Capture
	err     error
	// asked is the address, and keys are those of the sign-in that went with it.
	asked  string
	keys   secret.Keys
	seen   Guarded
	onward *Link
}

func (v *Visitor) attempt(ctx context.Context, s *Site, view View, live browser.Live, took func(int, Shot, Guarded)) (a attempt) {
	page := view.Page
	request := v.o.Request(s, page.Name, view.Viewport)
	if request.Steps, a.err = v.StepsOn(s, page.Steps...); a.err != nil {
		return a
	}
	a.keys = secret.InSession(request.Site.Session)
	request.Secrets = append(request.Secrets, a.keys.Sure...)
	request.LinksOnly, request.Outline, request.Aliases, request.Live = view.LinksOnly, view.Placing, aliases(v.Bases), live
	chance := v.ChanceOf(view)
	request.Clock, request.Seed = chance.Clock, chance.Seed
	g := v.guard(s, page, a.keys, &request)
	request.Status, request.Acts = page.Status, g.acts(request.URL, page.Sign)
	request.Shots = func(stage int, c *browser.Capture) {
		if c.Gaps = append(c.Gaps, view.Browser.gaps[view.Viewport]...); took == nil {
			a.earlier = append(a.earlier[:stage], c)
			return
		}
		seen, _ := g.report(c)
		took(stage, v.admit(s, page.Name, a.keys, c), seen)
	}
	a.last, a.err = v.capture(ctx, view.Browser, request)
	// A base typed as /v2 may mean that page or the folder /v2/.
	if where, query, _ := strings.Cut(request.URL, "?"); a.err == nil && a.last.Status == http.StatusNotFound && page.Name == "/" && !strings.HasSuffix(where, "/") &&
		len(a.earlier) == 0 && live == nil && (len(page.Steps) == 0 || a.last.URL == a.last.Arrived) {
		request.URL = strings.TrimSuffix(where+"/?"+query, "?")
		if folder, err := v.capture(ctx, view.Browser, request); err == nil && folder.Status < 400 {
			a.last = folder
		}
	}
	a.asked = request.URL
	a.seen, a.onward = g.report(a.last)
	return a
}

func (v *Visitor) lastShot(s *Site, page Page, a attempt) Shot {
	if a.onward != nil {
		return Shot{Arrival: v.Held(*a.onward, verdict.LedToHeld), Guarded: Guarded{Action: a.onward}}
	} else if a.err != nil {
		return Shot{Arrival: failed(v.o.Secrets.With(append(secret.InText(a.err.Error()), a.keys.Sure...)...).Error(a.err))}
	}
	shot := v.admit(s, page.Name, a.keys, a.last)
	if shot.Guarded = a.seen; page.Explored || a.last.HaltedAt > 0 {
		shot.Arrival.Blocked, shot.Arrival.HaltedAt = a.seen.Blocked, a.last.HaltedAt
		shot.Arrival.MayWrite = s.Allows(page.Writes)
	}
	return shot
}

// Describe records in a side all of the shot but its files.
func (s Shot) Describe(side *result.Side) {
	if c := s.Capture; c != nil {
		side.URL, side.HTTPStatus, side.Ended = c.URL, c.Status, s.Arrival.Ended
		side.Size, side.Scale, side.Rest = c.Screens[0].Size, c.Scale, c.Rest
		side.Borrowed, side.Vitals, side.Gaps, side.Warnings = s.Borrowed, c.Vitals, c.Gaps, c.Warnings
	}
}

// Screens are the shot's, as the oracles take them.
func (s Shot) Screens() (screens []verdict.Screen) {
	if s.Capture != nil {
		for _, screen := range s.Capture.Screens {
			screens = append(screens, verdict.Screen{File: screen.PNG, Elements: screen.Elements, Title: screen.Title, Size: screen.Size, Part: screen.Part})
		}
	}
	return screens
}

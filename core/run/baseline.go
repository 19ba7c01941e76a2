package run

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"pagepair/core/action"
	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/store"
)

var errNotInBaseline = errors.New("the page is not in the baseline")

// recipe is raised whenever an unchanged page may be captured differently.
const recipe = 2

const system = runtime.GOOS + "/" + runtime.GOARCH

func (p *pipeline) openBaseline() (*store.Baseline, error) {
	return store.OpenBaseline(project.Resolve(p.Dir, p.app.Baseline))
}

func (p *pipeline) holdBaseline(ctx context.Context) (*store.Baseline, error) {
	if p.app.Baseline == "" {
		return nil, errors.New("the project names no baseline; add a folder for it, such as baseline: pagepair-baseline")
	}
	dir := project.Resolve(p.Dir, p.app.Baseline)
	return store.HoldBaseline(ctx, dir, func() {
		p.report(Event{Doing: "Waiting for another update", Warning: "another pagepair is updating " + dir + "; waiting for it to end"})
	})
}

// recall is the baseline's stand-in for a look at production.
func (c comparer) recall(t task) shot {
	if !t.page.sign.Allowed(c.mayWrite(Production), false) {
		return shot{err: &heldError{link: t.page.link}}
	}
	stored, ok := c.baseline.Page(t.key)
	if !ok {
		return shot{err: errNotInBaseline}
	}
	s := shot{links: c.linksTo(stored.Links), arrived: stored.Arrived, ended: stored.Ended}
	s.Capture = &browser.Capture{URL: stored.URL, Status: stored.HTTPStatus, Size: stored.Size, Scale: stored.Scale, Rest: stored.Rest, Warnings: slices.Clone(stored.Warnings)}
	if !t.ours {
		return s
	}
	if version := t.browser.Version(); majorVersion(version) != majorVersion(stored.BrowserVersion) || stored.System != system {
		mismatch := fmt.Sprintf("the baseline was made with %s on %s, but this run uses %s on %s; text and controls may look different for that reason alone, so update the baseline where the runs are made",
			stored.BrowserVersion, stored.System, version, system)
		c.warn(mismatch)
		s.Warnings = append(s.Warnings, mismatch)
	}
	dir := c.baseline.Dir()
	var errs [3]error
	s.PNG, errs[0] = readStored(dir, stored.Image)
	if errs[0] == nil && !strings.Contains(stored.Image, store.Digest(s.PNG)) {
		errs[0] = fmt.Errorf("%s is not the picture that was stored; fetch it (git lfs pull) or update the baseline", stored.Image)
	}
	s.Elements, errs[1] = readElements(dir, stored.Elements)
	s.HTML, errs[2] = readPacked(dir, stored.HTML)
	if err := errors.Join(errs[:]...); err != nil {
		return shot{err: err, links: s.links}
	}
	// An older recipe left in what today's takes out of the other side.
	clean(s.Capture, c.secrets.With(secretsIn(s.Capture)...))
	return s
}

// noteOlderRecipe adds to a pair that differs from its baseline that the way of capturing may be why.
func (c comparer) noteOlderRecipe(pair *result.Pair) {
	if stored, ok := c.baseline.Page(pair.Key); ok && stored.Recipe < recipe && pair.Status == result.Different {
		pair.Production.Warnings = append(pair.Production.Warnings, "an older pagepair stored this page, so storing it again may be all that it needs")
		pair.Warnings = sideWarnings(*pair)
	}
}

// majorVersion turns "Chrome/140.0.7339.80" into "Chrome/140".
func majorVersion(version string) string {
	major, _, _ := strings.Cut(version, ".")
	return major
}

// BaselineUpdate says what UpdateBaseline did, by page name.
type BaselineUpdate struct {
	Dir      string   `json:"dir"`
	Stored   []string `json:"stored"`
	Removed  []string `json:"removed"`
	Warnings []string `json:"warnings"`
	// Failed pages keep what the baseline held for them.
	Failed []BaselineFailure `json:"failed"`
}

// BaselineFailure is a page that could not be stored.
type BaselineFailure struct {
	Name  string `json:"name"`
	Error string `json:"error"`
}

// UpdateBaseline captures production, or the project's only site, into the
// project's baseline: the pages that o.Only matches, or else all, and then it
// also drops those that the site no longer has. A page that fails keeps its old
// capture. If the update is interrupted, the baseline stays as it was.
func UpdateBaseline(ctx context.Context, o Options) (*BaselineUpdate, error) {
	o.Shard = Shard{}
	return call(o, func(p *pipeline) (*BaselineUpdate, error) { return p.updateBaseline(ctx) })
}

func (p *pipeline) updateBaseline(ctx context.Context) (*BaselineUpdate, error) {
	baseline, err := p.holdBaseline(ctx)
	if err != nil {
		return nil, err
	}
	defer baseline.Close()
	v, err := p.visit(ctx, Production)
	if err != nil {
		return nil, err
	}
	defer v.close()
	fresh := map[string]store.BaselinePage{}
	judged := map[string]result.Pair{}
	err = v.walk(ctx, func(ctx context.Context, t task) ([]link, error) {
		s := v.shoot(ctx, v.sites[0], t, nil)
		if !t.ours || ctx.Err() != nil {
			return s.links, nil
		}
		// What would be an error or be skipped if both sides showed it is no reference.
		pair := newPair(result.Sites, t.key, t.name)
		v.rule(&pair, t.page, s, s)
		stored := store.BaselinePage{
			Key: t.key, Name: t.name, BrowserVersion: t.browser.Version(), System: system,
			Arrived: s.arrived, Ended: s.ended, Recipe: recipe,
		}
		if pair.Status == result.Same {
			for _, l := range s.links {
				if l.sign.Kind == action.Page && p.secrets.Text(l.name) == l.name {
					stored.Links = append(stored.Links, l.name)
				}
			}
			describe(&stored.Side, t, s)
			if err := saveCapture(baseline, t.name, s.Capture, &stored.Side); err != nil {
				return nil, err
			}
		} else if pair.Error != "" {
			pair.Error = whyNoReference(t.page, s, pair.Error)
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		fresh[t.key], judged[t.key] = stored, pair
		p.done++
		p.emit(Event{Doing: t.name})
		return s.links, nil
	})
	if ctx.Err() != nil {
		err = fmt.Errorf("the update was stopped, and the baseline is as it was: %w", ctx.Err())
	} else if err == nil && len(p.keys) == 0 {
		err = p.nothingFound()
	}
	if err != nil {
		return nil, err
	}
	return p.commitBaseline(baseline, fresh, judged)
}

// whyNoReference rewords a pair's error for one side.
func whyNoReference(pg page, s shot, asPair string) string {
	switch {
	case s.err != nil:
		return s.err.Error()
	case !pg.expects(s.Status):
		return fmt.Sprintf("it answered %s; %s", statusName(s.Status), statusHint(pg, s.Status))
	case s.FailedStep != "":
		return s.FailedStep
	default:
		return strings.NewReplacer("both sides show", "it shows", "both sides", "it", "neither was", "it was not").Replace(asPair)
	}
}

func (p *pipeline) commitBaseline(baseline *store.Baseline, fresh map[string]store.BaselinePage, judged map[string]result.Pair) (*BaselineUpdate, error) {
	update := &BaselineUpdate{Dir: baseline.Dir(), Stored: []string{}, Removed: []string{}, Failed: []BaselineFailure{}, Warnings: append([]string{}, p.warnings...)}
	var put []store.BaselinePage
	for _, key := range p.keys {
		switch pair := judged[key]; pair.Status {
		case result.Same:
			put = append(put, fresh[key])
			update.Stored = append(update.Stored, pair.Name)
			for _, warning := range fresh[key].Warnings {
				update.Warnings = append(update.Warnings, pair.Name+": "+warning)
			}
		case result.Error:
			update.Failed = append(update.Failed, BaselineFailure{pair.Name, pair.Error})
		}
	}
	var drop []string
	for _, old := range baseline.Pages() {
		// After a failure the crawl may have missed pages that still exist.
		pair, seen := judged[old.Key]
		if pair.Status == result.Skipped || !seen && len(p.Only) == 0 && len(update.Failed) == 0 {
			drop, update.Removed = append(drop, old.Key), append(update.Removed, old.Name)
		}
	}
	update.Stored, update.Removed, update.Failed = slices.Compact(update.Stored), slices.Compact(update.Removed), slices.Compact(update.Failed)
	return update, baseline.Commit(put, drop)
}

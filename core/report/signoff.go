package report

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html/template"
	"image"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/disintegration/imaging"

	"pagepair/core/picture"
	"pagepair/core/result"
	"pagepair/core/store"
	"pagepair/core/verdict"
)

// illustrated is how many decisions get pictures, so that the sheet can be mailed.
const illustrated = 150

type signOffSection struct {
	Title, Class string
	Items        []*signOffItem
}

// A signOffItem is one decision, or one change that awaits one.
type signOffItem struct {
	ruling
	Summary string
	Pages   []string
	Shots   []shot
}

type ruling struct {
	ID, By, Note string
	When         time.Time
	verdict      store.Verdict
}

type shot struct {
	Label  string
	Source template.URL
}

// SignOff writes one self-contained HTML page of what was accepted and rejected
// in the run in dir, by whom and why, and of what is still open.
func SignOff(w io.Writer, dir string, run *result.Run, approvals *store.Approvals) error {
	judged := *run
	judged.Pairs = slices.Clone(run.Pairs)
	rejected, open := &signOffSection{"Rejected", "rejected", nil}, &signOffSection{"Not reviewed", "open", nil}
	failed, accepted := &signOffSection{"Not compared", "error", nil}, &signOffSection{"Accepted", "accepted", nil}
	sections := map[store.Verdict]*signOffSection{store.Rejected: rejected, store.Accepted: accepted, "": open}
	items, label := map[ruling]*signOffItem{}, labels(run)
	for i := range judged.Pairs {
		pair := &judged.Pairs[i]
		approvals.Apply(pair)
		if pair.Status == result.Error || pair.Status == result.Skipped {
			why := strings.Join(append(failureOf(pair), pair.Warnings...), "; ")
			failed.Items = append(failed.Items, &signOffItem{Summary: why, Pages: []string{label[pair.Key]}})
		}
		pictures := map[string]*image.NRGBA{}
		for _, change := range pair.Changes {
			d, _ := approvals.Lookup(change.ID, pair.Key)
			r := ruling{change.ID, d.By, d.Note, d.When, d.Verdict}
			if items[r] == nil {
				items[r] = &signOffItem{ruling: r, Summary: Describe(change)}
				sections[r.verdict].Items = append(sections[r.verdict].Items, items[r])
				if len(items) <= illustrated {
					items[r].Shots = shots(dir, pair, change, pictures)
				}
			}
			items[r].Pages = slices.Compact(append(items[r].Pages, label[pair.Key]))
		}
	}
	verdict.Conclude(&judged, approvals.Apply)
	return render(w, "signoff.html", struct {
		heading
		Sites    string
		Sections []*signOffSection
	}{headingOf(&judged, "signoff.css"), sitesOf(run), []*signOffSection{rejected, open, failed, accepted}})
}

func sitesOf(run *result.Run) string {
	for i := range run.Pairs {
		a, errA := url.Parse(run.Pairs[i].Production.URL)
		b, errB := url.Parse(run.Pairs[i].Staging.URL)
		if errA == nil && errB == nil && a.Host != "" && b.Host != "" {
			return fmt.Sprintf("%s against %s.", b.Host, a.Host)
		}
	}
	return ""
}

// shots cuts the change and its surroundings out of both sides. A picture that
// cannot be read is left out: the decision is what the sheet is for.
func shots(dir string, pair *result.Pair, change result.Change, loaded map[string]*image.NRGBA) []shot {
	if change.Production == (result.Box{}) && change.Staging == (result.Box{}) {
		return nil
	}
	a, b := change.Production.Rect(), change.Staging.Rect()
	size := image.Pt(max(a.Dx(), b.Dx()), min(max(a.Dy(), b.Dy()), 900))
	margin := image.Pt(max(24, (400-size.X)/2), max(24, (100-size.Y)/2))
	var out []shot
	for i, side := range pair.Sides() {
		name := pair.Shown(change.Screen)[i].Image
		if _, tried := loaded[name]; !tried {
			loaded[name], _ = picture.Load(filepath.Join(dir, filepath.FromSlash(name)))
		}
		if loaded[name] == nil {
			continue
		}
		corner := []image.Point{a.Min, b.Min}[i]
		part := imaging.Crop(loaded[name], image.Rectangle{corner.Sub(margin), corner.Add(size).Add(margin)})
		var encoded bytes.Buffer
		if picture.Encode(&encoded, imaging.Fit(part, 840, 600, imaging.Linear)) == nil {
			out = append(out, shot{side.Label, template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(encoded.Bytes()))})
		}
	}
	return out
}

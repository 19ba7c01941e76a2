package run

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"pagepair/core/atomicfile"
	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/replay"
)

// Take says what to record.
type Take struct {
	Side Side
	// Start is the first page. If it has steps, they stand in for the tester.
	Start project.Page
	// File is the HAR file to write.
	File string
	// Done ends the recording when it is closed, as does closing the browser.
	Done <-chan struct{}
}

// Record opens a side in a visible browser, signed in as the project says, and
// writes the requests that the tester causes there.
func Record(ctx context.Context, o Options, take Take) (replay.Saved, error) {
	return call(o, func(p *pipeline) (replay.Saved, error) { return p.record(ctx, take) })
}

func (p *pipeline) record(ctx context.Context, take Take) (saved replay.Saved, err error) {
	recorder, ok := p.Browsers.(browser.Recorder)
	if !ok {
		return saved, errors.New("no browser is at hand to record with")
	}
	choice := project.Browser{Name: "chrome"}
	if i := slices.IndexFunc(p.app.Browsers, func(b project.Browser) bool { return b.WebDriver == "" && (b.Name == "chromium" || b.Name == "edge") }); i >= 0 {
		choice = p.app.Browsers[i]
	}
	p.app.Browsers = []project.Browser{choice}
	v, err := p.signedIn(ctx, take.Side)
	if err != nil {
		return saved, err
	}
	v.close()
	s := v.sites[0]
	// A listed page has its ${NAMES} filled in by now.
	if i := slices.IndexFunc(p.App.Pages, func(pg project.Page) bool {
		return pg.Path == take.Start.Path && slices.Equal(pg.Steps, take.Start.Steps)
	}); i >= 0 {
		take.Start = p.app.Pages[i]
	}
	name, err := crawl.Listed(take.Start.Path, v.bases()...)
	if err != nil {
		return saved, err
	}
	request := p.request(s, name, p.app.Viewports[0])
	request.Steps = take.Start.Steps
	p.announce("Recording")
	recording, err := recorder.Record(ctx, browser.Choice(choice), request, take.Done)
	if err != nil {
		return saved, err
	}
	if saved, err = replay.Save(recording, s.base, p.secrets.With(s.keys.Likely...)); err != nil {
		return saved, err
	}
	if saved.Requests == 0 {
		return saved, errors.New("no request went to the site, so nothing was saved; check its address")
	}
	return saved, atomicfile.Write(take.File, saved.HAR)
}

// NewRecording names a file in dir that does not exist yet.
func NewRecording(dir string) string {
	path := filepath.Join(dir, "recording.har")
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = filepath.Join(dir, fmt.Sprintf("recording-%d.har", n))
	}
}

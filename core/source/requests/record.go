package requests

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
	"pagepair/core/result"
	"pagepair/core/source"
	"pagepair/core/visit"
)

// Take says what to record.
type Take struct {
	Side result.SideName
	// Start is the first page. If it has steps, they stand in for the tester.
	Start project.Page
	// File is the HAR file to write.
	File string
	// Done ends the recording when it is closed, as does closing the browser.
	Done <-chan struct{}
}

// Record opens a side in a visible browser, signed in as the project says, and
// writes the requests that the tester causes there.
func Record(ctx context.Context, env *source.Env, take Take) (saved replay.Saved, err error) {
	recorder, ok := env.Browsers.(browser.Recorder)
	if !ok {
		return saved, errors.New("no browser is at hand to record with")
	}
	choice := env.App.Recorder()
	env.App.Browsers = []project.Browser{choice}
	v, err := visit.OpenForRequests(ctx, &env.Options, take.Side)
	if err != nil {
		return saved, err
	}
	v.Close()
	s := v.Sites[0].As(take.Start.Role)
	// A listed page has its ${NAMES} filled in by now.
	if i := slices.IndexFunc(env.Written.Pages, func(pg project.Page) bool {
		return pg.Path == take.Start.Path && slices.Equal(pg.Steps, take.Start.Steps)
	}); i >= 0 {
		take.Start = env.App.Pages[i]
	}
	if take.Start.Writes != "" && !s.Allows(take.Start.Writes) && len(take.Start.Steps) > 0 {
		return saved, fmt.Errorf("this flow may not write to %s, and its requests would be sent there; log it on another side, or change its writes", take.Side)
	}
	name, err := crawl.Listed(take.Start.Path, v.Bases...)
	if err != nil {
		return saved, err
	}
	request := env.Request(s, name, env.App.Viewports[0])
	if request.Steps, err = v.StepsOn(s, slices.DeleteFunc(slices.Clone(take.Start.Steps), func(s browser.Step) bool { return s.Action == browser.Shot })...); err != nil {
		return saved, err
	}
	env.Progress.Doing("Logging requests")
	recording, err := recorder.Record(ctx, browser.Choice(choice), request, take.Done)
	if err != nil {
		return saved, err
	}
	if saved, err = replay.Save(recording, s.Base, env.Secrets.With(s.Keys.Likely...)); err != nil {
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

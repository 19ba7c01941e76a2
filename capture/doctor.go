package capture

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"pagepair/capture/child"
	"pagepair/core/browser"
)

// Diagnosis says whether a browser can capture pages.
type Diagnosis struct {
	Name string `json:"name"`
	// Path is the program, or empty for a browser at a WebDriver address.
	Path    string `json:"path"`
	Version string `json:"version"`
	// Problem is empty if it works, and otherwise says what to do.
	Problem string `json:"problem"`
	// Missing is set if the problem is only that it is not installed.
	Missing bool `json:"missing"`
	// Limits are what it cannot do, though it works.
	Limits []string `json:"limits"`
	// Answers are those to the pages that it was given.
	Answers []Answer `json:"answers"`
}

// Doctor tries browsers on a small page that needs no network: the given ones,
// or else each kind that this system can have. Those that work then open the pages.
func Doctor(ctx context.Context, pages []browser.Request, choices ...browser.Choice) []Diagnosis {
	if len(choices) == 0 {
		choices = []browser.Choice{{Name: "chrome"}, {Name: "firefox"}}
		if own := map[string]string{"linux": "webkit", "darwin": "safari"}[runtime.GOOS]; own != "" {
			choices = append(choices, browser.Choice{Name: own})
		}
	}
	found := make([]Diagnosis, len(choices))
	var all sync.WaitGroup
	for i, choice := range choices {
		all.Go(func() {
			d := &found[i]
			d.Name, d.Limits = choice.Name, []string{}
			if err := d.try(ctx, choice, pages); err != nil {
				var missing *child.MissingError
				d.Problem, d.Missing = err.Error(), errors.As(err, &missing)
			}
		})
	}
	all.Wait()
	return found
}

func (d *Diagnosis) try(ctx context.Context, choice browser.Choice, pages []browser.Request) (err error) {
	if choice.WebDriver == "" {
		if d.Path, _, err = installed(choice.Name); err != nil {
			return err
		}
	}
	b, err := NewLauncher().Launch(ctx, choice)
	if err != nil {
		return err
	}
	defer b.Close()
	d.Version = b.Version()
	page := browser.Request{URL: "data:text/html,<span>pagepair</span>", Viewport: browser.Viewport{Width: 800, Height: 400}, Locale: "en-US", TimeZone: "UTC"}
	limits, err := b.Check(ctx, page)
	for _, limit := range limits {
		d.Limits = append(d.Limits, limit.Text)
	}
	if err != nil {
		return err
	}
	c, err := b.Capture(ctx, page)
	if err != nil {
		return err
	}
	if boxes, _ := c.Screens[0].Elements.Match("span"); len(boxes) == 0 || boxes[0][2] <= boxes[0][0] { // the selector is valid
		return errors.New("it draws no text; install fonts (on Debian: sudo apt install fonts-liberation)")
	}
	for _, page := range pages {
		d.Answers = append(d.Answers, b.(*pool).reach(ctx, page))
	}
	return nil
}

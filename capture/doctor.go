package capture

import (
	"context"
	"errors"

	"pagepair/capture/chromium"
	"pagepair/core/browser"
)

// Diagnosis says whether a browser can capture pages.
type Diagnosis struct {
	Name    string `json:"name"`
	Path    string `json:"path"`
	Version string `json:"version"`
	// Problem is empty if it works, and otherwise says what to do.
	Problem string `json:"problem"`
}

// Doctor tries each kind of browser on a small page that needs no network.
func Doctor(ctx context.Context) []Diagnosis {
	d := Diagnosis{Name: "chrome"}
	var err error
	if d.Path, err = chromium.Find(d.Name); err == nil {
		d.Version, err = trial(ctx, browser.Choice{Name: d.Name})
	}
	if err != nil {
		d.Problem = err.Error()
	}
	return []Diagnosis{d}
}

func trial(ctx context.Context, choice browser.Choice) (version string, err error) {
	b, err := NewLauncher().Launch(ctx, choice)
	if err != nil {
		return "", err
	}
	defer b.Close()
	c, err := b.Capture(ctx, browser.Request{URL: "data:text/html,<span>pagepair</span>", Viewport: browser.Viewport{Width: 320, Height: 200}})
	if err != nil {
		return b.Version(), err
	}
	if boxes, _ := c.Elements.Match("span"); len(boxes) == 0 || boxes[0][2] <= boxes[0][0] { // the selector is valid
		err = errors.New("it draws no text; install fonts (on Debian: sudo apt install fonts-liberation)")
	}
	return b.Version(), err
}

package capture

import (
	"context"
	"embed"
	"strings"
	"sync"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

//go:embed explore/*.js
var exploreFiles embed.FS

var exploreSource = sync.OnceValue(func() string { return joined(exploreFiles, "explore/*.js") })

// exploringScript is pageScript with the files of explore/ in a block within its scope.
func exploringScript(settings pageSettings, exploring *browser.Exploring) string {
	return strings.TrimSuffix(pageScript(settings), scriptEnd) + "{\nconst exploring = " + literal(exploring) + ";\n" + exploreSource() + "}\n" + scriptEnd
}

// setGate lets every frame's sockets send, or stops them.
func (t *tab) setGate(ctx context.Context, open bool) error {
	if t.request.Exploring == nil {
		return nil
	}
	return t.everywhere(func(frame engine.Frame) error {
		_, err := call[none](ctx, t, frame, "setGate", open)
		return err
	})
}

// survey lists what the frozen page offers. Its functions are left out unless they were asked for.
func (t *tab) survey(ctx context.Context, c *browser.Capture) (err error) {
	if e := t.request.Exploring; e != nil {
		c.Offer, err = call[browser.Offer](ctx, t, engine.Top, "survey", e.Survey)
	}
	return err
}

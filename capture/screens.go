package capture

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"pagepair/capture/engine"
	"pagepair/core/browser"
	"pagepair/core/dom"
	"pagepair/core/picture"
	"pagepair/core/result"
)

// maxScreens bounds those of one page.
const maxScreens = 30

// part is one element that the first screen may not show all of; see page/parts.js.
type part struct {
	Kind result.PartKind
	// By is what moves: "page", "itself", "wheel", "row", or "alone" for nothing.
	By string
	// Name is its tag and id, and Heading its label or first words.
	Name, Heading string
	// Page is set if it is all of the page.
	Page bool
	Box  dom.Box
	// late is set if a timer has shown it.
	late bool
}

func (p part) title() string {
	how := "While scrolling"
	switch {
	case p.late:
		how = "After some seconds"
	case p.Kind == result.Passing:
		how = "Once scrolled"
	case p.By == "row":
		how = "All slides"
	case p.By != "page" && !p.Page:
		how = "Inside a box"
	}
	// Cut between words, so that it leaves no half of a secret.
	words := strings.Fields(p.Heading)
	for len(strings.Join(words, " ")) > 32 {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return how
	}
	return fmt.Sprintf("%s (%s)", how, strings.Join(words, " "))
}

func scaled(b dom.Box, scale float64) (box result.Box) {
	for i, edge := range b {
		box[i] = int(math.Round(edge * scale))
	}
	return box
}

// lacking is what the first screen may not show.
type lacking struct {
	Parts []part
	// LateTimers is set if some would fire within seconds.
	LateTimers bool
}

// addScreens checks the first screen against the frozen page, and adds one for each part that it lacks.
func (t *tab) addScreens(ctx context.Context, c *browser.Capture) error {
	var found lacking
	err := t.within(ctx, "what the first picture lacks", func(ctx context.Context) (err error) {
		if err = t.addUncovered(ctx, c); err != nil {
			return err
		}
		if found, err = call[lacking](ctx, t, engine.Top, "parts", none(nil)); err != nil || len(found.Parts) == 0 && !found.LateTimers {
			return err
		}
		return t.everywhere(func(frame engine.Frame) error {
			_, err := call[none](ctx, t, frame, "thaw", none(nil))
			return err
		})
	})
	if err == nil {
		err = t.walkParts(ctx, c, found.Parts)
	}
	if err == nil {
		err = t.within(ctx, "what no picture shows", t.noteUnseen)
	}
	// Exploring would take what a timer sends for the doing of its last step.
	if err == nil && found.LateTimers && t.request.Exploring == nil {
		err = t.addLate(ctx, c)
	}
	if errors.Is(err, engine.ErrGone) {
		return nil // walkParts has named what that cost
	}
	return err
}

// addUncovered shoots the top of the page without the bars and dialogs that lie over it.
func (t *tab) addUncovered(ctx context.Context, c *browser.Capture) error {
	// What is cut at the picture's lower edge then lies well away from any bar.
	area := image.Rect(0, 0, min(t.size[0], int(maxWidth/c.Scale)), min(t.size[1], 2*(t.seen[1]-t.seen[0])))
	under, err := call[*struct {
		Box      dom.Box
		Elements *dom.Snapshot
	}](ctx, t, engine.Top, "uncover", struct {
		Properties []string `json:"properties"`
		Height     int      `json:"height"`
	}{dom.Properties(), area.Dy()})
	if err != nil || under == nil {
		return err
	}
	screen := browser.Screen{Title: "Under the bars", Elements: under.Elements, Part: result.Part{Kind: result.Covered, Box: scaled(under.Box, c.Scale)}}
	var strips [][]byte
	if err = t.shootStrips(ctx, area, c.Scale, func(strip []byte) { strips = append(strips, strip) }); err != nil {
		return err
	}
	if screen.PNG, screen.Size, err = picture.Stack(strips); err != nil {
		return err
	}
	if err = t.addMaterials(ctx, engine.Top, screen.Elements); err != nil {
		return err
	}
	c.Screens = append(c.Screens, screen)
	return t.tell(ctx, "coverAgain")
}

// addLate lets the timers of a few seconds fire, and adds what they show.
func (t *tab) addLate(ctx context.Context, c *browser.Capture) error {
	var parts []part
	err := t.within(ctx, "the page's timers", func(ctx context.Context) (err error) {
		if err = t.tell(ctx, "fireLateTimers"); err != nil {
			return err
		}
		if err = t.settle(ctx, span{MS: afterScroll, Longest: shortTimers, Park: true, Stop: true}); err == nil {
			parts, err = call[[]part](ctx, t, engine.Top, "lateParts", none(nil))
		}
		return err
	})
	for i := range parts {
		parts[i].late = true
	}
	if err != nil {
		return err
	}
	return t.walkParts(ctx, c, parts)
}

// walkParts returns engine.ErrGone if the page was replaced on the way.
func (t *tab) walkParts(ctx context.Context, c *browser.Capture, parts []part) error {
	for i, p := range parts {
		if len(c.Screens) == maxScreens {
			t.miss("screens", fmt.Sprintf("the page has more than %d parts that scroll by themselves, and the rest were not scrolled; hide some", maxScreens))
			return nil
		}
		var w walked
		err := t.walk(ctx, i, p, &w)
		gone := errors.Is(err, engine.ErrGone)
		if err != nil && !gone {
			return err
		}
		if gone {
			w.cut = "the page went elsewhere as it was scrolled"
		}
		if w.cut != "" {
			t.miss("rest of "+p.Name, fmt.Sprintf("not all of %s was seen: %s", p.Name, w.cut))
		}
		if w.fresh {
			screen := browser.Screen{Title: p.title(), Part: result.Part{Kind: p.Kind, Element: p.Name, Box: scaled(p.Box, c.Scale)}}
			if err := w.stops.join(&screen, c.Scale); err != nil {
				return err
			}
			c.Screens = append(c.Screens, screen)
		}
		if gone {
			return err
		}
	}
	return nil
}

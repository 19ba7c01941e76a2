package verdict

import (
	"bytes"
	"fmt"
	"image"
	"slices"

	"golang.org/x/sync/errgroup"

	"pagepair/core/dom"
	"pagepair/core/markup"
	"pagepair/core/result"
)

// Evidence is what the oracles look at, beside what the pair's sides record.
type Evidence struct {
	// Screens are production's and staging's. A side that is missing has none.
	Screens [2][]Screen
	Sources Sources
}

// Screen is one picture of a side: as a file, decoded, or both.
type Screen struct {
	File    []byte
	Picture *image.NRGBA
	// Elements is nil for a stored screenshot.
	Elements *dom.Snapshot
	// These are as in result.Screen, and may be zero for a stored screenshot.
	Title string
	Size  [2]int
	Part  result.Part
}

// Sources are both sides' responses, as the HTML oracles read them. One with no Type is missing.
type Sources [2]markup.Response

// screens is the number of screens of the side that has more.
func (e Evidence) screens() int { return max(len(e.Screens[0]), len(e.Screens[1])) }

// screen is zero where the side lacks it.
func (e Evidence) screen(side, n int) Screen {
	if n < len(e.Screens[side]) {
		return e.Screens[side][n]
	}
	return Screen{}
}

func (s Screen) missing() bool { return s.File == nil && s.Picture == nil }

func (s Screen) equals(other Screen) bool {
	return s.Picture != nil && s.Picture == other.Picture || s.File != nil && bytes.Equal(s.File, other.File)
}

// A decoder turns a file into its picture.
type decoder func([]byte) (*image.NRGBA, error)

// decoded returns the evidence with both pictures of screen n.
func (e Evidence) decoded(pair *result.Pair, n int, decode decoder) (Evidence, error) {
	equal := e.screen(0, n).equals(e.screen(1, n))
	var both errgroup.Group
	for side, stored := range pair.Sides() {
		if s := e.screen(side, n); s.missing() || s.Picture != nil {
			continue
		}
		e.Screens[side] = slices.Clone(e.Screens[side])
		if s := &e.Screens[side][n]; side == 0 || !equal {
			both.Go(func() (err error) {
				if s.Picture, err = decode(s.File); err != nil {
					return fmt.Errorf("%s: %w", stored.Screen(n).Image, err)
				}
				return nil
			})
		}
	}
	err := both.Wait()
	if equal && e.Screens[1][n].Picture == nil {
		e.Screens[1][n].Picture = e.Screens[0][n].Picture
	}
	return e, err
}

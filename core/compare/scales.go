package compare

import (
	"context"
	"image"
	"math"

	"golang.org/x/image/draw"

	"pagepair/core/pixeldiff"
	"pagepair/core/result"
)

// acrossScales compares sides of different density at the lower of the two, and
// gives the result in each side's own pixels.
func acrossScales(ctx context.Context, production, staging Side, s Settings) (*Comparison, error) {
	scale := min(production.Scale, staging.Scale)
	a, b := production.Scale/scale, staging.Scale/scale
	if s.Tolerance != pixeldiff.Exact {
		s.Tolerance = pixeldiff.Relaxed
	}
	c, err := compareSides(ctx, production.reduced(scale), staging.reduced(scale), s)
	if err != nil {
		return nil, err
	}
	c.warn("production has %g pixels per CSS pixel and staging %g, so they were compared at %g with the %s tolerance; capture both alike for a finer result",
		production.Scale, staging.Scale, scale, s.Tolerance)

	c.Production, c.Staging = c.Production.Resized(production.Image.Rect.Max), c.Staging.Resized(staging.Image.Rect.Max)
	for i := range c.Changes {
		change := &c.Changes[i]
		change.Production, change.Staging = enlargedBox(change.Production, a), enlargedBox(change.Staging, b)
		if cause := change.Cause; cause != nil {
			cause.Production, cause.Staging = enlargedBox(cause.Production, a), enlargedBox(cause.Staging, b)
		}
	}
	for i, area := range c.Areas {
		c.Areas[i].Production = enlargedBox(result.BoxOf(area.Production), a).Rect()
		c.Areas[i].Staging = enlargedBox(result.BoxOf(area.Staging), b).Rect()
	}
	endA, endB := production.Image.Rect.Dy(), staging.Image.Rect.Dy()
	for i := len(c.Alignment) - 1; i >= 0; i-- {
		topA, topB := min(times(c.Alignment[i].Production, a), endA), min(times(c.Alignment[i].Staging, b), endB)
		c.Alignment[i] = pixeldiff.Band{Production: topA, Staging: topB, ProductionHeight: endA - topA, StagingHeight: endB - topB}
		endA, endB = topA, topB
	}
	// What has one set of coordinates takes production's.
	c.Plain = c.Plain.Resized(image.Pt(times(c.Plain.Size().X, a), times(c.Plain.Size().Y, a)))
	if c.Unwatched != nil {
		c.Unwatched = c.Unwatched.Resized(c.Plain.Size())
	}
	for i, at := range c.Probes {
		c.Probes[i] = image.Pt(times(at.X, a), times(at.Y, a))
	}
	if f := c.FirstFailure; f != nil {
		f.X, f.Y = times(f.X, a), times(f.Y, a)
	}
	return c, nil
}

func (s Side) reduced(scale float64) Side {
	if s.Scale == scale {
		return s
	}
	size, factor := s.Image.Rect.Size(), scale/s.Scale
	small := image.NewNRGBA(image.Rect(0, 0, max(times(size.X, factor), 1), max(times(size.Y, factor), 1)))
	draw.ApproxBiLinear.Scale(small, small.Rect, s.Image, s.Image.Rect, draw.Src, nil)
	s.Image, s.Scale = small, scale
	return s
}

func times(n int, factor float64) int { return int(math.Round(float64(n) * factor)) }

func enlargedBox(b result.Box, factor float64) result.Box {
	return result.Box{times(b[0], factor), times(b[1], factor), times(b[2], factor), times(b[3], factor)}
}

package compare

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"pagepair/core/pixeldiff"
	"pagepair/core/probe"
	"pagepair/core/result"
)

// Pair compares two captures at equal coordinates.
func Pair(ctx context.Context, production, staging Side, s Settings) (*Comparison, error) {
	a, b := production.Image, staging.Image
	size := a.Rect.Union(b.Rect).Max
	c := &Comparison{Plain: pixeldiff.NewMask(size)}
	c.Production, c.Staging = c.Plain, c.Plain
	c.Alignment = pixeldiff.Alignment{{ProductionHeight: a.Rect.Dy(), StagingHeight: b.Rect.Dy()}}
	ignored := pixeldiff.NewMask(size)
	for i, z := range s.Exclude {
		if z.AppliesTo(s.Name, s.Width) {
			ignored.Fill(z.Rect)
			c.Areas = append(c.Areas, Area{Zone: i, Production: z.Rect, Staging: z.Rect})
		}
	}
	var box image.Rectangle
	for y := range size.Y {
		for x := range size.X {
			if a.NRGBAAt(x, y) != b.NRGBAAt(x, y) && !ignored.At(x, y) {
				c.Plain.Fill(image.Rect(x, y, x+1, y+1))
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if box.Empty() {
		return c, ctx.Err()
	}
	c.Different, c.DifferingPixels = true, c.Plain.Count()
	c.FailureRate = float64(c.DifferingPixels) / float64(size.X*size.Y)
	c.Changes = []result.Change{{
		ID: FindingID(result.Pixels, fmt.Sprint(box, c.DifferingPixels)), Oracle: result.Pixels, Kind: result.Changed,
		Summary: "Changed area", Production: result.BoxOf(box), Staging: result.BoxOf(box),
	}}
	search := probe.Search{Algorithm: cmp.Or(s.Algorithm, probe.Default), Size: size, Seed: max(s.Seed, 1), Skip: ignored.At, Differs: c.Plain.At, Keep: 5000}
	hit, err := search.Run(ctx)
	c.Probes = hit.Trail
	c.FirstFailure = &result.FirstFailure{Algorithm: string(search.Algorithm), Seed: search.Seed, X: hit.At.X, Y: hit.At.Y, FMeasure: hit.Probes, MS: hit.Elapsed.Seconds() * 1000}
	return c, err
}

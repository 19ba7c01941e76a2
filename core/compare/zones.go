package compare

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"pagepair/core/cause"
	"pagepair/core/dom"
	"pagepair/core/pixeldiff"
	"pagepair/core/zone"
)

// resolveZones finds the zones that apply on both sides. The result and p.Areas
// have the same order.
func (p *pair) resolveZones() ([]pixeldiff.Zone, error) {
	var all []pixeldiff.Zone
	for _, include := range []bool{false, true} {
		list, applied, placed := p.settings.Exclude, false, false
		if include {
			list = p.settings.Include
		}
		for i, z := range list {
			if !z.AppliesTo(p.settings.Name, p.settings.Width) {
				continue
			}
			found, err := p.resolve(z)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", nameOf(z), err)
			}
			applied, placed = true, placed || len(found) > 0
			for _, f := range found {
				f.Include = include
				all = append(all, f)
				p.Areas = append(p.Areas, Area{Zone: i, Include: include})
			}
		}
		if include && applied && !placed {
			p.warn("no include zone is on this page, so all of it was compared")
		}
	}
	return all, nil
}

func nameOf(z zone.Zone) string {
	if name := cmp.Or(z.Name, z.Selector); name != "" {
		return fmt.Sprintf("zone %q", name)
	}
	return fmt.Sprintf("the zone at %d,%d", z.Rect.Min.X, z.Rect.Min.Y)
}

func (p *pair) resolve(z zone.Zone) ([]pixeldiff.Zone, error) {
	if z.Selector == "" {
		return p.resolveRect(z), nil
	}
	a, b := p.production.Elements, p.staging.Elements
	onA, err := a.Match(z.Selector)
	if err != nil {
		return nil, err
	}
	onB, err := b.Match(z.Selector)
	switch {
	case a == nil && b == nil:
		p.warn("%s was not applied: a selector needs a captured page, and these are plain pictures; draw a rectangle instead", nameOf(z))
	case len(onA)+len(onB) == 0:
		p.warn("%s was not applied: the selector %s matches nothing on this page", nameOf(z), z.Selector)
	}
	zones := make([]pixeldiff.Zone, max(len(onA), len(onB)))
	for i := range zones {
		if i < len(onA) {
			zones[i].Production, zones[i].Follow = p.cover(onA[i]), b == nil
		}
		if i < len(onB) {
			zones[i].Staging = p.cover(onB[i])
		}
	}
	return zones, err
}

func (p *pair) resolveRect(z zone.Zone) []pixeldiff.Zone {
	r := p.cover(boxOf(z.Rect, 1))
	if r.Empty() {
		return nil
	}
	if !r.Overlaps(p.production.Image.Rect) && !r.Overlaps(p.staging.Image.Rect) {
		p.warn("%s was not applied: it lies outside this page", nameOf(z))
		return nil
	}
	return []pixeldiff.Zone{{Production: r, Follow: true}}
}

// carryZones finds on staging the rectangles that were drawn around an element.
// That is surer than the alignment, which has to guess whether the content grew.
func (p *pair) carryZones(elements *cause.Comparison) {
	for i, z := range p.diff.Zones {
		if !z.Follow {
			continue
		}
		if b, ok := elements.Carry(boxOf(z.Production, p.production.Scale)); ok {
			p.diff.Zones[i].Staging, p.diff.Zones[i].Follow = p.cover(b), false
		}
	}
}

// cover is the image pixels that a box touches.
func (p *pair) cover(b dom.Box) image.Rectangle {
	const epsilon = 0.01 // a browser's layout units do not convert exactly
	s := p.production.Scale
	return image.Rectangle{
		Min: image.Pt(int(math.Floor(b[0]*s+epsilon)), int(math.Floor(b[1]*s+epsilon))),
		Max: image.Pt(int(math.Ceil(b[2]*s-epsilon)), int(math.Ceil(b[3]*s-epsilon))),
	}
}

// warnOfCoverage is silent about include zones, whose purpose is to leave out most.
func (p *pair) warnOfCoverage() {
	all, hidden := p.bounds().Dx()*p.bounds().Dy(), p.diff.Unwatched.Count()
	switch {
	case hidden == all:
		p.Covered = true
	case 2*hidden > all && !slices.ContainsFunc(p.Areas, func(a Area) bool { return a.Include }):
		p.warn("zones cover %d%% of the page, so most of it was not compared", 100*hidden/all)
	}
}

func (p *pair) recordAreas() {
	for i, z := range p.diff.Zones {
		area := &p.Areas[i]
		area.Production, area.Staging = z.Production, z.Staging
		if growth := z.Staging.Dy() - z.Production.Dy(); z.Follow && !z.Include && growth > 0 {
			p.warn("%s was made %d px taller on staging, where its content seems to have grown", nameOf(p.settings.Exclude[area.Zone]), p.css(growth))
		}
	}
}

// boxOf converts a rectangle of so many pixels per CSS pixel.
func boxOf(r image.Rectangle, scale float64) dom.Box {
	return dom.Box{float64(r.Min.X) / scale, float64(r.Min.Y) / scale, float64(r.Max.X) / scale, float64(r.Max.Y) / scale}
}

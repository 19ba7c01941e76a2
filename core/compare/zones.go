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
func (p *pair) resolveZones() (all []pixeldiff.Zone, err error) {
	matches := map[bool][][2][]int{} // by whether the zones include
	for _, include := range []bool{false, true} {
		for n, z := range p.zones(include) {
			var matched [2][]int
			if z.Selector != "" && z.AppliesTo(p.settings.Name, p.settings.Width) {
				if matched, err = p.match(z, n, include); err != nil {
					return nil, fmt.Errorf("%s: %w", nameOf(z), err)
				}
			}
			matches[include] = append(matches[include], matched)
		}
	}
	p.pages[0].survey()
	p.pages[1].survey()
	for _, include := range []bool{false, true} {
		applied, placed := false, false
		for n, z := range p.zones(include) {
			if !z.AppliesTo(p.settings.Name, p.settings.Width) {
				continue
			}
			found := p.resolveElements(matches[include][n], include)
			if z.Selector == "" {
				found = p.resolveRect(z)
			}
			applied, placed = true, placed || len(found) > 0
			for _, f := range found {
				f.Include = include
				all = append(all, f)
				p.Areas = append(p.Areas, Area{Zone: n, Include: include})
			}
		}
		if include && applied && !placed {
			p.warn("no include zone is on this page, so all of it was compared")
		}
	}
	return all, nil
}

func (p *pair) zones(include bool) []zone.Zone {
	if include {
		return p.settings.Include
	}
	return p.settings.Exclude
}

func nameOf(z zone.Zone) string {
	if name := cmp.Or(z.Name, z.Selector); name != "" {
		return fmt.Sprintf("zone %q", name)
	}
	return fmt.Sprintf("the zone at %d,%d", z.Rect.Min.X, z.Rect.Min.Y)
}

// match finds the elements of zone n on each side.
func (p *pair) match(z zone.Zone, n int, include bool) (matched [2][]int, err error) {
	if p.pages == [2]*zonedPage{} {
		p.pages = [2]*zonedPage{newZonedPage(p.production.Elements), newZonedPage(p.staging.Elements)}
	}
	for side, page := range p.pages {
		if matched[side], err = page.rendered(z.Selector); err != nil {
			return matched, err
		}
	}
	a, b := p.pages[0], p.pages[1]
	switch {
	case a == nil && b == nil:
		p.warn("%s was not applied: a selector needs a captured page, and these are plain pictures; draw a rectangle instead", nameOf(z))
	case len(matched[0])+len(matched[1]) == 0 && len(z.Paths) > 0 && !z.Advert && !p.settings.onAnyScreen(z.Selector): // one for all pages need not be on each
		p.warn("%s was not applied: the selector %s matches nothing on this page", nameOf(z), z.Selector)
	case z.Advert && !include && a != nil && b != nil:
		matched = p.wholeSlots(z, matched)
	}
	for side, page := range p.pages {
		for _, i := range matched[side] {
			if include {
				p.included[side] = append(p.included[side], i)
			} else {
				page.exclude(i, n)
			}
		}
	}
	return matched, nil
}

// wholeSlots adds to an advert zone's elements their labels, and the slots that only the other side fills.
func (p *pair) wholeSlots(z zone.Zone, slots [2][]int) [2][]int {
	a, b := p.pages[0], p.pages[1]
	for side, page := range p.pages {
		if slices.ContainsFunc(slots[side], func(i int) bool { return page.Floats(i) && len(page.drawn(i, false)) > 0 }) {
			p.warn("%s floats and was not hidden yet, so the pixels under it were not compared; capture the page again, and its baseline if it has one", nameOf(z))
			break
		}
	}
	if p.pairing == nil {
		p.pairing = dom.Pair(a.Tree, b.Tree)
	}
	return [2][]int{
		a.withLabels(append(a.emptyTwins(b, slots[1], p.pairing.From), slots[0]...)),
		b.withLabels(append(b.emptyTwins(a, slots[0], p.pairing.To), slots[1]...)),
	}
}

// resolveElements pairs the areas of a zone's elements in their order.
func (p *pair) resolveElements(matched [2][]int, include bool) (zones []pixeldiff.Zone) {
	for side, page := range p.pages {
		n := 0
		for _, i := range matched[side] {
			var areas []dom.Box
			var over []image.Rectangle
			if include {
				areas = page.Extent(i)
			} else {
				areas = page.areas(i)
				for _, b := range page.holder(i).over {
					over = append(over, p.cover(b))
				}
			}
			for _, area := range areas {
				if n++; n > len(zones) {
					zones = append(zones, pixeldiff.Zone{Follow: p.pages[1] == nil})
				}
				z := &zones[n-1]
				*[2]*image.Rectangle{&z.Production, &z.Staging}[side], z.Over[side] = p.cover(area), over
			}
		}
	}
	return zones
}

func (p *pair) resolveRect(z zone.Zone) []pixeldiff.Zone {
	r := p.cover(dom.BoxOf(z.Rect, 1))
	if r.Empty() {
		return nil
	}
	if !r.Overlaps(p.production.bounds()) && !r.Overlaps(p.staging.bounds()) {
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
		if b, ok := elements.Carry(dom.BoxOf(z.Production, p.production.Scale)); ok {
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

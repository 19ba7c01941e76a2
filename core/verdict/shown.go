package verdict

import (
	"image"
	"image/draw"
	"slices"

	"pagepair/core/content"
	"pagepair/core/dom"
	"pagepair/core/lazy"
	"pagepair/core/markup"
	"pagepair/core/picture"
	"pagepair/core/pixeldiff"
	"pagepair/core/result"
	"pagepair/core/zone"
)

// shownOnStaging spells what a tester sees who accepts a new page, response or file. It leaves
// out the zones, and what would differ in the next run. It is nil if staging gave nothing.
func shownOnStaging(r Rules, pair *result.Pair, e Evidence) (shown []string) {
	if tree := dom.NewTree(e.screen(1, 0).Elements); tree != nil {
		return wordsOfPage(r, tree)
	}
	for _, screen := range e.Screens[1] {
		if screen.Picture == nil {
			screen.Picture, _ = picture.Decode(screen.File) // a file that cannot be read shows nothing
		}
		if screen.Picture != nil {
			shown = append(shown, printOfFile(r, screen.Picture))
		}
	}
	switch {
	case e.Sources[1].Type != "":
		return wordsOfResponse(r, e.Sources[1])
	case shown == nil && pair.Staging.Rest != "":
		return []string{pair.Staging.Rest}
	}
	return shown
}

// moment matches the times, dates, ages and durations that a server prints anew for each visit.
var moment = lazy.Compile(`(?i)\b\d{1,2}:\d\d(:\d\d(\.\d+)?)?(\s?[ap]m)?|\b\d{4}-\d\d-\d\d(T[\d:.+-]+Z?)?|\b\d{1,2}[./]\d{1,2}[./]\d{2,4}\b|\d{9,}|` +
	`\b\d+\.\d+\s?(m?s|sec\w*)\b|\b\d+\s?ms\b|\b(\d+|an?) \w+ ago\b|\b(mon|tues|wednes|thurs|fri|satur|sun)day\b|` +
	`\b(\d{1,2}(st|nd|rd|th|\.)? )?(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(tember)?|oct(ober)?|nov(ember)?|dec(ember)?)\.?( \d{1,2}(st|nd|rd|th)?,?)? \d{4}\b`)

func steadyText(text string) string { return withoutRandom(moment.ReplaceAllString(text, "…")) }

// wordsOfPage has the texts, the pictures and fields by their tags, and the files that failed. Styles are
// left out: an edit of those is decided on the other pages, and is no reason to look at this one again.
func wordsOfPage(r Rules, t *dom.Tree) []string {
	words, lister := []string{}, content.NewLister(t)
	excluded, included := zonesOn(t, r.applying(r.Exclude)), zonesOn(t, r.applying(r.Include))
	t.Walk(0, func(i int) bool {
		text := t.Elements[i].Text
		if !t.Rendered(i) || t.Pseudo(i) || excluded.roots[i] {
			return false
		}
		if text == "" && !t.Picture(i) && !t.Widget(i) || t.Invisible(i) || excluded.covers(t.Box(i)) || included.some && !included.meets(t, i) {
			return true
		}
		if r.Content == zone.IgnoreContent && lister.Stored(i) {
			if !slices.Contains(words, "a list") {
				words = append(words, "a list")
			}
			return true
		}
		words = append(words, t.Tag(i)+" "+steadyText(withoutIgnored(r, text)))
		if t.PictureOf(i).Failed {
			words = append(words, "failed")
		}
		return !t.Widget(i)
	})
	for _, kind := range []dom.FileKind{dom.StyleSheet, dom.FontFile, dom.Background} {
		if slices.ContainsFunc(t.Files, func(f dom.File) bool { return f.Failed && f.Kind == kind }) {
			words = append(words, "failed "+string(kind))
		}
	}
	return words
}

// pageZones are some zones on a page that has no counterpart. A rectangle lies where it would on production.
type pageZones struct {
	some       bool
	roots      map[int]bool
	rectangles []dom.Box
}

func zonesOn(t *dom.Tree, zones []zone.Zone) pageZones {
	on := pageZones{some: len(zones) > 0, roots: map[int]bool{}}
	for _, z := range zones {
		if z.Selector == "" {
			on.rectangles = append(on.rectangles, dom.BoxOf(z.Rect, 1))
			continue
		}
		matched, _ := t.Select(z.Selector) // a selector that cannot be read matches nothing
		for _, i := range matched {
			on.roots[i] = true
		}
	}
	return on
}

func (on pageZones) covers(box dom.Box) bool {
	return slices.ContainsFunc(on.rectangles, func(b dom.Box) bool { return b.Covers(box, zoneSlack) })
}

func (on pageZones) meets(t *dom.Tree, i int) bool {
	for up := i; up >= 0; up = t.Parent(up) {
		if on.roots[up] {
			return true
		}
	}
	return slices.ContainsFunc(on.rectangles, func(b dom.Box) bool { return b.Intersect(t.Box(i)).Area() > 0 })
}

// printOfFile is a digest of the pixels that would be compared.
func printOfFile(r Rules, file *image.NRGBA) string {
	rectangles := func(zones []zone.Zone) []zone.Zone {
		return slices.DeleteFunc(r.applying(zones), func(z zone.Zone) bool { return z.Selector != "" })
	}
	included, kept := rectangles(r.Include), image.NewNRGBA(file.Rect)
	if len(included) == 0 {
		included = []zone.Zone{{Rect: file.Rect}}
	}
	for _, z := range included {
		draw.Draw(kept, z.Rect, file, z.Rect.Min, draw.Src)
	}
	for _, z := range rectangles(r.Exclude) {
		draw.Draw(kept, z.Rect, image.Transparent, image.Point{}, draw.Src)
	}
	return pixeldiff.Print(kept, kept.Rect)
}

// wordsOfResponse are the lines that the text oracle reads.
func wordsOfResponse(r Rules, response markup.Response) []string {
	view, err := (&Sources{response, response}).Under(r).View(result.Text)
	if err != nil {
		return []string{response.Source}
	}
	lines := []string{}
	for _, row := range view {
		if row.Staging.Number > 0 {
			lines = append(lines, "")
		}
		for _, span := range row.Staging.Spans {
			lines[len(lines)-1] += span.Text
		}
	}
	for i, line := range lines {
		lines[i] = steadyText(line)
	}
	return lines
}

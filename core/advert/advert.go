// Package advert finds the slots of adverts in element snapshots, by what they are and
// do, and gives each a selector that holds on every page and load. It does no I/O.
package advert

import (
	"slices"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/lazy"
)

// labels are what sites must write beside paid content, in the web's common languages.
const labels = `ads?|adverts?|advertisements?|sponsored|promoted|anzeigen?|werbung|publicit[ée]|annonces?|publicidad|anuncios?|publicidade|` +
	`pubblicit[àa]|advertentie|annons|annonse|reklame?|reklama|mainos|реклама|広告|广告|廣告|광고|إعلان|विज्ञापन`

var (
	// label is a whole text, such as "- Advertisement -" or "Story continues below this ad".
	label = lazy.Compile(`(?i)^\P{L}*((\pL+ ){0,4}(below|after|this|an?) )?(` + labels + `)( (content|links?|by \pL+))?\P{L}*$`)
	// aboutAdverts is a word in the text of a slot's own control, such as "Remove ads".
	aboutAdverts = lazy.Compile(`(?i)(^|\P{L})(` + labels + `|advertise|adchoices)($|\P{L})`)
	closer       = lazy.Compile(`(?i)^([x×✕✖]|close|hide)$`)
)

// isFurniture reports whether an element's own text belongs to a slot, filled or not.
func isFurniture(text string) bool {
	const longest = 40
	return label.MatchString(text) || closer.MatchString(text) || len(text) <= longest && strings.Count(text, " ") < 3 && aboutAdverts.MatchString(text)
}

// Filled reports whether a slot shows more than its label.
func Filled(t *dom.Tree, slot int) bool {
	filled := false
	t.Walk(slot, func(i int) bool {
		if !t.Rendered(i) || t.Style(i, "visibility") == "hidden" || t.Frame(i) && isBlank(t, i) {
			return false
		}
		text := t.Elements[i].Text
		filled = filled || text != "" && !isFurniture(text) || (t.Picture(i) || t.Widget(i)) && !isIcon(t.Box(i))
		return !filled
	})
	return filled
}

// isIcon is also true of the pixels with which adverts are counted.
func isIcon(b dom.Box) bool { return b.Width() <= 32 && b.Height() <= 32 || b.Area() == 0 }

// isBlank is for a frame that nobody can see, or that has neither content nor an address.
func isBlank(t *dom.Tree, frame int) bool {
	source, _ := t.Attribute(frame, "src")
	return isIcon(t.Box(frame)) || len(t.Children[frame]) == 0 && (source == "" || source == "about:blank")
}

// isLabel reports whether an element shows an advert's label and nothing else.
func isLabel(t *dom.Tree, i int) bool {
	says := false
	t.Walk(i, func(k int) bool {
		says = says || label.MatchString(t.Elements[k].Text)
		return !t.Frame(k) && t.Tag(k) != "a"
	})
	return says && t.Tag(i) != "a" && !Filled(t, i)
}

// Labels lists those that stand right before or after a slot, with no wrapper around both.
func Labels(t *dom.Tree, slot int) (found []int) {
	if t.Parent(slot) < 0 {
		return nil
	}
	siblings := t.Children[t.Parent(slot)]
	place, _ := slices.BinarySearch(siblings, slot)
	for _, step := range []int{-1, 1} {
		n := place + step
		for n >= 0 && n < len(siblings) && (!t.Rendered(siblings[n]) || t.Tag(siblings[n]) == "br") {
			n += step
		}
		if n >= 0 && n < len(siblings) && isLabel(t, siblings[n]) {
			found = append(found, siblings[n])
		}
	}
	return found
}

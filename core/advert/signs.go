package advert

import (
	"fmt"
	"hash/maphash"
	"math"
	"slices"
	"strconv"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/lazy"
)

// signs are the reasons to take an element for an advert's slot.
type signs struct {
	// framed: it shows another document. linked: it is a picture that leads somewhere.
	framed, linked bool
	// foreign: that document, picture or link is another site's.
	foreign bool
	// says: its label or its names call it an advert.
	says bool
	// player: it may fill the screen, as videos and maps do.
	player bool
	// size is one of the usualSizes, or zero.
	size [2]int
	// changes: another look at the page shows something else there.
	changes bool
}

// A slot is likely from enough points. With one fewer it is plausible: it may not have been seen to change yet.
const enough = 3

func (s signs) points() (n int) {
	for _, sign := range []bool{s.framed || s.linked && s.size[0] > 0, s.foreign, s.says, s.says, s.size[0] > 0, s.changes} {
		if sign {
			n++
		}
	}
	if s.player && !s.says {
		n -= 2
	}
	return n
}

func (s signs) likely() bool { return s.points() >= enough && (s.says || s.changes) }

func (s signs) plausible() bool { return s.points() >= enough-1 }

// String is for a tester.
func (s signs) String() string {
	var parts []string
	add := func(sign bool, words string) {
		if sign {
			parts = append(parts, words)
		}
	}
	add(s.says, "is marked as an advert")
	add(s.foreign && s.framed, "comes from another site")
	add(s.foreign && !s.framed, "leads to another site")
	add(s.size[0] > 0, fmt.Sprintf("has an advert's size (%d×%d)", s.size[0], s.size[1]))
	add(s.changes, "differs from load to load")
	if last := len(parts) - 1; last > 0 {
		return "It " + strings.Join(parts[:last], ", ") + " and " + parts[last]
	} else if last == 0 {
		return "It " + parts[0]
	}
	return ""
}

// usualSizes are those in which adverts are traded, without the squares that many pictures have too.
var usualSizes = [][2]int{
	{728, 90}, {970, 90}, {970, 250}, {468, 60}, {234, 60}, {320, 50}, {300, 50}, {320, 100}, {300, 100},
	{300, 250}, {336, 280}, {180, 150}, {300, 600}, {300, 1050}, {160, 600}, {120, 600}, {240, 400}, {320, 480},
}

// usualSize goes by the box or, as a narrow screen squeezes that, by the attributes.
func usualSize(t *dom.Tree, i int) [2]int {
	var asked [2]int
	for axis, name := range []string{"width", "height"} {
		value, _ := t.Attribute(i, name)
		asked[axis], _ = strconv.Atoi(value) // anything else is no usual size
	}
	for _, size := range [][2]int{{int(math.Round(t.Box(i).Width())), int(math.Round(t.Box(i).Height()))}, asked} {
		if slices.Contains(usualSizes, size) {
			return size
		}
	}
	return [2]int{}
}

var (
	wordOfName = lazy.Compile(`[A-Z]{2,}|[A-Za-z][a-z]*`)
	advertWord = lazy.Compile(`^(ads?(slot|unit|box|space|zone|spot|frame|banner|container|wrapper|wrap|by\w+)?|advert\w*|sponsored|anzeige|werbung)$`)
	// aboutOthers marks a name that says what a part of the page has, such as "has-ads".
	aboutOthers = []string{"has", "with", "without", "no", "free", "hide", "show", "remove", "blocker", "advertise"}
)

// saysAdvert reports whether an id, a class or an attribute's name calls its element an advert.
func saysAdvert(name string) bool {
	says := false
	for _, at := range wordOfName.FindAllStringIndex(name, -1) {
		word := strings.ToLower(name[at[0]:at[1]])
		if slices.Contains(aboutOthers, word) {
			return false
		}
		inHash := at[0] > 0 && isDigit(rune(name[at[0]-1])) || word == "ad" && digitThenLetter.MatchString(name[at[1]:])
		says = says || advertWord.MatchString(word) && !inHash
	}
	return says
}

var digitThenLetter = lazy.Compile(`^\d+[a-wyzA-Z]`) // not the x of a size

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// named reports whether an element's own attributes call it an advert.
func named(t *dom.Tree, i int) bool {
	return saysAdvert(t.Tag(i)) || slices.ContainsFunc(t.Elements[i].Attributes, func(a [2]string) bool {
		switch a[0] {
		case "id", "class", "data-testid", "name", "rel":
			return slices.ContainsFunc(strings.Fields(a[1]), saysAdvert)
		case "aria-label", "title", "alt":
			return label.MatchString(a[1])
		}
		return strings.HasPrefix(a[0], "data-") && saysAdvert(a[0])
	})
}

// signsOf leaves out changes, which one look cannot tell.
func signsOf(t *dom.Tree, slot int) (s signs) {
	s.says = len(Labels(t, slot)) > 0
	t.Walk(slot, func(i int) bool {
		s.says = s.says || named(t, i) || label.MatchString(t.Elements[i].Text)
		if isIcon(t.Box(i)) {
			return true
		}
		_, fullscreen := t.Attribute(i, "allowfullscreen")
		s.framed, s.linked, s.player = s.framed || t.Frame(i), s.linked || isLinkedPicture(t, i), s.player || fullscreen
		// A snapshot spells the page's own addresses without their host.
		source, _ := t.Attribute(i, "src")
		target, _ := t.Attribute(i, "href")
		s.foreign = s.foreign || t.Frame(i) && strings.Contains(source, "//") || strings.Contains(target, "//")
		if s.size[0] == 0 {
			s.size = usualSize(t, i)
		}
		return !t.Frame(i)
	})
	return s
}

func isLinkedPicture(t *dom.Tree, i int) bool {
	if !t.Picture(i) || t.Frame(i) {
		return false
	}
	for ; i >= 0 && t.Tag(i) != "a"; i = t.Parent(i) {
	}
	return i >= 0
}

var seed = maphash.MakeSeed()

// content is equal for two slots that show the same.
func content(t *dom.Tree, slot int) uint64 {
	var sum maphash.Hash
	sum.SetSeed(seed)
	t.Walk(slot, func(i int) bool {
		source, _ := t.Attribute(i, "src")
		if t.Frame(i) && len(t.Children[i]) > 0 {
			source = "" // its content says more than an address with a random number
		}
		sum.WriteString(t.Elements[i].Text + source + t.Style(i, "background-image") + t.Style(i, "background-color"))
		return true
	})
	return sum.Sum64()
}

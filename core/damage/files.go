package damage

import (
	"path"
	"slices"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/lazy"
)

// hash matches what build tools add to a file's name: eight or more signs that are no word, or six hexadecimal digits.
var hash = lazy.Compile(`[.-]([\w-]{8}|\w{8,}|[0-9a-f]{6,7})\.`)

// steadyName is a file's path without what another build or host changes.
func steadyName(f dom.File) string {
	address, query, _ := strings.Cut(f.Address, "?")
	if _, rest, absolute := strings.Cut(address, "://"); absolute {
		address = rest[strings.IndexByte(rest+"/", '/'):]
	}
	folder, name := path.Split(address)
	if !strings.Contains(name, ".") || strings.HasSuffix(name, ".php") { // a script, which the query tells what to send
		return strings.TrimSuffix(address+"?"+query, "?")
	}
	return folder + hash.ReplaceAllStringFunc(name, func(part string) string {
		if inner := part[2:]; inner != strings.ToLower(inner) || strings.ContainsAny(inner, "abcdef") && len(digits.FindAllString(inner, 2)) > 1 {
			return "."
		}
		return part
	})
}

// recordsFiles is false for a snapshot from before failed files were recorded.
func (p *page) recordsFiles() bool { return p.Fonts != nil || p.Files != nil }

var (
	pictureProperties = []string{"background-image", "mask-image", "border-image-source", "list-style-image"}
	address           = lazy.Compile(`url\("?([^"]*)"?\)`)
)

// A use is how an element names a file.
type use struct {
	kind dom.FileKind
	name string
}

func useOf(f dom.File) use {
	switch f.Kind {
	case dom.PictureFile:
		return use{f.Kind, f.Src + " " + f.Srcset}
	case dom.FontFile:
		return use{f.Kind, strings.ToLower(f.Family)}
	case dom.StyleSheet:
		return use{f.Kind, dom.FileName(f.Address)}
	}
	return use{f.Kind, f.Address}
}

// users lists the elements that name each file.
func (p *page) users() map[use][]int {
	users := map[use][]int{}
	for i, e := range p.Elements {
		add := func(kind dom.FileKind, name string) { users[use{kind, name}] = append(users[use{kind, name}], i) }
		switch e.Tag {
		case "img", "input", "image":
			add(dom.PictureFile, p.attribute(i, "src")+p.attribute(i, "href")+p.attribute(i, "xlink:href")+" "+p.attribute(i, "srcset"))
		case "link":
			add(dom.StyleSheet, dom.FileName(p.attribute(i, "href")))
		}
		for _, property := range pictureProperties {
			if value := p.Style(i, property); strings.Contains(value, "url(") {
				for _, found := range address.FindAllStringSubmatch(value, -1) {
					add(dom.Background, found[1])
				}
			}
		}
		if e.Text != "" {
			for family := range strings.SplitSeq(p.Style(i, "font-family"), ",") {
				add(dom.FontFile, strings.ToLower(strings.Trim(family, ` "`)))
			}
		}
	}
	return users
}

// failedFiles has a flaw for each element that misses a file which production does not.
func (s *search) failedFiles() (flaws []flaw) {
	isFailed := func(f dom.File) bool { return f.Failed }
	if !slices.ContainsFunc(s.b.Files, isFailed) {
		return nil
	}
	before, users := s.a.users(), s.b.users()
	lost, losers := map[use]bool{}, map[string]bool{}
	for _, file := range s.a.Files {
		if file.Failed {
			lost[use{file.Kind, steadyName(file)}] = true
			for _, i := range before[useOf(file)] {
				losers[s.a.family[i]] = losers[s.a.family[i]] || file.Kind == dom.PictureFile || file.Kind == dom.Background
			}
		}
	}
	for _, file := range s.b.Files {
		if !file.Failed || lost[use{file.Kind, steadyName(file)}] {
			continue
		}
		own, named := users[useOf(file)], len(before[useOf(file)]) > 0
		if s.Later && len(own) == 0 && file.Kind != dom.StyleSheet { // it belongs to the rest of the page
			continue
		} else if !s.a.recordsFiles() && (named || len(own) == 0) && !s.looksLost(file, own) {
			continue
		}
		if len(own) == 0 || file.Kind == dom.StyleSheet && !s.b.traits[own[0]].excluded {
			flaws = append(flaws, flaw{kind: failed, victim: -1, culprit: -1, other: -1, file: file})
			continue
		}
		for _, j := range own {
			// Where the like pictures of production fail too, another one is only other content.
			if s.missed(j) && (named || !losers[s.b.family[j]] || file.Kind == dom.FontFile) {
				flaws = append(flaws, flaw{kind: failed, victim: j, culprit: j, other: -1, box: s.b.Box(j), file: file})
			}
		}
	}
	return flaws
}

// missed reports whether a visitor would see what an element draws. A picture that is lost may shrink to nothing.
func (s *search) missed(j int) bool {
	const speck = 2 // CSS pixels, as of a picture that only counts visits
	size := s.b.Box(j)
	if size.Area() == 0 {
		size = s.twinBox(j)
	}
	return !s.b.Invisible(j) && s.b.Rendered(j) && min(size.Width(), size.Height()) > speck || s.From[j] >= 0 && s.b.Tag(j) == "img" && !s.b.Invisible(j) && s.a.shown[s.From[j]].Area() > speck*speck
}

// looksLost is for a production that does not say whether it had a file: it had, if the file's users look different there.
func (s *search) looksLost(file dom.File, users []int) bool {
	if file.Kind == dom.StyleSheet {
		restyled := 0
		for j, i := range s.From {
			if i >= 0 && slices.ContainsFunc([]string{"display", "font-family", "padding-left"}, func(name string) bool { return s.a.Style(i, name) != s.b.Style(j, name) }) {
				restyled++
			}
		}
		return 3*restyled > len(s.b.texts)
	}
	return slices.ContainsFunc(users, func(j int) bool {
		i := s.From[j]
		switch {
		case i < 0:
			return false
		case file.Kind == dom.FontFile:
			return s.sameThing(j) && s.a.em(i) == s.b.em(j) && dom.Differ(s.a.Elements[i].TextBox.Width(), s.b.Elements[j].TextBox.Width())
		}
		before, after := s.a.Box(i), s.b.Box(j)
		if dom.Differ(before.Width(), after.Width()) || dom.Differ(before.Height(), after.Height()) {
			return file.Kind == dom.PictureFile
		}
		return s.a.Image != nil && s.b.Image != nil && s.a.meanColour(before).Distance(s.b.meanColour(after)) > 8
	})
}

func (p *page) meanColour(b dom.Box) (mean dom.Colour) {
	count := 0.0
	for c := range p.pixels(b) {
		count++
		c.Alpha = 1 / count
		mean = c.Over(mean)
	}
	return mean
}

// effectsOf gives a test for the flaws that only follow from failed files: those of the
// texts in a lost font, and of what lies where a lost picture would be.
func (s *search) effectsOf(files []flaw) func(flaw) bool {
	places, fontless := dom.BoxIndex{}, map[int]bool{}
	for _, f := range files {
		if f.victim < 0 {
			continue
		} else if f.file.Kind == dom.FontFile {
			fontless[f.victim] = true
			continue
		}
		b, before := s.b.Box(f.victim), s.twinBox(f.victim)
		if f.file.Kind == dom.PictureFile { // what stood on it may have fallen above it
			b = b.Joined(dom.Box{b[0], b[1] - max(before.Height()-b.Height(), 0), b[0] + before.Width(), b[1] + before.Height()})
		}
		places.Add(f.victim, b)
	}
	return func(f flaw) bool {
		switch f.kind {
		case raw, tiny:
			return false
		case unreadable:
			return len(places.Near(f.box)) > 0
		}
		return fontless[f.victim] || fontless[f.other] || places.Any(f.box, func(j int) bool { return s.b.Tag(j) == "img" })
	}
}

package cause

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"pagepair/core/dom"
	"pagepair/core/lazy"
	"pagepair/core/result"
)

// A picture that is in no screenshot is known by its address alone, so more of that counts than its file's name.

// volatile matches the parameters that defeat caches or sign an address, and choose no picture.
var volatile = lazy.Compile(`(?i)^(_+|v|ver|version|rev|t|ts|m?time(stamp)?|r|rand(om)?|cb|.*cache.*|bust|hash|build|dpl|itok|.*token|s|sig|signature|expires|policy|key-pair-id|x-(amz|goog)-.*)$`)

// pictureName is an address without what differs between two sites that serve the same picture.
func pictureName(address string) string {
	if strings.HasPrefix(address, "data:") {
		return address
	}
	_, query, _ := strings.Cut(address, "?")
	var kept []string
	for parameter := range strings.SplitSeq(query, "&") {
		name, value, valued := strings.Cut(parameter, "=")
		if plain, err := url.QueryUnescape(value); err == nil && strings.Contains(plain, "/") {
			value = dom.FileName(plain)
		}
		if valued && !volatile.MatchString(name) {
			kept = append(kept, name+"="+value)
		}
	}
	return strings.TrimSuffix(dom.FileName(address)+"?"+strings.Join(kept, "&"), "?")
}

// sourceAttributes name an element's picture. Those of lazy loaders come first, since src holds a placeholder until they run.
var sourceAttributes = []string{"data-src", "data-lazy", "data-lazy-src", "src", "srcset", "poster"}

func (t *page) source(i int) string {
	for _, name := range sourceAttributes {
		if value, _ := t.Attribute(i, name); value != "" && name == "srcset" {
			first, _, _ := strings.Cut(strings.TrimSpace(value), " ")
			return pictureName(first)
		} else if value != "" {
			return pictureName(value)
		}
	}
	return ""
}

func (t *page) backgrounds(i int) string {
	return address.ReplaceAllStringFunc(t.Style(i, "background-image"), func(u string) string { return "url(" + pictureName(u[len(`url("`):len(u)-len(`")`)]) + ")" })
}

// Readdressed are the pictures that have another address under the same file name. They are
// not among the Edits, since pixels tell better wherever there are any.
func (c *Comparison) Readdressed() (edits []*Edit) {
	for i, j := range c.To {
		if j < 0 {
			continue
		}
		p := result.Property{Name: "src"}
		if c.a.Tag(i) == "img" || c.a.Tag(i) == "video" {
			p.Production, p.Staging = c.a.source(i), c.b.source(j)
		} else if strings.Contains(c.a.Style(i, "background-image"), "url(") {
			p = result.Property{Name: "background-image", Production: c.a.backgrounds(i), Staging: c.b.backgrounds(j)}
		}
		own := cmp.Or(c.state[i].edit, &Edit{})
		if p.Production != p.Staging && !c.samePicture(i, j) && !slices.ContainsFunc(own.deltas, func(d delta) bool { return d.Name == p.Name }) {
			e := &Edit{Kind: result.Changed, Properties: []result.Property{p}, Production: c.a.Box(i), Staging: c.b.Box(j), i: i, j: j, deltas: []delta{{p, dom.Paints, false}}}
			e.Origin = c.pictureOrigin(i, p.Production+" "+p.Staging)
			edits = append(edits, e)
		}
	}
	return edits
}

// Alike is a quick test that two snapshots, which may be nil, differ in nothing that is drawn.
func Alike(a, b *dom.Snapshot) bool {
	if a == nil || b == nil || a == b {
		return true
	}
	drawn := func(e dom.Element) [][2]string {
		return slices.DeleteFunc(slices.Clone(e.Attributes), func(a [2]string) bool {
			return !slices.Contains(shownAttributes, a[0]) && !slices.Contains(sourceAttributes, a[0])
		})
	}
	return slices.EqualFunc(a.Styles, b.Styles, slices.Equal) && slices.EqualFunc(a.Elements, b.Elements, func(e, f dom.Element) bool {
		return e.Parent == f.Parent && e.Tag == f.Tag && e.Text == f.Text && e.Style == f.Style &&
			(slices.Equal(e.Attributes, f.Attributes) || slices.Equal(drawn(e), drawn(f)))
	})
}

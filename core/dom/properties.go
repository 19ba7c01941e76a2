package dom

// An effect says what a change of a property can do to the page.
type effect uint8

const (
	// paints changes pixels of the element, and layout moves or sizes boxes. With
	// neither, a property only matters in some surroundings, as z-index does.
	paints effect = 1 << iota
	layout
	inherited
	// followsColour is for properties whose initial value is currentcolor.
	followsColour
)

type property struct {
	name string
	effect
	// shownBy names the property that must not be "none" or "0px" for this one to matter.
	shownBy string
}

var properties = buildProperties()

func buildProperties() []property {
	var list []property
	add := func(e effect, shownBy string, names ...string) {
		for _, name := range names {
			list = append(list, property{name, e, shownBy})
		}
	}
	add(paints|inherited, "", "visibility", "color", "text-shadow", "fill", "stroke", "stroke-width",
		"stroke-dasharray", "fill-opacity", "accent-color", "text-underline-offset", "-webkit-text-stroke-width", "list-style-image")
	add(paints|inherited|followsColour, "", "-webkit-text-fill-color")
	add(paints|layout|inherited, "", "font-size", "font-family", "font-weight", "font-style", "letter-spacing", "word-spacing", "text-transform",
		"font-stretch", "font-variant", "font-feature-settings", "font-variation-settings", "direction", "writing-mode", "border-collapse")
	add(layout|inherited, "", "line-height", "text-align", "text-indent", "list-style-type", "list-style-position", "white-space", "word-break", "overflow-wrap", "hyphens", "border-spacing")
	add(paints, "", "background-color", "background-image", "box-shadow", "opacity", "filter", "text-decoration-line", "outline-style",
		"backdrop-filter", "mix-blend-mode", "mask-image", "border-image-source", "appearance")
	add(paints, "background-image", "background-size", "background-position-x", "background-position-y", "background-repeat", "background-clip")
	add(paints|followsColour, "text-decoration-line", "text-decoration-color", "text-decoration-style")
	add(paints, "text-decoration-line", "text-decoration-thickness")
	add(paints|followsColour, "outline-style", "outline-color", "outline-width")
	add(paints, "outline-style", "outline-offset")
	for _, side := range sides {
		add(layout, "", "margin-"+side)
	}
	for _, side := range sides {
		add(layout, "", "padding-"+side)
	}
	for _, side := range sides {
		add(paints|layout, "", "border-"+side+"-width")
		add(paints|followsColour, "border-"+side+"-width", "border-"+side+"-style", "border-"+side+"-color")
	}
	add(paints, "", "border-top-left-radius", "border-top-right-radius", "border-bottom-right-radius", "border-bottom-left-radius")
	add(paints|layout, "", "transform", "translate", "rotate", "scale")
	add(layout, "", "display", "position", "top", "left", "float", "vertical-align", "max-width", "min-height",
		"flex-direction", "flex-grow", "justify-content", "align-items", "row-gap", "column-gap",
		"flex-wrap", "align-self", "order", "column-count", "clear", "box-sizing", "max-height", "min-width",
		"width", "height", "right", "bottom", "flex-basis", "flex-shrink", "aspect-ratio", "grid-template-columns", "grid-template-rows", "grid-column", "grid-row")
	add(0, "", "z-index", "overflow-x", "overflow-y", "clip-path", "object-fit", "object-position", "text-overflow")
	return list
}

var sides = []string{"top", "right", "bottom", "left"}

// Properties lists the computed CSS properties that capture records for each
// element. Chromium and Firefox compute a value for each.
func Properties() []string {
	names := make([]string, len(properties))
	for i, p := range properties {
		names[i] = p.name
	}
	return names
}

// shownAttributes are those whose value is drawn, or picks what is drawn.
var shownAttributes = []string{"src", "value", "placeholder", "type", "checked", "disabled", "colspan", "rowspan", "d", "points"}

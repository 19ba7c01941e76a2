package dom

// Properties lists the computed CSS properties that capture records for each
// element. All are longhands that Chromium and Firefox know.
func Properties() []string {
	return []string{
		"display", "position", "visibility", "opacity", "float", "z-index", "overflow-x", "overflow-y", "transform", "filter",
		"top", "left",
		"color", "font-family", "font-size", "font-weight", "font-style", "line-height", "letter-spacing",
		"text-align", "text-transform", "text-decoration-line", "text-shadow", "vertical-align", "list-style-type", "fill", "stroke",
		"background-color", "background-image", "box-shadow", "outline-style",
		"margin-top", "margin-right", "margin-bottom", "margin-left",
		"padding-top", "padding-right", "padding-bottom", "padding-left",
		"border-top-width", "border-right-width", "border-bottom-width", "border-left-width",
		"border-top-color", "border-right-color", "border-bottom-color", "border-left-color",
		"border-top-style", "border-top-left-radius", "border-bottom-right-radius",
		"max-width", "flex-direction", "justify-content", "align-items", "row-gap", "column-gap",
	}
}

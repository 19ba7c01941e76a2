// Package assets holds the files that are compiled into the program.
package assets

import _ "embed"

// Icon is the application's icon as a PNG, rendered from icon.svg.
//
//go:embed icon.png
var Icon []byte

// Package report holds the pages, styles and script of the HTML reports.
package report

import "embed"

// Files are the templates and what they inline.
//
//go:embed *.html *.css *.js
var Files embed.FS

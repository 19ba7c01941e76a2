//go:build !cgo

package desktop

import "pagepair/ui/cli"

// Open is nil in the static binary, because Fyne needs cgo.
var Open func(cli.Launch) error

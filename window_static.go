//go:build !cgo

package main

import "pagepair/ui/cli"

// window is nil in the static binary, because Fyne needs cgo.
var window func(cli.Launch) error

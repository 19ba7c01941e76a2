// Package quiet hides what Fyne logs while it initialises: under LANG=C.UTF-8,
// the usual setting in CI, it complains about the locale whatever the command.
//
// Go initialises ready packages in the order of their import paths. This one
// needs only log, so it runs before text/template, for which Fyne's lang waits.
package quiet

import (
	"io"
	"log"
	"os"
)

func init() { log.SetOutput(io.Discard) }

// End lets the log through again.
func End() { log.SetOutput(os.Stderr) }

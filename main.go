// Pagepair compares a production and a staging web site, in a window or in CI.
package main

import (
	"os"

	"pagepair/ui/cli"
	"pagepair/ui/desktop"
)

func main() { os.Exit(cli.Main(os.Args[1:], desktop.Open)) }

// Package chromium drives the user's own Chrome, Chromium or Edge over the
// DevTools protocol. It is the only importer of rod, and uses it for the
// protocol alone.
package chromium

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"pagepair/capture/child"
)

// pathVariable names the browser's program, if it is not in a usual place.
const pathVariable = "PAGEPAIR_CHROME"

// Find returns the program for a browser name. "edge" means only Edge; any
// other name takes Chrome, Chromium or Edge, whichever is found first.
func Find(name string) (string, error) {
	chrome, chromium, edge, install := places()
	wanted := child.Program{Name: "Chrome, Chromium or Edge", Variable: pathVariable, Places: slices.Concat(chrome, chromium, edge), Install: install}
	switch name {
	case "chromium":
		wanted.Places = slices.Concat(chromium, chrome, edge)
	case "edge":
		wanted.Name, wanted.Places, wanted.Install = "Edge", edge, "install it from microsoft.com/edge"
		// The variable may be meant for the project's Chrome, which would then be compared with itself.
		if !strings.Contains(strings.ToLower(filepath.Base(os.Getenv(pathVariable))), "edge") {
			wanted.Overruled = true
		}
	}
	return wanted.Find()
}

func places() (chrome, chromium, edge []string, install string) {
	switch runtime.GOOS {
	case "windows":
		return child.Installed(`Google\Chrome\Application\chrome.exe`), child.Installed(`Chromium\Application\chrome.exe`),
			child.Installed(`Microsoft\Edge\Application\msedge.exe`), "install Chrome from google.com/chrome"
	case "darwin":
		app := func(name string) []string { return child.Installed(name + ".app/Contents/MacOS/" + name) }
		return app("Google Chrome"), app("Chromium"), app("Microsoft Edge"), "install Chrome from google.com/chrome"
	default:
		return []string{"google-chrome", "google-chrome-stable", "/opt/google/chrome/chrome"}, []string{"chromium", "chromium-browser", "/snap/bin/chromium"},
			[]string{"microsoft-edge", "microsoft-edge-stable"}, "install one (on Debian: sudo apt install chromium)"
	}
}

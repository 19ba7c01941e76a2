// Package chromium drives the user's own Chrome, Chromium or Edge over the
// DevTools protocol. It is the only importer of rod, and uses it for the
// protocol alone.
package chromium

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

// pathVariable names the browser's program, if it is not in a usual place.
const pathVariable = "PAGEPAIR_CHROME"

// Find returns the program for a browser name. "edge" means only Edge; any
// other name takes Chrome, Chromium or Edge, whichever is found first.
func Find(name string) (string, error) {
	if chosen := os.Getenv(pathVariable); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", fmt.Errorf("%s is %q, which is not a program; point it at Chrome, Chromium or Edge, or unset it", pathVariable, chosen)
		}
		return path, nil
	}
	chrome, chromium, edge, install := places()
	candidates, wanted := slices.Concat(chrome, chromium, edge), "Chrome, Chromium or Edge"
	switch name {
	case "chromium":
		candidates = slices.Concat(chromium, chrome, edge)
	case "edge":
		candidates, wanted, install = edge, "Edge", "install it from microsoft.com/edge"
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("no browser was found to capture pages with (%s); %s, or set %s to its program. Stored screenshots can be compared without one", wanted, install, pathVariable)
}

func places() (chrome, chromium, edge []string, install string) {
	under := func(roots []string, program string) (paths []string) {
		for _, root := range roots {
			if filepath.IsAbs(root) {
				paths = append(paths, filepath.Join(root, program))
			}
		}
		return paths
	}
	switch runtime.GOOS {
	case "windows":
		roots := []string{os.Getenv("ProgramFiles"), os.Getenv("ProgramFiles(x86)"), os.Getenv("LocalAppData")}
		return under(roots, `Google\Chrome\Application\chrome.exe`), under(roots, `Chromium\Application\chrome.exe`),
			under(roots, `Microsoft\Edge\Application\msedge.exe`), "install Chrome from google.com/chrome"
	case "darwin":
		roots := []string{"/Applications", os.Getenv("HOME") + "/Applications"}
		app := func(name string) []string { return under(roots, name+".app/Contents/MacOS/"+name) }
		return app("Google Chrome"), app("Chromium"), app("Microsoft Edge"), "install Chrome from google.com/chrome"
	default:
		return []string{"google-chrome", "google-chrome-stable", "/opt/google/chrome/chrome"}, []string{"chromium", "chromium-browser", "/snap/bin/chromium"},
			[]string{"microsoft-edge", "microsoft-edge-stable"}, "install one (on Debian: sudo apt install chromium)"
	}
}

package chromium

import (
	"cmp"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// NeedsUnhinted reports whether pages of a density need a browser that was started with Unhinted.
//
// On Linux, Chromium hints text at density 1 and not above. It takes the density from its process's
// last layout (LayoutView in Blink), and that of an SVG picture is always 1. So the font of a field
// comes out either way, by whether the page's logo had arrived when the field was styled.
func NeedsUnhinted(density float64) bool { return runtime.GOOS == "linux" && density > 1 }

// unhint gives a browser the user's own font settings, but for hinting.
func unhint(cmd *exec.Cmd, profile string) error {
	file := filepath.Join(profile, "unhinted.conf")
	cmd.Env = append(cmd.Environ(), "FONTCONFIG_FILE="+file)
	own := cmp.Or(os.Getenv("FONTCONFIG_FILE"), "fonts.conf") // which fontconfig seeks in its usual places
	return os.WriteFile(file, []byte(`<fontconfig><include>`+html.EscapeString(own)+`</include>`+
		`<match target="font"><edit name="hinting" mode="assign"><bool>false</bool></edit></match></fontconfig>`), 0o600)
}

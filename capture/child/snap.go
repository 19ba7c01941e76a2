package child

import (
	"os"
	"path/filepath"
	"strings"
)

// snapCommands is where Ubuntu has the commands of its snaps.
var snapCommands = "/snap/bin"

// ProfilesFolder is where a browser's temporary folder must lie. It is empty for the usual place,
// but a snap has a /tmp of its own, which we could neither fill nor clear. Ubuntu's
// /usr/bin/chromium-browser and /usr/bin/firefox only start the snap.
func ProfilesFolder(program string) string {
	snap, _, _ := strings.Cut(filepath.Base(program), "-")
	home, err := os.UserHomeDir()
	if _, noSnap := os.Lstat(filepath.Join(snapCommands, snap)); err != nil || noSnap != nil {
		return ""
	}
	folder := filepath.Join(home, "snap", snap, "common")
	if os.MkdirAll(folder, 0o700) != nil {
		return ""
	}
	return folder
}

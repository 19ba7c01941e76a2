//go:build unix

package chromium

import (
	"os"
	"os/exec"
)

// attach hands the pipes over as descriptors 3 and 4.
func attach(cmd *exec.Cmd, in, out *os.File) error {
	cmd.ExtraFiles = []*os.File{in, out}
	return nil
}

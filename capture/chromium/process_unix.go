//go:build unix

package chromium

import (
	"os"
	"os/exec"
	"syscall"
)

// attach hands the pipes over as descriptors 3 and 4. A process group of its own
// keeps Ctrl-C from reaching the browser first, which would look like a crash.
func attach(cmd *exec.Cmd, in, out *os.File) error {
	cmd.ExtraFiles = []*os.File{in, out}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return nil
}

func killTree(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL) // fails only if all have ended
}

package child

import (
	"os/exec"
	"syscall"
)

// detach also ends the program if we are killed.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

func startTree(cmd *exec.Cmd) (kill func(), err error) {
	detach(cmd)
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }, cmd.Start() // a kill fails only if all have ended
}

//go:build unix

package child

import (
	"os"
	"syscall"
)

func killTree(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL) // fails only if all have ended
}

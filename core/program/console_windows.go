package program

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// HideConsole leaves the program's own windows, if it has any, as they are.
func HideConsole(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_NO_WINDOW
}

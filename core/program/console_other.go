//go:build !windows

package program

import "os/exec"

// HideConsole has nothing to do here.
func HideConsole(*exec.Cmd) {}

// Package program runs other programs with no console window, which Windows
// opens for each one that a program with a window starts.
package program

import (
	"context"
	"os/exec"
)

// Command is exec.CommandContext for a program whose output we read.
func Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	HideConsole(cmd)
	return cmd
}

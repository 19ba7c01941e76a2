package conformance

import (
	"os"
	"strconv"
	"syscall"
	"testing"

	"pagepair/core/project"
)

// This stops the grid that scripts/grid started, so its file's name puts it last.
func TestAGridStoppedInMidRun(t *testing.T) {
	pid, err := strconv.Atoi(os.Getenv("PAGEPAIR_TEST_GRID_PID"))
	if err != nil || pid <= 1 {
		t.Skip("make test-grid runs this")
	}
	browsers := []project.Browser{choiceOf(t, "chrome"), choiceOf(t, "firefox")}
	got, err := fourPages(t.Context(), t, browsers, 1, func() { _ = syscall.Kill(-pid, syscall.SIGKILL) })
	wantLost(t, got, err, 4)
}

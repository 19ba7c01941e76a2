// Package child runs the programs that capture needs, so that none of them,
// their helpers or their files outlives its use.
package child

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// Process is a running program with a temporary folder of its own.
type Process struct {
	// Dir is removed by Stop.
	Dir string
	// Ended is closed when the program has exited.
	Ended chan struct{}

	cmd     *exec.Cmd
	kill    func() // ends the program and all that it started
	stopped sync.Once
	mu      sync.Mutex
	said    []byte
}

// Start runs the command that prepare returns for a new temporary folder. It
// gets a process group of its own, or Ctrl-C would reach it first and look like a crash.
func Start(prepare func(dir string) (*exec.Cmd, error)) (*Process, error) {
	return StartUnder("", prepare)
}

// StartUnder is Start with the temporary folder under a given one.
func StartUnder(parent string, prepare func(dir string) (*exec.Cmd, error)) (*Process, error) {
	dir, err := os.MkdirTemp(parent, "pagepair-")
	if err != nil {
		return nil, err
	}
	p := &Process{Dir: dir, Ended: make(chan struct{})}
	if p.cmd, err = prepare(dir); err == nil {
		p.cmd.Stderr = p
		p.cmd.WaitDelay = time.Second // a helper process may outlive the program and hold its stderr
		p.kill, err = startTree(p.cmd)
	}
	if err != nil {
		_ = os.RemoveAll(dir) // the other error says more
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait() // it is always killed
		close(p.Ended)
	}()
	return p, nil
}

// Stop kills the program: its folder is thrown away, so there is nothing to save.
func (p *Process) Stop() {
	p.stopped.Do(func() {
		p.kill()
		<-p.Ended
		// On Linux and macOS a Chromium profile links to a socket in another temporary folder.
		if socket, err := os.Readlink(filepath.Join(p.Dir, "SingletonSocket")); err == nil {
			folder := filepath.Dir(socket)
			_, _, _ = os.Remove(socket), os.Remove(filepath.Join(folder, "SingletonCookie")), os.Remove(folder)
		}
		// Dying helper processes may still write to the folder or, on Windows, lock it.
		for try := 0; os.RemoveAll(p.Dir) != nil && try < 50; try++ {
			time.Sleep(100 * time.Millisecond)
		}
	})
}

// Write keeps the end of what the program prints.
func (p *Process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.said = append(p.said, data...)
	p.said = p.said[max(0, len(p.said)-600):]
	return len(data), nil
}

// Said is the last that the program printed, on one line, to explain a failed start.
func (p *Process) Said() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Join(strings.Fields(string(p.said)), " ")
}

package chromium

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"sync"

	"pagepair/capture/child"
	"pagepair/capture/engine"
)

// process is a browser that speaks the protocol over two pipes. That opens no
// port for others to use, and ends the browser if we die.
type process struct {
	*child.Process

	sending  sync.Mutex
	to, from *os.File
	messages *bufio.Reader
}

func flags(o engine.Options, profile string) []string {
	args := append(engine.ChromeFlags(o.Visible, false), "--remote-debugging-pipe", "--user-data-dir="+profile, "--no-startup-window", "--disable-extensions")
	if o.Trust != "" {
		args = append(args, "--ignore-certificate-errors-spki-list="+o.Trust)
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it refuses to run as root with one
	}
	return args
}

func startProcess(program string, o engine.Options) (*process, error) {
	childIn, to, errIn := os.Pipe()
	from, childOut, errOut := os.Pipe()
	defer func() { _, _ = childIn.Close(), childOut.Close() }()
	started, err := child.Start(func(profile string) (*exec.Cmd, error) {
		if err := errors.Join(errIn, errOut); err != nil {
			return nil, err
		}
		cmd := exec.Command(program, flags(o, profile)...)
		return cmd, attach(cmd, childIn, childOut)
	})
	if err != nil {
		_, _ = to.Close(), from.Close()
		return nil, err
	}
	return &process{Process: started, to: to, from: from, messages: bufio.NewReaderSize(from, 1<<16)}, nil
}

// Send writes one message; the protocol ends each with a zero byte.
func (p *process) Send(message []byte) error {
	p.sending.Lock()
	defer p.sending.Unlock()
	if _, err := p.to.Write(append(message, 0)); err != nil {
		return engine.ErrCrashed
	}
	return nil
}

// Read returns the next whole message.
func (p *process) Read() ([]byte, error) {
	message, err := p.messages.ReadBytes(0)
	if err != nil {
		return nil, engine.ErrCrashed
	}
	return message[:len(message)-1], nil
}

func (p *process) stop() {
	p.Stop()
	_, _ = p.to.Close(), p.from.Close()
}

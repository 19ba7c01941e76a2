package chromium

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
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
	answers  shelf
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

// localState says that the user's Windows password is not blank, and was checked after any day on which it
// could have changed. A fresh profile would find out by trying to log on, and ten such tries lock the account.
// The time is in microseconds since 1601; see password_manager_util_win.cc in Chromium.
const localState = `{"password_manager": {"os_password_blank": false, "os_password_last_changed": "99999999999999999"}}`

// netLog is the file in the profile that a browser started with logsNetwork writes.
const netLog = "net.json"

func startProcess(program string, o engine.Options, logsNetwork bool) (*process, error) {
	childIn, to, errIn := os.Pipe()
	from, childOut, errOut := os.Pipe()
	defer func() { _, _ = childIn.Close(), childOut.Close() }()
	started, err := child.StartUnder(child.ProfilesFolder(program), func(profile string) (*exec.Cmd, error) {
		if err := errors.Join(errIn, errOut, os.WriteFile(filepath.Join(profile, "Local State"), []byte(localState), 0o600)); err != nil {
			return nil, err
		}
		cmd := exec.Command(program, flags(o, profile)...)
		if logsNetwork {
			cmd.Args = append(cmd.Args, "--log-net-log="+filepath.Join(profile, netLog))
		}
		if o.Unhinted {
			if err := unhint(cmd, profile); err != nil {
				return nil, err
			}
		}
		return cmd, attach(cmd, childIn, childOut)
	})
	if err != nil {
		_, _ = to.Close(), from.Close()
		return nil, err
	}
	return &process{Process: started, to: to, from: from, messages: bufio.NewReaderSize(from, 1<<16), answers: shelf{held: map[string][]byte{}}}, nil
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
	return p.answers.put(message[:len(message)-1]), nil
}

func (p *process) stop() {
	p.Stop()
	_, _ = p.to.Close(), p.from.Close()
}

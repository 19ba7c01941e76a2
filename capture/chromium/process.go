package chromium

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"pagepair/capture/engine"
)

// process is a browser that speaks the protocol over two pipes. That opens no
// port for others to use, and ends the browser if we die.
type process struct {
	cmd     *exec.Cmd
	profile string
	log     tail
	stopped sync.Once

	sending  sync.Mutex
	to, from *os.File
	messages *bufio.Reader
}

func flags(o engine.Options, profile string) []string {
	args := []string{
		"--remote-debugging-pipe", "--user-data-dir=" + profile, "--no-startup-window",
		// Nothing but the page may use the network, the keychain or the tester's attention.
		"--no-first-run", "--no-default-browser-check", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--disable-quic", "--disable-default-apps", "--disable-extensions", "--disable-component-extensions-with-background-pages",
		"--disable-breakpad", "--disable-field-trial-config", "--disable-search-engine-choice-screen", "--password-store=basic", "--use-mock-keychain",
		// Cookies ignore ports unless told otherwise, and would reach other servers on the same host.
		"--enable-features=EnablePortBoundCookies",
	}
	disabled := "Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,HttpsUpgrades,NetworkTimeServiceQuerying"
	if !o.Visible {
		// Without site isolation every frame is in the page's own process, within reach of one session.
		disabled += ",IsolateOrigins,site-per-process,IsolateSandboxedIframes,BackForwardCache,PaintHolding,SpareRendererForSitePerProcess"
		args = append(args,
			"--headless", "--disable-site-isolation-trials", "--hide-scrollbars", "--mute-audio", "--autoplay-policy=no-user-gesture-required",
			"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
			"--disable-ipc-flooding-protection", "--disable-hang-monitor", "--disable-smooth-scrolling",
			// The same page must give the same bytes, whatever was drawn before and whichever parts have layers of their own.
			"--disable-gpu", "--disable-lcd-text", "--disable-partial-raster", "--disable-checker-imaging", "--force-color-profile=srgb",
			// Past its tile memory the browser leaves parts of a screenshot white, with no error.
			"--force-gpu-mem-available-mb=4096",
			// A mouse that can hover, as on a desktop, and animated pictures that stay on their first frame.
			"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4,imageAnimationPolicy=2",
		)
	}
	if o.Trust != "" {
		args = append(args, "--ignore-certificate-errors-spki-list="+o.Trust)
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it refuses to run as root with one
	}
	return append(args, "--disable-features="+disabled)
}

func startProcess(program string, o engine.Options) (*process, error) {
	profile, err := os.MkdirTemp("", "pagepair-browser-")
	if err != nil {
		return nil, err
	}
	childIn, to, errIn := os.Pipe()
	from, childOut, errOut := os.Pipe()
	defer func() { _, _ = childIn.Close(), childOut.Close() }()
	p := &process{cmd: exec.Command(program, flags(o, profile)...), profile: profile, to: to, from: from, messages: bufio.NewReaderSize(from, 1<<16)}
	p.cmd.Stderr = &p.log
	p.cmd.WaitDelay = time.Second // a helper process may outlive the browser and hold its stderr
	if err = errors.Join(errIn, errOut); err == nil {
		err = attach(p.cmd, childIn, childOut)
	}
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		p.stop()
		return nil, err
	}
	return p, nil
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

// stop kills the browser: its profile is thrown away, so there is nothing to save.
func (p *process) stop() {
	p.stopped.Do(func() {
		if p.cmd.Process != nil {
			killTree(p.cmd.Process)
			_ = p.cmd.Wait() // it was killed
		}
		_, _ = p.to.Close(), p.from.Close()
		// On Linux and macOS the profile links to a socket in a temporary folder of its own.
		if socket, err := os.Readlink(filepath.Join(p.profile, "SingletonSocket")); err == nil {
			folder := filepath.Dir(socket)
			_, _, _ = os.Remove(socket), os.Remove(filepath.Join(folder, "SingletonCookie")), os.Remove(folder)
		}
		// Dying helper processes may still write to the profile or, on Windows, lock it.
		for try := 0; os.RemoveAll(p.profile) != nil && try < 50; try++ {
			time.Sleep(100 * time.Millisecond)
		}
	})
}

// tail keeps the end of what the browser prints, to explain a failed start.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, data...)
	t.text = t.text[max(0, len(t.text)-600):]
	return len(data), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.Join(strings.Fields(string(t.text)), " ")
}

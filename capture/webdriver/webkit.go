package webdriver

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"pagepair/capture/child"
	"pagepair/capture/engine"
	"pagepair/capture/relay"
)

// FindDriver returns the program that drives "webkit" or "safari".
func FindDriver(name string) (string, error) {
	if name == "safari" {
		return child.Program{Name: "Safari", Variable: "PAGEPAIR_SAFARI", Places: []string{"safaridriver"}, Install: "on a Mac run safaridriver --enable, elsewhere give it a webdriver address"}.Find()
	}
	return child.Program{Name: "WebKit", Variable: "PAGEPAIR_WEBKIT", Places: []string{"WebKitWebDriver"}, Install: "install WebKitWebDriver (on Debian: sudo apt install webkit2gtk-driver xvfb)"}.Find()
}

// Driver starts WebKit or Safari through the program that FindDriver returned.
// Each session has a driver of its own, which serves only one.
func Driver(name, program string) engine.Start {
	return func(ctx context.Context, _ engine.Options) (engine.Engine, error) {
		start := func(ctx context.Context, wanted outfit) (session, error) {
			starting, cancel := context.WithTimeout(ctx, startTimeout)
			defer cancel()
			// MiniBrowser turns its driver away while it compiles a content filter, as happens on a busy machine.
			for {
				s, err := startDriver(starting, name, program, wanted)
				if len(contentFilter(wanted)) == 0 || !refused(err, "failed to create a new browsing context") || starting.Err() != nil {
					return s, err
				}
			}
		}
		if name == "safari" {
			return newPool(ctx, start, bounds{limit: 1}) // all that a Mac allows
		}
		return newPool(ctx, start, bounds{limit: 2 * localBrowsers()}) // a classic browser mostly waits
	}
}

func startDriver(ctx context.Context, name, program string, wanted outfit) (session, error) {
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	cmd, stopDisplay := exec.Command(program, "--port", port), func() {}
	if name == "webkit" {
		cmd = exec.Command(program, "--port="+port)
		var display []string
		if display, stopDisplay, err = ownDisplay(ctx); err != nil {
			return nil, err
		}
		cmd.Env = slices.Concat(os.Environ(), display, gtkSettings(wanted), lastingCaches())
	}
	p, err := child.Start(func(dir string) (*exec.Cmd, error) {
		cmd.Env = append(cmd.Environ(), "TMPDIR="+dir, "XDG_CACHE_HOME="+dir, "XDG_STATE_HOME="+dir)
		return cmd, nil
	})
	if err != nil {
		stopDisplay()
		return nil, fmt.Errorf("cannot start %s: %w", program, err)
	}
	stop := func() {
		p.Stop()
		stopDisplay()
	}
	// A driver waits for ever for a browser that could not start, unless it is ended.
	defer context.AfterFunc(ctx, stop)()
	s := &server{address: &url.URL{Scheme: "http", Host: "127.0.0.1:" + port}, name: name}
	err = await(ctx, p, func() bool {
		_, err := command[nothing](ctx, s.address, http.MethodGet, "status", nothing{})
		return err == nil
	})
	if err == nil && wanted.relayed {
		if s.relay, err = relay.Listen(); err == nil {
			go func() { <-p.Ended; s.relay.Close() }()
		}
	}
	if err == nil && name == "webkit" {
		s.webKitOptions, err = webKitOptions(p.Dir, wanted, s.relay)
	}
	var opened session
	if err == nil {
		opened, err = s.startSession(ctx, wanted, stop)
	}
	// MiniBrowser would go on without it.
	if err == nil && strings.Contains(p.Said(), "Cannot save filter") {
		err = errors.New("it did not take the rules that hold back cookies, beacons and blocked hosts; update WebKitGTK, or leave this browser out")
	}
	if err != nil {
		stop()
		return nil, fmt.Errorf("%s did not start: %w. It said: %q", program, err, p.Said())
	}
	// Safari is not its driver's child, and must be asked to leave.
	if c, ok := opened.(*classicSession); ok && name == "webkit" {
		c.end = stop
	}
	return opened, nil
}

// webKitOptions name files, which it writes into the driver's folder.
func webKitOptions(dir string, wanted outfit, through *relay.Relay) (object, error) {
	certificates, err := wanted.excuse.webKitCertificates(dir)
	args := []string{"--automation"} // the driver's own, which a list replaces
	if through != nil {
		args = append(args, "--proxy=http://"+through.Address()) // with the capability, no HTTPS request arrives there
	}
	if rules := contentFilter(wanted); err == nil && len(rules) > 0 {
		file := filepath.Join(dir, "filter.json")
		args, err = append(args, "--content-filter="+file), os.WriteFile(file, raw(rules), 0o600)
	}
	return object{"args": raw(args), "certificates": raw(certificates)}, err
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, errors.Join(err, listener.Close())
}

// gtkSettings are the environment variables that stand in for emulation.
func gtkSettings(wanted outfit) []string {
	theme := map[bool]string{true: "Adwaita:dark", false: "Adwaita"}[wanted.dark]
	settings := []string{"GTK_THEME=" + theme, "GDK_SCALE=" + strconv.Itoa(int(cmp.Or(wanted.density, 1))), "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory"}
	if wanted.timeZone != "" {
		settings = append(settings, "TZ="+wanted.timeZone)
	}
	if wanted.locale != "" {
		settings = append(settings, "LC_ALL="+strings.ReplaceAll(wanted.locale, "-", "_")+".UTF-8")
	}
	return settings
}

// lastingCaches are the variables that keep compiled shaders and the list of codecs from one browser to
// the next. They hold nothing of a page, and making them anew is a third of the cost of a small one.
func lastingCaches() []string {
	cache, err := os.UserCacheDir()
	if cache = filepath.Join(cache, "pagepair", "webkit"); err != nil || os.MkdirAll(cache, 0o700) != nil {
		return nil
	}
	return []string{"MESA_SHADER_CACHE_DIR=" + cache, "GST_REGISTRY=" + filepath.Join(cache, "gstreamer.bin")}
}

// ownDisplay starts an X server for one browser, where no other window can cover
// it or take its focus, and returns the variables that lead there. Without Xvfb
// the user's display has to do.
func ownDisplay(ctx context.Context) (variables []string, stop func(), err error) {
	if _, err := exec.LookPath("Xvfb"); err != nil {
		if os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
			return nil, nil, errors.New("WebKit needs a display; install Xvfb (on Debian: sudo apt install xvfb)")
		}
		return nil, func() {}, nil
	}
	var key string
	p, err := child.Start(func(dir string) (*exec.Cmd, error) {
		// An Xauthority entry for any address and display: four fields, each after its length.
		key = filepath.Join(dir, "key")
		entry := "\xff\xff\x00\x00\x00\x00\x00\x12MIT-MAGIC-COOKIE-1\x00\x10" + rand.Text()[:16]
		// With only the abstract socket, a server that is killed leaves no file.
		return exec.Command("Xvfb", "-displayfd", "2", "-screen", "0", "4096x4096x24", "-dpi", "96", "-nolisten", "tcp", "-nolisten", "unix", "-auth", key), os.WriteFile(key, []byte(entry), 0o600)
	})
	if err != nil {
		return nil, nil, fmt.Errorf("cannot start Xvfb: %w", err)
	}
	var number int
	err = await(ctx, p, func() bool {
		said := p.Said()
		var err error
		number, err = strconv.Atoi(said[strings.LastIndex(said, " ")+1:])
		return err == nil
	})
	if err != nil {
		p.Stop()
		return nil, nil, fmt.Errorf("the display for WebKit did not start: %w. Xvfb said: %q", err, p.Said())
	}
	return []string{"DISPLAY=:" + strconv.Itoa(number), "XAUTHORITY=" + key, "GDK_BACKEND=x11"}, p.Stop, nil
}

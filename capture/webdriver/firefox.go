package webdriver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"pagepair/capture/child"
	"pagepair/capture/engine"
)

const firefoxVariable = "PAGEPAIR_FIREFOX"

// FindFirefox returns the program of the user's own Firefox.
func FindFirefox() (string, error) {
	wanted := child.Program{Name: "Firefox", Variable: firefoxVariable, Install: "install it from firefox.com"}
	switch runtime.GOOS {
	case "windows":
		wanted.Places = child.Installed(`Mozilla Firefox\firefox.exe`)
	case "darwin":
		wanted.Places = child.Installed("Firefox.app/Contents/MacOS/firefox")
	default:
		wanted.Places, wanted.Install = []string{"firefox", "firefox-esr", "/opt/firefox/firefox"}, "install it (on Debian: sudo apt install firefox-esr)"
	}
	return wanted.Find()
}

// Firefox starts the browser whose program FindFirefox returned. It needs no driver.
func Firefox(program string) engine.Start {
	return func(ctx context.Context, o engine.Options) (engine.Engine, error) {
		start := func(ctx context.Context, wanted outfit) (session, error) {
			return startFirefox(ctx, program, o.Visible, wanted)
		}
		if o.Visible {
			return newPool(ctx, start, bounds{limit: 1}) // a tester is shown one window
		}
		return newPool(ctx, start, bounds{limit: localBrowsers(), perCertificate: true})
	}
}

// localBrowsers bounds the browsers of one kind on this computer. Each takes seconds to start, and much memory.
func localBrowsers() int { return min(max(runtime.GOMAXPROCS(0), 2), 6) }

// firefoxPreferences are added to those that Firefox sets by itself under remote control.
func firefoxPreferences(visible bool, wanted outfit) object {
	prefs := object{}
	set := func(value string, names ...string) {
		for _, name := range names {
			prefs[name] = json.RawMessage(value)
		}
	}
	// Nothing but the page may use the network, or the processor.
	set("false", "app.normandy.enabled", "app.update.auto", "toolkit.telemetry.enabled", "datareporting.healthreport.uploadEnabled", "datareporting.policy.dataSubmissionEnabled",
		"browser.aboutwelcome.enabled", "browser.newtabpage.enabled", "browser.newtab.preload", "browser.preonboarding.enabled", "messaging-system.rsexperimentloader.enabled",
		"media.gmp-manager.updateEnabled", "network.captive-portal-service.enabled", "network.connectivity-service.enabled", "network.http.http3.enable",
		"dom.security.https_first", "browser.shell.checkDefaultBrowser", "places.history.enabled", "browser.cache.disk.enable")
	set("0", "browser.startup.page")
	set("5", "network.trr.mode")
	set(`"data:,#remote-settings-dummy/v1"`, "services.settings.server")
	if wanted.excuse.der != "" { // Firefox allows no exception for a host on this list, which has all of .dev and .app
		set("false", "network.stricttransportsecurity.preloadlist")
	}
	if visible {
		return prefs
	}
	// Without site isolation a page costs one process, not one for each frame.
	set("false", "fission.autostart", "dom.ipc.processPrelaunch.enabled", "general.smoothScroll")
	set("1", "dom.ipc.processCount", "dom.ipc.keepProcessesAlive.web", "ui.useOverlayScrollbars")
	set("0", "browser.sessionhistory.max_total_viewers", "layout.spellcheckDefault", "media.autoplay.default", "ui.prefersReducedMotion")
	set(`"0.0"`, "media.volume_scale")
	set(`"none"`, "image.animation_mode")
	set("6", "ui.primaryPointerCapabilities", "ui.allPointerCapabilities") // a fine pointer that can hover
	set(map[bool]string{true: "0", false: "1"}[wanted.dark], "layout.css.prefers-color-scheme.content-override")
	return prefs
}

func startFirefox(ctx context.Context, program string, visible bool, wanted outfit) (session, error) {
	p, err := child.StartUnder(child.ProfilesFolder(program), func(profile string) (*exec.Cmd, error) {
		var lines []byte
		prefs := firefoxPreferences(visible, wanted)
		for _, name := range slices.Sorted(maps.Keys(prefs)) {
			lines = fmt.Appendf(lines, "user_pref(%q, %s);\n", name, prefs[name])
		}
		cmd := exec.Command(program, "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
		if !visible {
			cmd.Args = append(cmd.Args, "--headless")
		}
		// A tab that crashes takes the browser with it. The events of Firefox 140 do not tell a crash from a visit to an empty page.
		cmd.Env = append(os.Environ(), "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_CRASHREPORTER_SHUTDOWN=1", "MOZ_REMOTE_SETTINGS_DEVTOOLS=1", "TMPDIR="+profile)
		return cmd, errors.Join(
			os.WriteFile(filepath.Join(profile, "user.js"), lines, 0o600),
			os.WriteFile(filepath.Join(profile, overridesFile), wanted.excuse.overrides(), 0o600),
		)
	})
	if err != nil {
		return nil, fmt.Errorf("cannot start %s: %w", program, err)
	}
	starting, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	b, err := connectFirefox(starting, p, visible)
	if err != nil {
		p.Stop()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("%s did not start (%w); check that it runs by itself and is version 140 or later, or set %s to another. It said: %q", program, err, firefoxVariable, p.Said())
	}
	b.visible, b.oneCertificate = visible, true
	return b, nil
}

// connectFirefox takes the browser's only session, so nobody else can use its port.
func connectFirefox(ctx context.Context, p *child.Process, visible bool) (*bidiSession, error) {
	var server struct {
		Port int `json:"ws_port"`
	}
	err := await(ctx, p, func() bool {
		data, _ := os.ReadFile(filepath.Join(p.Dir, "WebDriverBiDiServer.json")) // it is written once the browser listens
		return json.Unmarshal(data, &server) == nil
	})
	if err != nil {
		return nil, err
	}
	s, err := dial(ctx, fmt.Sprintf("ws://127.0.0.1:%d/session", server.Port), nil)
	if err != nil {
		return nil, err
	}
	prompts := map[bool]string{true: "ignore", false: "accept"}[visible]
	answer, err := ask[struct{ Capabilities granted }](ctx, s, "session.new", sessionRequest(object{"unhandledPromptBehavior": raw(prompts)}))
	if err != nil {
		return nil, err
	}
	return newBiDiSession(ctx, s, answer.Capabilities, p.Stop)
}

// await waits until a program that is starting is ready.
func await(ctx context.Context, p *child.Process, ready func() bool) error {
	for !ready() {
		select {
		case <-time.After(25 * time.Millisecond):
		case <-p.Ended:
			return errors.New("it ended at once")
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

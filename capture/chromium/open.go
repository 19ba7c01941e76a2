package chromium

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"
	"golang.org/x/sync/errgroup"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

func (c *chromium) Open(ctx context.Context, setup engine.Setup) (engine.Tab, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, engine.ErrHung)
	defer cancel()
	profile, err := proto.TargetCreateBrowserContext{}.Call(c.in(ctx))
	if err != nil {
		return nil, err
	}
	t := &tab{browser: c, site: setup.Site, allow: setup.Allow, confirming: setup.Confirming, profile: profile.BrowserContextID, challenged: map[proto.FetchRequestID]bool{}}
	t.alive, t.end = context.WithCancelCause(c.alive)
	if err = t.attach(ctx, setup); err == nil {
		err = t.prepare(ctx, setup)
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (t *tab) attach(ctx context.Context, setup engine.Setup) error {
	c := t.browser
	target, err := proto.TargetCreateTarget{URL: "about:blank", BrowserContextID: t.profile}.Call(c.in(ctx))
	if err != nil {
		return err
	}
	attached, err := proto.TargetAttachToTarget{TargetID: target.TargetID, Flatten: true}.Call(c.in(ctx))
	if err != nil {
		return err
	}
	t.session, t.top = string(attached.SessionID), proto.PageFrameID(target.TargetID)
	t.tracker = engine.NewTracker(t.alive, t.end, string(t.top))
	t.tracker.Watch(setup)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.tabs[t.session] = t
	return nil
}

func (t *tab) Close() {
	c := t.browser
	t.end(engine.ErrGone)
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	// This asks no beforeunload handler, and closes the windows that the page opened.
	// If it fails the browser is dead or hung, which the next Open reports.
	_ = proto.TargetDisposeBrowserContext{BrowserContextID: t.profile}.Call(c.in(ctx))
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.tabs, t.session)
}

// prepare sends its commands at once, as none depends on another.
func (t *tab) prepare(ctx context.Context, setup engine.Setup) error {
	sourceBuffer := 2*browser.MaxHTML + 1<<20 // the browser keeps text as UTF-16
	totalBuffer := 2 * sourceBuffer
	commands := []proto.Request{
		proto.InspectorEnable{}, proto.PageEnable{}, proto.RuntimeEnable{},
		proto.NetworkEnable{MaxResourceBufferSize: &sourceBuffer, MaxTotalBufferSize: &totalBuffer},
		// A service worker's requests would go out without the site's headers.
		proto.NetworkSetBypassServiceWorker{Bypass: true},
	}
	if setup.Preload != "" {
		commands = append(commands, proto.PageAddScriptToEvaluateOnNewDocument{Source: setup.Preload})
	}
	if enable := interception(setup); enable.Patterns != nil {
		commands = append(commands, enable)
	}
	var all errgroup.Group
	if setup.Viewport.Width > 0 || !t.browser.visible {
		commands = append(commands, t.browser.emulation(setup)...)
	}
	if setup.Viewport.Width > 0 && t.browser.visible {
		if err := t.fitWindow(ctx, setup.Viewport); err != nil { // before a phone's screen stands for the real one
			return err
		}
	}
	for _, command := range commands {
		all.Go(func() error {
			_, err := t.in(ctx).Call(ctx, "", command.ProtoReq(), command)
			if _, zone := command.(proto.EmulationSetTimezoneOverride); zone && err != nil {
				return fmt.Errorf("cannot use the time zone %q (write one like Europe/Berlin): %w", setup.TimeZone, err)
			}
			return err
		})
	}
	all.Go(func() error {
		return proto.BrowserSetDownloadBehavior{Behavior: proto.BrowserSetDownloadBehaviorBehaviorDeny, BrowserContextID: t.profile}.Call(t.browser.in(ctx))
	})
	all.Go(func() error { return t.setCookies(ctx) })
	return all.Wait()
}

// A window's own sizes, in CSS pixels.
const narrowestWindow, toolbars = 520, 90

// fitWindow gives a visible page as much of its viewport as the screen has room for.
func (t *tab) fitWindow(ctx context.Context, v browser.Viewport) error {
	window, err := proto.BrowserGetWindowForTarget{TargetID: proto.TargetTargetID(t.top)}.Call(t.browser.in(ctx))
	if err != nil {
		return err
	}
	room := [2]int{v.Width, v.Height + toolbars}
	if screen, err := t.Eval(ctx, engine.Top, "JSON.stringify([screen.availWidth, screen.availHeight])"); err == nil {
		_ = json.Unmarshal([]byte(screen), &room) // the system then has the last word
	}
	size := proto.BrowserBounds{Left: new(0), Top: new(0), Width: new(min(max(v.Width, narrowestWindow), room[0])), Height: new(min(v.Height+toolbars, room[1]))}
	return proto.BrowserSetWindowBounds{WindowID: window.WindowID, Bounds: &size}.Call(t.browser.in(ctx))
}

func (c *chromium) emulation(setup engine.Setup) []proto.Request {
	v := setup.Viewport
	scheme := "light"
	if v.Dark {
		scheme = "dark"
	}
	// Some sites turn away a browser that calls itself headless.
	agent := proto.EmulationSetUserAgentOverride{UserAgent: strings.Replace(c.about.UserAgent, "HeadlessChrome", "Chrome", 1), AcceptLanguage: setup.Locale}
	if v.Phone {
		agent.UserAgent = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) " + c.Version() + " Mobile Safari/537.36"
		agent.UserAgentMetadata = &proto.EmulationUserAgentMetadata{Platform: "Android", PlatformVersion: "10", Mobile: true}
	}
	metrics := proto.EmulationSetDeviceMetricsOverride{Width: v.Width, Height: v.Height, ScreenWidth: &v.Width, ScreenHeight: &v.Height, DeviceScaleFactor: cmp.Or(v.Density, 1), Mobile: v.Phone}
	// A tester could not reach what a fixed size puts outside the window. But no window is as narrow as a phone.
	if c.visible {
		if metrics = (proto.EmulationSetDeviceMetricsOverride{Mobile: v.Phone}); v.Width < narrowestWindow {
			metrics.Width = v.Width
		}
	}
	return []proto.Request{
		agent, metrics,
		proto.EmulationSetTouchEmulationEnabled{Enabled: v.Phone},
		proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{
			{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "no-preference"}, {Name: "forced-colors", Value: "none"},
		}},
		proto.EmulationSetLocaleOverride{Locale: setup.Locale},
		proto.EmulationSetTimezoneOverride{TimezoneID: setup.TimeZone},
		// A tab in the background would stop painting, and lose its focus ring.
		proto.EmulationSetFocusEmulationEnabled{Enabled: true},
	}
}

package webdriver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// bidiSession is a browser that gives each page a user context of its own.
type bidiSession struct {
	*socket
	about, agent string
	firefox      bool
	visible      bool
	// oneCertificate is as in safeguards.
	oneCertificate bool
	// end stops the browser, or gives it back to its server.
	end func()
}

// granted is what a browser says of itself when a session begins.
type granted struct {
	BrowserName, BrowserVersion, UserAgent string
	// WebSocketURL is an address, unless a server merely repeats our "true".
	WebSocketURL jsonText
}

func (g granted) version() string {
	names := map[string]string{"firefox": "Firefox", "chrome": "Chrome", "MiniBrowser": "WebKit", "MicrosoftEdge": "Edge", "msedge": "Edge"}
	return cmp.Or(names[g.BrowserName], g.BrowserName) + "/" + g.BrowserVersion
}

// newBiDiSession fails for a browser that speaks too little of the protocol.
func newBiDiSession(ctx context.Context, s *socket, g granted, end func()) (*bidiSession, error) {
	err := tell(ctx, s, "session.subscribe", struct {
		Events []string `json:"events"`
	}{[]string{"browsingContext", "network.beforeRequestSent", "network.responseStarted", "network.responseCompleted", "network.fetchError", "network.authRequired"}})
	if err == nil {
		// Left alone, a request for a password would open a dialog and wait for ever.
		err = tell(ctx, s, "network.addIntercept", phases{[]string{"authRequired"}})
	}
	return &bidiSession{socket: s, about: g.version(), agent: g.UserAgent, firefox: g.BrowserName == "firefox", end: sync.OnceFunc(end)}, err
}

func (b *bidiSession) version() string { return b.about }

func (b *bidiSession) classic() bool { return false }

func (b *bidiSession) safeguards() safeguards {
	return safeguards{oneCertificate: b.oneCertificate, ownPort: true, blocks: true, asks: true}
}

func (b *bidiSession) close() {
	b.end()
	b.socket.close()
}

// The parameters and answers that several commands share.
type (
	phases struct {
		Phases []string `json:"phases"`
	}
	ofContext struct {
		Context string `json:"context"`
	}
	ofContexts struct {
		Contexts []string `json:"contexts"`
	}
	ofUserContext struct {
		UserContext string `json:"userContext"`
	}
	ofScript struct {
		Script string `json:"script"`
	}
	ofIntercept struct {
		Intercept string `json:"intercept"`
	}
	ofCollector struct {
		Collector string `json:"collector"`
	}
	size struct {
		Width  int `json:"width"`
		Height int `json:"height"`
	}
)

func (b *bidiSession) open(ctx context.Context, setup engine.Setup) (page, error) {
	user, err := ask[ofUserContext](ctx, b.socket, "browser.createUserContext", object{"acceptInsecureCerts": raw(false)})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", engine.ErrCrashed, err)
	}
	top, err := ask[ofContext](ctx, b.socket, "browsingContext.create", struct {
		Type string `json:"type"`
		ofUserContext
	}{"tab", user})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", engine.ErrCrashed, err)
	}
	t := &bidiTab{
		browser: b, site: setup.Site, user: user, top: top.Context, allow: setup.Allow, confirming: setup.Confirming,
		challenged: map[string]bool{}, cookiePorts: map[string]int{},
	}
	t.alive, t.end = context.WithCancelCause(b.alive)
	t.tracker = engine.NewTracker(t.alive, t.end, t.top)
	t.tracker.Watch(setup)
	b.listen(t.handle)
	if err = t.prepare(ctx, setup); err == nil && !b.visible {
		err = t.emulate(ctx, setup)
	}
	return t, cmp.Or(context.Cause(t.alive), err)
}

func (t *bidiTab) prepare(ctx context.Context, setup engine.Setup) (err error) {
	s, here := t.browser.socket, ofContexts{[]string{t.top}}
	if setup.Preload != "" {
		t.preload, err = ask[ofScript](ctx, s, "script.addPreloadScript", struct {
			Function string `json:"functionDeclaration"`
			ofContexts
		}{"() => {" + setup.Preload + "}", here})
	}
	// This covers the whole browser, and so the windows that the page opens.
	if site := setup.Site; err == nil && (setup.Allow != nil || len(setup.Block) > 0 || t.tracker.Traffic.Paced() || len(site.Auth.Headers) > 0 || signedIn(site, setup.Access)) {
		paused := []string{"beforeRequestSent"}
		if setup.Allow != nil && !setup.PagesOnly && !t.browser.firefox {
			paused = append(paused, "responseStarted") // see mayFollow
		}
		t.intercept, err = ask[ofIntercept](ctx, s, "network.addIntercept", phases{paused})
	}
	if err != nil {
		return err
	}
	t.collector, err = ask[ofCollector](ctx, s, "network.addDataCollector", struct {
		Types []string `json:"dataTypes"`
		Limit int      `json:"maxEncodedDataSize"`
		ofContexts
	}{[]string{"response"}, browser.MaxHTML, here})
	if err = optional(err); err != nil {
		return err
	}
	type behaviour struct {
		Type string `json:"type"`
	}
	err = tell(ctx, s, "browser.setDownloadBehavior", struct {
		Behaviour behaviour `json:"downloadBehavior"`
		Users     []string  `json:"userContexts"`
	}{behaviour{"denied"}, []string{t.user.UserContext}})
	if err = optional(err); err != nil {
		return err
	}
	return t.setCookies(ctx)
}

// override holds the one value that an emulation command sets.
type override struct {
	ofContexts
	Locale      string `json:"locale,omitempty"`
	TimeZone    string `json:"timezone,omitempty"`
	Agent       string `json:"userAgent,omitempty"`
	Screen      *size  `json:"screenArea,omitempty"`
	TouchPoints int    `json:"maxTouchPoints,omitempty"`
}

// emulate does what the browser can. The recipe checks what came of it.
func (t *bidiTab) emulate(ctx context.Context, setup engine.Setup) error {
	s, v := t.browser.socket, setup.Viewport
	overrides := map[string]override{"ScreenSettings": {Screen: &size{v.Width, v.Height}}}
	if setup.Locale != "" {
		overrides["Locale"] = override{Locale: setup.Locale}
	}
	if setup.TimeZone != "" {
		overrides["Timezone"] = override{TimeZone: setup.TimeZone}
	}
	if agent := agentFor(t.browser.agent, v.Phone); agent != t.browser.agent {
		overrides["UserAgent"] = override{Agent: agent}
	}
	if v.Phone {
		overrides["Touch"] = override{TouchPoints: 5}
	}
	for name, o := range overrides {
		o.Contexts = []string{t.top}
		if err := optional(tell(ctx, s, "emulation.set"+name+"Override", o)); err != nil {
			return err
		}
	}
	return tell(ctx, s, "browsingContext.setViewport", struct {
		ofContext
		Viewport size    `json:"viewport"`
		Density  float64 `json:"devicePixelRatio"`
	}{ofContext{t.top}, size{v.Width, v.Height}, cmp.Or(v.Density, 1)})
}

// agentFor is the user agent to present. Some sites turn away a browser that calls itself headless.
func agentFor(own string, phone bool) string {
	own = strings.Replace(own, "HeadlessChrome", "Chrome", 1)
	_, rest, ok := strings.Cut(own, ")")
	if !phone || !ok {
		return own
	}
	if _, version, firefox := strings.Cut(own, "Firefox/"); firefox {
		return fmt.Sprintf("Mozilla/5.0 (Android 10; Mobile; rv:%[1]s) Gecko/%[1]s Firefox/%[1]s", version)
	}
	return "Mozilla/5.0 (Linux; Android 10; K)" + strings.Replace(rest, " Safari/", " Mobile Safari/", 1)
}

func (t *bidiTab) leave() bool {
	s := t.browser.socket
	t.end(engine.ErrGone)
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout/2)
	defer cancel()
	if t.hung.Load() || errors.Is(context.Cause(t.alive), engine.ErrCrashed) { // the browser may be on its way out too
		return false
	}
	var err error
	if t.preload.Script != "" {
		err = tell(ctx, s, "script.removePreloadScript", t.preload)
	}
	if err == nil && t.collector.Collector != "" {
		err = tell(ctx, s, "network.removeDataCollector", t.collector)
	}
	if err == nil {
		err = tell(ctx, s, "browser.removeUserContext", t.user)
	}
	// The guard stays until the page has gone, since a page may write as it leaves.
	if err == nil && t.intercept.Intercept != "" {
		err = tell(ctx, s, "network.removeIntercept", t.intercept)
	}
	return err == nil
}

func (t *bidiTab) Close() { t.leave() }

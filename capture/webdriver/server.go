package webdriver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"pagepair/capture/engine"
	"pagepair/capture/relay"
	"pagepair/core/browser"
)

// client follows no redirect, which would take the capabilities and their keys elsewhere.
var client = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

var (
	errUnreachable = errors.New("it does not answer")
	errNoSession   = errors.New("it gives no session")
)

// How long to wait on a server.
const (
	linger = 5 * time.Second // before an unused session is given back
	// comeback is for a server that does not answer, and arrival for a grid that has no node with the browser.
	comeback = 5 * time.Second
	arrival  = time.Minute
)

// server is a WebDriver address: a grid, or one browser's driver.
type server struct {
	address *url.URL
	name    string
	own     object // the user's capabilities
	// webKitOptions are set for a WebKit on this computer.
	webKitOptions object
	// relay, if set, is that WebKit's proxy.
	relay *relay.Relay
}

// Remote starts browsers at a WebDriver address, as many as are asked for at once.
func Remote(choice browser.Choice) (engine.Start, error) {
	address, err := url.Parse(choice.WebDriver)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, fmt.Errorf("the webdriver address of %s is not one like http://grid.example:4444", choice.Name)
	}
	s := &server{address: address, name: choice.Name}
	if choice.Capabilities != "" && json.Unmarshal([]byte(choice.Capabilities), &s.own) != nil {
		return nil, fmt.Errorf("the capabilities of %s must be names with values, such as {platformName: linux}", choice.Name)
	}
	start := func(ctx context.Context, wanted outfit) (session, error) {
		opened, err := s.startSession(ctx, wanted, func() {})
		if err != nil && ctx.Err() == nil {
			err = fmt.Errorf("%w (%s at %s): %w", browser.ErrLost, s.name, address.Host, err)
		}
		return opened, err
	}
	return func(ctx context.Context, _ engine.Options) (engine.Engine, error) {
		return newPool(ctx, start, bounds{limit: math.MaxInt, linger: linger})
	}, nil
}

// command sends a classic command. Only POST has a body.
func command[Answer, Body any](ctx context.Context, address *url.URL, method, path string, body Body) (answer Answer, err error) {
	var content io.Reader
	if method == http.MethodPost {
		content = bytes.NewReader(raw(body))
	}
	request, err := http.NewRequestWithContext(ctx, method, address.JoinPath(path).String(), content)
	if err != nil {
		return answer, err
	}
	request.Header.Set("Content-Type", "application/json; charset=utf-8") // Selenium insists on the charset
	response, err := client.Do(request)
	var reply struct{ Value json.RawMessage }
	if err == nil {
		defer response.Body.Close()
		err = json.NewDecoder(response.Body).Decode(&reply)
	}
	var whole *url.Error
	var r refusal
	switch {
	case ctx.Err() != nil && err != nil:
		return answer, context.Cause(ctx)
	case errors.As(err, &whole): // whose text holds the address, and so perhaps a key
		return answer, fmt.Errorf("%w (%w); check its address, and that it is running", errUnreachable, whole.Err)
	case response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden:
		return answer, fmt.Errorf("it answers %s; write its address like https://${GRID_USER}:${GRID_KEY}@grid.example", response.Status)
	case response.StatusCode != http.StatusOK && json.Unmarshal(reply.Value, &r) == nil && r.Code != "":
		return answer, &r
	case err != nil || response.StatusCode != http.StatusOK || reply.Value == nil:
		return answer, fmt.Errorf("%w as a WebDriver server (HTTP %s); check its address, which may need to end in /wd/hub", errUnreachable, response.Status)
	}
	return answer, json.Unmarshal(reply.Value, &answer)
}

type created struct {
	SessionID    string
	Capabilities granted
}

// startSession uses BiDi where the server offers it. The session calls after when it has ended.
func (s *server) startSession(ctx context.Context, wanted outfit, after func()) (session, error) {
	c, err := s.queue(ctx, wanted)
	if err != nil {
		return nil, err
	}
	end := sync.OnceFunc(func() {
		s.giveBack(c)
		after()
	})
	connecting, cancel := context.WithTimeout(ctx, closeTimeout)
	defer cancel()
	if socket := s.connect(connecting, string(c.Capabilities.WebSocketURL)); socket != nil {
		if b, err := newBiDiSession(connecting, socket, c.Capabilities, end); err == nil {
			b.oneCertificate = s.safeguards().oneCertificate
			return b, nil
		}
		socket.close()
	}
	if ctx.Err() != nil {
		end()
		return nil, ctx.Err()
	}
	return &classicSession{server: s, address: s.address.JoinPath("session", c.SessionID), about: c.Capabilities.version(), end: end}, nil
}

func (s *server) giveBack(c created) {
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	// A server that cannot be told ends the session by its own timeout.
	_, _ = command[json.RawMessage](ctx, s.address, http.MethodDelete, "session/"+c.SessionID, nothing{})
}

// connect returns nil if there is no BiDi to be had. A grid in a container names
// the socket by an address that only it can reach, so the server's own is tried first.
func (s *server) connect(ctx context.Context, named string) *socket {
	address, err := url.Parse(named)
	if err != nil || address.Host == "" {
		return nil
	}
	own, login := *address, &http.Request{Header: http.Header{}}
	own.Scheme, own.Host = s.address.Scheme, s.address.Host
	if password, ok := s.address.User.Password(); ok {
		login.SetBasicAuth(s.address.User.Username(), password)
	}
	found, err := dial(ctx, own.String(), login.Header)
	if err != nil && address.Host != own.Host {
		found, _ = dial(ctx, named, nil) // without it, classic commands serve
	}
	return found
}

// queue waits for a session for as long as the server is merely full.
func (s *server) queue(ctx context.Context, wanted outfit) (created, error) {
	capabilities := s.capabilities(wanted)
	for began := time.Now(); ; {
		c, err := s.request(ctx, capabilities)
		var r *refusal
		switch {
		case errors.Is(err, errUnreachable) && time.Since(began) < comeback:
		case refused(err, "request timed out") && s.lacks(ctx, capabilities) == nil:
			began = time.Now()
		case errors.As(err, &r):
			return c, fmt.Errorf("%w: %w; check the browser's name and capabilities", errNoSession, err)
		default:
			return c, err
		}
		select {
		case <-time.After(comeback / 5):
		case <-ctx.Done():
			return c, ctx.Err()
		}
	}
}

// request asks for a session once. A grid serves a request even if its sender
// has left, so one that is given up is still awaited for a while, and its session given back.
func (s *server) request(ctx context.Context, capabilities object) (c created, err error) {
	asking, cancel := context.WithCancel(context.Background())
	defer cancel()
	answered := make(chan error, 1)
	go func() {
		var err error
		c, err = command[created](asking, s.address, http.MethodPost, "session", sessionRequest(capabilities))
		answered <- err
	}()
	for offered := time.Now(); err == nil; {
		select {
		case err := <-answered:
			return c, err
		case <-ctx.Done():
			err = ctx.Err()
			defer time.AfterFunc(closeTimeout, cancel).Stop()
		case <-time.After(comeback):
			if lack := s.lacks(ctx, capabilities); lack == nil {
				offered = time.Now()
			} else if time.Since(offered) > arrival {
				err = lack
				cancel()
			}
		}
	}
	if <-answered == nil {
		s.giveBack(c)
	}
	return created{}, err
}

// lacks says why a grid could not serve the capabilities even if it were idle.
// It is nil for other servers, which keep no queue or do not tell.
func (s *server) lacks(ctx context.Context, capabilities object) error {
	ctx, cancel := context.WithTimeout(ctx, closeTimeout)
	defer cancel()
	status, err := command[struct {
		Nodes []struct {
			Availability string
			Slots        []struct{ Stereotype granted }
		}
	}](ctx, s.address, http.MethodGet, "status", nothing{})
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("%w; check that it is running", errUnreachable)
	} else if status.Nodes == nil {
		return nil
	}
	var offered []string
	for _, node := range status.Nodes {
		for _, slot := range node.Slots {
			if name := slot.Stereotype.BrowserName; node.Availability == "UP" && !slices.Contains(offered, name) {
				offered = append(offered, name)
			}
		}
	}
	if slices.ContainsFunc(offered, func(name string) bool { return bytes.EqualFold(raw(name), capabilities["browserName"]) }) {
		return nil
	}
	return fmt.Errorf("no node of the grid has this browser (they have [%s]); start one, or choose another browser", strings.Join(offered, ", "))
}

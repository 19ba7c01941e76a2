package chromium

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"pagepair/capture/engine"
)

// ProxyFor asks a browser of its own which proxy it takes to an origin, and is nil for none. Only
// a browser knows all that has a say: the system's settings, a PAC script, policies and variables.
// The protocol does not tell, so it is read from the browser's network log.
func ProxyFor(ctx context.Context, program, origin string) (*url.URL, error) {
	p, err := startProcess(program, engine.Options{}, true)
	if err != nil {
		return nil, err
	}
	defer p.stop()
	client := cdp.New().Start(p)
	go func() {
		for range client.Event() { // it waits for each to be taken
		}
	}()
	address := origin + "/robots.txt"
	for tick := 0; ; tick++ {
		// The log is written in batches, which another request fills if the first one hangs.
		if tick%40 == 0 {
			if _, err := (proto.TargetCreateTarget{URL: address}).Call(caller{client, &p.answers, "", ctx, ctx}); err != nil {
				return nil, err
			}
		}
		log, _ := os.ReadFile(filepath.Join(p.Dir, netLog)) // it may be yet to come
		if choice := choiceIn(log, address); choice != "" {
			return proxyOf(choice)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(25 * time.Millisecond):
		}
	}
}

// choiceIn finds the proxies that were chosen for an address. The log has one event on each line.
func choiceIn(log []byte, address string) string {
	asking := map[int]bool{}
	for line := range bytes.Lines(log) {
		var event struct {
			Source struct{ ID int }
			Params struct {
				URL    string
				Choice string `json:"proxy_info"`
			}
		}
		if json.Unmarshal(bytes.TrimRight(line, ",\r\n"), &event) != nil {
			continue
		}
		if event.Params.URL == address {
			asking[event.Source.ID] = true
		} else if event.Params.Choice != "" && asking[event.Source.ID] {
			return event.Params.Choice
		}
	}
	return ""
}

// proxyOf takes the first of a list as a PAC script writes it, such as "PROXY a:3128;DIRECT".
func proxyOf(choice string) (*url.URL, error) {
	first, _, _ := strings.Cut(choice, ";")
	kind, host, _ := strings.Cut(strings.TrimSpace(first), " ")
	if kind == "DIRECT" {
		return nil, nil
	} else if scheme := map[string]string{"PROXY": "http", "HTTPS": "https", "SOCKS5": "socks5"}[kind]; scheme != "" {
		return &url.URL{Scheme: scheme, Host: host}, nil
	}
	return nil, fmt.Errorf("the proxy %s is of a kind that only the browser can use", first)
}

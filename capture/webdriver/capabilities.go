package webdriver

import (
	"encoding/json"
	"net/netip"
	"os"
	"slices"
	"strings"

	"pagepair/capture/engine"
)

// object is a JSON object whose keys are the browser's or the user's to choose.
type object map[string]json.RawMessage

func raw[T any](value T) json.RawMessage {
	data, _ := json.Marshal(value) // plain data always marshals
	return data
}

// jsonText is a string, or empty where the JSON holds something else.
type jsonText string

func (t *jsonText) UnmarshalJSON(data []byte) error {
	if len(data) == 0 || data[0] != '"' {
		return nil
	}
	return json.Unmarshal(data, (*string)(t))
}

func sessionRequest(capabilities object) object {
	return object{"capabilities": raw(object{"alwaysMatch": raw(capabilities)})}
}

// overlay lays the user's value over ours. Objects are merged and lists joined,
// so that adding one switch does not drop those that keep screenshots stable.
func overlay(ours, theirs json.RawMessage) json.RawMessage {
	var a, b object
	if json.Unmarshal(ours, &a) == nil && json.Unmarshal(theirs, &b) == nil && a != nil && b != nil {
		for key, value := range b {
			a[key] = overlay(a[key], value)
		}
		return raw(a)
	}
	var first, second []json.RawMessage
	if json.Unmarshal(ours, &first) == nil && json.Unmarshal(theirs, &second) == nil {
		return raw(append(first, second...))
	}
	return theirs
}

// capabilities are what the server is asked for.
func (s *server) capabilities(wanted outfit) object {
	names := map[string]string{"chromium": "chrome", "edge": "MicrosoftEdge", "microsoftedge": "MicrosoftEdge", "webkit": "MiniBrowser"}
	name, known := names[s.name]
	if !known {
		name = s.name
	}
	asked := object{
		"browserName": raw(name), "pageLoadStrategy": raw("eager"), "unhandledPromptBehavior": raw("accept"),
		"acceptInsecureCerts": raw(wanted.insecure),
	}
	switch name {
	case "chrome":
		asked["goog:chromeOptions"] = s.chromeOptions(wanted)
	case "MicrosoftEdge":
		asked["ms:edgeOptions"] = s.chromeOptions(wanted)
	case "firefox":
		asked["moz:firefoxOptions"] = raw(object{"args": raw([]string{"-headless"}), "prefs": raw(firefoxPreferences(false, wanted.dark))})
	}
	// WebKit's BiDi is too young to capture with, and some of its drivers refuse a session that asks for it.
	// They also miss the end of a fast load, and then wait for it for ever.
	if name == "MiniBrowser" || name == "safari" {
		asked["pageLoadStrategy"] = raw("none")
	} else {
		asked["webSocketUrl"] = raw(true)
	}
	for key, value := range s.own {
		asked[key] = overlay(asked[key], value)
	}
	return asked
}

func (s *server) chromeOptions(wanted outfit) json.RawMessage {
	args := engine.ChromeFlags(false, wanted.dark)
	if wanted.classic { // whose commands would bind every cookie to port 80
		args = slices.DeleteFunc(args, func(arg string) bool { return strings.Contains(arg, "PortBoundCookies") })
	}
	if wanted.density != 0 {
		args = append(args, "--force-device-scale-factor="+string(raw(wanted.density)))
	}
	// Chrome refuses to run as root with a sandbox, and a server on this computer most likely runs as we do.
	if host, _ := netip.ParseAddr(s.address.Hostname()); os.Geteuid() == 0 && (host.IsLoopback() || s.address.Hostname() == "localhost") {
		args = append(args, "--no-sandbox")
	}
	return raw(object{"args": raw(args)})
}

package webdriver

import (
	"cmp"
	"encoding/json"
	"net/netip"
	"os"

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

// browserName is what the protocol calls the server's browser.
func (s *server) browserName() string {
	names := map[string]string{"chromium": "chrome", "edge": "MicrosoftEdge", "microsoftedge": "MicrosoftEdge", "webkit": "MiniBrowser"}
	return cmp.Or(names[s.name], s.name)
}

// chromeVendor is the prefix of the capabilities and commands of Chrome's kin, and empty for other browsers.
func (s *server) chromeVendor() string {
	return map[string]string{"chrome": "goog", "MicrosoftEdge": "ms"}[s.browserName()]
}

// safeguards are those that the capabilities give a classic session. WebKit's are files, so they need it to be on this computer.
func (s *server) safeguards() safeguards {
	both := s.chromeVendor() != "" || s.webKitOptions != nil
	return safeguards{oneCertificate: both || s.browserName() == "firefox", ownPort: both, blocks: s.webKitOptions != nil, asks: s.webKitOptions != nil}
}

// capabilities are what the server is asked for.
func (s *server) capabilities(wanted outfit) object {
	name := s.browserName()
	asked := object{
		"browserName": raw(name), "pageLoadStrategy": raw("eager"), "unhandledPromptBehavior": raw("accept"),
		"acceptInsecureCerts": raw(s.relay != nil), // behind which it meets no certificate but the relay's
	}
	switch name {
	case "chrome":
		asked["goog:chromeOptions"] = s.chromeOptions(wanted)
	case "MicrosoftEdge":
		asked["ms:edgeOptions"] = s.chromeOptions(wanted)
	case "firefox":
		options := object{"args": raw([]string{"-headless"}), "prefs": raw(firefoxPreferences(false, wanted))}
		if wanted.excuse.der != "" {
			options["profile"] = raw(wanted.excuse.firefoxProfile())
		}
		asked["moz:firefoxOptions"] = raw(options)
	}
	if s.webKitOptions != nil {
		asked["webkitgtk:browserOptions"] = raw(s.webKitOptions)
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
	if wanted.excuse.key != "" {
		args = append(args, "--ignore-certificate-errors-spki-list="+wanted.excuse.key)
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

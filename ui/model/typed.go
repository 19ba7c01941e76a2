package model

import (
	"net/netip"
	"net/url"
	"os"
	"strings"

	"pagepair/core/markup"
	"pagepair/core/picture"
	"pagepair/core/store"
)

// Address completes an address as a browser's address bar does.
func Address(typed string) string {
	typed = strings.TrimSpace(typed)
	if typed == "" || strings.Contains(typed, "://") || strings.HasPrefix(typed, "${") {
		return typed
	}
	if u, err := url.Parse("//" + typed); err == nil {
		if _, err := netip.ParseAddr(u.Hostname()); err == nil || u.Hostname() == "localhost" || u.Port() != "" && u.Port() != "443" {
			return "http://" + typed
		}
	}
	return "https://" + typed
}

// IsScreenshots reports whether a path is a picture, a saved page, or a folder that is no run.
func IsScreenshots(path string) bool {
	path = absolute(path)
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() && !store.IsRun(path) || picture.Supported(path) || markup.TypeOf(path) == "text/html")
}

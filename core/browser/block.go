package browser

import (
	"errors"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"pagepair/core/lazy"
)

// Block is a host, with those under it, or a glob of addresses that are never loaded.
type Block struct {
	// Host is in lower case and ASCII. It may hold stars, and is one by itself for any host.
	Host string
	// Expression matches whole addresses, in any letter case. It keeps to what WebKit's content filters know, which have no "|".
	Expression string
	matcher    *regexp.Regexp
}

// Blocks are the items of the project's block.
type Blocks []Block

var (
	blockScheme = lazy.Compile(`^([a-z*]+:)?//`)
	blockHost   = lazy.Compile(`^([a-z0-9_.*-]+|\[[0-9a-f:.]+\])(?::(\d+|\*))?$`)
	stars       = lazy.Compile(`(\\\*)+`)
)

// ParseBlock reads a host or an address as people type it. A star stands for any
// text, and a path covers all under it. The error does not repeat the text, which may hold a token.
func ParseBlock(text string) (Block, error) {
	text, _, _ = strings.Cut(strings.ToLower(strings.TrimSpace(text)), "#")
	host, path, _ := strings.Cut(blockScheme.ReplaceAllString(text, ""), "/")
	if ascii, err := idna.Punycode.ToASCII(host); err == nil {
		host = ascii
	}
	parts := blockHost.FindStringSubmatch(strings.Trim(strings.TrimPrefix(host, "*."), "."))
	if parts == nil || strings.ContainsAny(path, " \t\r\n") {
		return Block{}, errors.New("write one host or address to block in each item, such as ads.example or cdn.example/ads/**")
	}
	glob := func(text, star string) string { return stars.ReplaceAllLiteralString(regexp.QuoteMeta(text), star) }
	b := Block{Host: parts[1]}
	b.Expression = `^[a-z]+://([^/]*[.@])?` + glob(b.Host, `[^/]*`)
	if port := parts[2]; port == "" || port == "*" || port == "80" || port == "443" {
		b.Expression += `(:[0-9]+)?/`
	} else {
		b.Expression += ":" + port + "/"
	}
	if path != "" && strings.Trim(b.Host, "*") == "" { // "**/ads/**" means at any depth
		b.Expression += `(.*/)?`
	}
	if b.Expression = strings.ReplaceAll(b.Expression+glob(escaped(path), `.*`), `/.*/`, `/(.*/)?`); path != "" && !strings.HasSuffix(path, "/") {
		b.Expression += `([/?&].*)?$`
	}
	b.matcher = regexp.MustCompile("(?i)" + b.Expression) // all that was typed is quoted
	return b, nil
}

// escaped spells a path's letters beyond ASCII as a browser sends them.
func escaped(path string) string {
	return beyondASCII.ReplaceAllStringFunc(path, url.PathEscape)
}

var beyondASCII = lazy.Compile(`[^[:ascii:]]+`)

// ParseBlocks leaves out the items that ParseBlock refuses, which checking a project names.
func ParseBlocks(texts []string) (blocks Blocks) {
	for _, text := range texts {
		if b, err := ParseBlock(text); err == nil {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

// Covers reports whether an absolute address is blocked.
func (b Block) Covers(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return false
	}
	host, _ := idna.Punycode.ToASCII(strings.ToLower(u.Host)) // it gives what it can
	return b.matcher.MatchString(u.Scheme + "://" + host + u.RequestURI())
}

// Cover reports whether any of the blocks covers an address.
func (all Blocks) Cover(address string) bool {
	return slices.ContainsFunc(all, func(b Block) bool { return b.Covers(address) })
}

// ThirdParty reports whether an address is neither the site's nor on another host of its
// registered domain. Another port of its own host is another server, and so a third party.
func (s Site) ThirdParty(u *url.URL) bool {
	return !s.Owns(u) && (!s.Neighbours(u) || strings.EqualFold(u.Hostname(), s.Origin.Hostname()))
}

// HostOf is an address's host as block takes it: with its port, unless that is a usual one.
func HostOf(u *url.URL) string {
	port := Port(u)
	host := net.JoinHostPort(strings.ToLower(u.Hostname()), port)
	if port == "80" || port == "443" {
		return strings.TrimSuffix(host, ":"+port)
	}
	return host
}

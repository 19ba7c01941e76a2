package crawl

import (
	"net/url"
	"strings"

	"pagepair/core/browser"
)

// Root is what all of the site's addresses share: its origin, folder and query.
func (b Base) Root() string {
	return strings.TrimSuffix(b.address.Scheme+"://"+b.address.Host+b.folder+"?"+b.address.RawQuery, "?")
}

// Bases are those of the addresses that can be read.
func Bases(addresses ...string) (bases []Base) {
	for _, address := range addresses {
		if base, err := ParseBase(address); err == nil {
			bases = append(bases, base)
		}
	}
	return bases
}

// Same reports whether two addresses differ only in spelling: a final slash, the
// host's letter case, or a port that is implied.
func (b Base) Same(other Base) bool {
	spelled := func(u *url.URL) [6]string {
		return [...]string{u.Scheme, u.User.String(), strings.ToLower(u.Hostname()) + ":" + browser.Port(u), strings.TrimRight(u.Path, "/"), u.RawQuery, u.Fragment}
	}
	return spelled(&b.address) == spelled(&other.address)
}

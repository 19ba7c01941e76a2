package crawl

import "strings"

// Root is what all of the site's addresses share: its origin, folder and query.
func (b Base) Root() string {
	return strings.TrimSuffix(b.address.Scheme+"://"+b.address.Host+b.folder+"?"+b.address.RawQuery, "?")
}

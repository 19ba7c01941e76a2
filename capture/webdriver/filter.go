package webdriver

import (
	"net/url"
	"regexp"
	"strings"

	"pagepair/core/browser"
)

// rule is one of a WebKit content blocker. It cannot hold back writes: its "request-method" takes no hold on a script's request.
type rule struct {
	Trigger trigger `json:"trigger"`
	Action  effect  `json:"action"`
}

type trigger struct {
	// URL is a regular expression with no "|", matched against the address in its canonical form.
	URL   string   `json:"url-filter"`
	Types []string `json:"resource-type,omitempty"`
	Party []string `json:"load-type,omitempty"`
}

type effect struct {
	Type string `json:"type"`
}

var (
	block        = effect{"block"}
	blockCookies = effect{"block-cookies"}
	exempt       = effect{"ignore-previous-rules"}
)

// contentFilter is empty if there is nothing to hold back.
func contentFilter(wanted outfit) (rules []rule) {
	// An exemption lifts every rule before it. That for scripts must not lift the cookies' rule,
	// and that for the site's own addresses lifts no rule that could apply to them.
	if wanted.noBeacons {
		rules = append(rules, beaconRules...)
	}
	if wanted.signedIn != (url.URL{}) {
		rules = append(rules, cookieRules(wanted.signedIn)...)
	}
	for expression := range strings.FieldsSeq(wanted.blocked) { // last, so that no exemption lifts them
		rules = append(rules, rule{trigger{URL: expression}, block})
	}
	return rules
}

// cookieRules let only the addresses that the site owns have the cookies of its host.
func cookieRules(origin url.URL) []rule {
	port := browser.Port(&origin)
	host := "://([^/]*@)?" + regexp.QuoteMeta(browser.Spelled(strings.TrimSuffix(origin.Host, ":"+port)))
	own := strings.TrimPrefix(origin.Scheme, "http") + host + ":" + port // after "http" or "ws"
	switch origin.Scheme + ":" + port {
	case "http:80":
		own = "s?" + host
	case "https:443":
		own = "s" + host
	}
	return []rule{
		{trigger{URL: "^[a-z]+" + host + "[:/]"}, blockCookies},
		{trigger{URL: "^http" + own + "/"}, exempt},
		{trigger{URL: "^ws" + own + "/"}, exempt},
	}
}

// beaconRules stop at the site's own domain. WebKit files a beacon under "other", along with
// event streams and the scripts of workers, which a page needs in order to look right.
var beaconRules = []rule{
	{trigger{URL: "^https?:", Types: []string{"other"}, Party: []string{"third-party"}}, block}, // a blob: address counts as a third party's
	{trigger{URL: `\.m?js(\?.*)?$`, Types: []string{"other"}}, exempt},
}

// Package falter asks a server again that has faltered, slows down for one that
// pushes back, and keeps what was lost in the end. It never repeats a write.
package falter

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"pagepair/core/browser"
	"pagepair/core/lazy"
)

// fault is how a server or the network failed a request. It is zero if neither did.
type fault struct {
	status               int
	dropped, unreachable bool
	// notBefore is from the answer's Retry-After.
	notBefore time.Time
}

func (f fault) none() bool { return f == fault{} }

// limits reports whether it is one of the answers that rate limiters give.
func (f fault) limits() bool {
	return f.status == http.StatusTooManyRequests || f.status == http.StatusServiceUnavailable
}

// Falters reports whether a status is that of a server which may do better when asked again.
func Falters(status int) bool { return slices.Contains(Statuses, status) }

// Statuses are all that do.
var Statuses = []int{http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout}

func faultOfAnswer(status int, header http.Header) fault {
	if !Falters(status) {
		return fault{}
	}
	return fault{status: status, notBefore: retryAfter(header)}
}

// retryAfter reads seconds or a date (RFC 9110, 10.2.3). A date is on the server's clock, which may be off.
func retryAfter(header http.Header) time.Time {
	value, now := header.Get("Retry-After"), time.Now()
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		return now.Add(time.Duration(min(seconds, 1e9) * float64(time.Second)))
	}
	date, err := http.ParseTime(value)
	if err != nil {
		return time.Time{}
	}
	if sent, err := http.ParseTime(header.Get("Date")); err == nil {
		return now.Add(date.Sub(sent))
	}
	return date
}

// The words of Chromium's network stack and of its Fetch domain, of Firefox, and of Go's client.
var (
	droppedWords     = lazy.Compile(`(?i)connection.?(reset|closed|aborted)|EMPTY_RESPONSE|CONTENT_LENGTH_MISMATCH|INCOMPLETE_CHUNKED|HEADERS_TRUNCATED|NETWORK_CHANGED|HTTP2_(PROTOCOL_ERROR|SERVER_REFUSED_STREAM|PING_FAILED)|NET_(RESET|INTERRUPT|PARTIAL_TRANSFER)|\bEOF\b|broken pipe|forcibly closed|closed idle connection`)
	unreachableWords = lazy.Compile(`(?i)connection.?(refused|failed)|actively refused|name.?not.?resolved|NAME_RESOLUTION_FAILED|UNKNOWN_(PROXY_)?HOST|no such host|internet.?disconnected|unreachable|timed.?out|NET_TIMEOUT|ERROR_OFFLINE|ERROR_PROXY_`)
	refusedWords     = lazy.Compile(`(?i)BLOCKED_BY_(ORB|RESPONSE|CSP)|TOO_MANY_REDIRECTS|REDIRECT_LOOP|ERR_CERT_|ERR_SSL_|DOM_BAD_URI`)
)

// faultOfFailure is zero for a request that was given up, blocked or refused by the browser itself.
func faultOfFailure(words string) fault {
	if words == "" {
		return fault{}
	}
	dropped := droppedWords.MatchString(words)
	return fault{dropped: dropped, unreachable: !dropped && unreachableWords.MatchString(words)}
}

// botHeader names the header by which Cloudflare, AWS WAF or Vercel say that an answer is their check and not the site's.
func botHeader(header http.Header) string {
	for _, name := range []string{"cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated"} {
		if value := header.Get(name); value == "challenge" || value == "captcha" {
			return name
		}
	}
	return ""
}

// reads reports whether a method is one that changes nothing by itself.
func reads(method string) bool {
	return method == "" || method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions
}

// place is where a request goes.
type place struct {
	host string
	// file is the address without its query, which often differs each time.
	file string
}

func placeOf(address string) place {
	u, err := url.Parse(address)
	if err != nil {
		return place{}
	}
	return place{browser.HostOf(u), u.Scheme + "://" + u.Host + cmp.Or(u.EscapedPath(), "/")}
}

// SleepUntil fails only if ctx ends first.
func SleepUntil(ctx context.Context, moment time.Time) error {
	select {
	case <-time.After(time.Until(moment)):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

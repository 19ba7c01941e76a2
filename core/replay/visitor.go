package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"strings"
	"time"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/lazy"
	"pagepair/core/markup"
	"pagepair/core/secret"
)

// Site is one side of a replay.
type Site struct {
	Base crawl.Base
	// Name gives the name of an address, if it is on this side and not on the other.
	Name func(address string) (string, bool)
	// Follows reports whether a redirect to the page of that name may be followed.
	Follows func(name string) bool
	// Transport adds the site's credentials, but no cookies.
	Transport http.RoundTripper
	// Cookies are those that each visitor starts with.
	Cookies []browser.Cookie
	// Pace lets one request go for each tick.
	Pace    <-chan time.Time
	Timeout time.Duration
}

// Visitor sends one test case's requests to one site, with cookies and tokens of its own.
type Visitor struct {
	site   Site
	jar    *cookiejar.Jar
	tokens tokens
	// secrets are the values of its cookies that may be a session's key.
	secrets map[string]bool
	page    string // the address of the latest HTML response
	// detour is where the last redirect led in the recording, and where it led now.
	detour struct{ recorded, now string }
}

// Visit starts a test case.
func (s Site) Visit() *Visitor {
	return &Visitor{site: s, jar: browser.NewJar(s.Cookies), tokens: tokens{}, secrets: map[string]bool{}}
}

// Answer is what a site made of a request.
type Answer struct {
	markup.Response
	// URL and Status are the last response's.
	URL    string
	Status int
	// Location is the address that a redirect led to, whether it was followed or not.
	Location string
	// Secrets are the session keys and tokens that the source may repeat.
	Secrets []string
}

// ErrNoAnswer marks a failure to reach the site at all.
var ErrNoAnswer = errors.New("no answer")

// Send sends a request, whatever its method. It follows redirects within the site,
// unless the recording was redirected too and so holds the next request itself.
func (v *Visitor) Send(ctx context.Context, r Request) (Answer, error) {
	if err := v.wait(ctx); err != nil {
		return Answer{}, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, v.site.Timeout, fmt.Errorf("%w within %v; raise the project's timeout if the site is that slow", ErrNoAnswer, v.site.Timeout))
	defer cancel()
	request, err := v.prepare(ctx, r)
	if err != nil {
		return Answer{}, err
	}
	var answer Answer
	client := http.Client{Transport: v.site.Transport, Jar: v.jar, CheckRedirect: func(next *http.Request, before []*http.Request) error {
		v.noteCookies(next.Response)
		name, ours := v.site.Name(next.URL.String())
		// A hop to HTTPS or to www. is no other page.
		if ours && name == r.Name && !r.Writes() && len(before) <= 2 {
			return nil
		}
		if answer.Location = next.URL.String(); !ours || r.Redirected() || !v.site.Follows(name) {
			return http.ErrUseLastResponse
		} else if len(before) >= 10 {
			return errors.New("it redirects in a loop; check the site's redirects")
		}
		return v.wait(ctx)
	}}
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok && response == nil {
		return answer, cmp.Or(context.Cause(ctx), fmt.Errorf("%w (%w); check the address, and that the site is up", ErrNoAnswer, failure.Err))
	} else if ok {
		return answer, failure.Err
	}
	defer response.Body.Close()
	body, err := readBody(response)
	if err != nil {
		return answer, cmp.Or(context.Cause(ctx), err)
	}
	v.noteCookies(response)
	answer.Response, answer.URL, answer.Status = markup.Decode(body, response.Header.Get("Content-Type")), response.Request.URL.String(), response.StatusCode
	answer.Secrets = slices.AppendSeq(v.tokens.gather(response.Request.URL, answer.Response), maps.Keys(v.secrets))
	answer.Secrets = slices.DeleteFunc(answer.Secrets, func(s string) bool { return len(s) < 8 })
	if markup.IsHTML(answer.Type) {
		answer.Secrets = append(answer.Secrets, secret.InHTML(answer.Source)...)
	} else {
		answer.Secrets = append(answer.Secrets, secret.InText(answer.Source)...)
	}
	v.detour.recorded = r.Redirect
	if v.detour.now, _ = v.site.Name(answer.Location); answer.Location == "" && markup.IsHTML(answer.Type) {
		v.page = answer.URL
	}
	return answer, nil
}

// Redirected reports whether the recorded answer was a redirect.
func (r Request) Redirected() bool { return IsRedirect(r.Status) }

// IsRedirect reports whether a status sends the client on.
func IsRedirect(status int) bool {
	return status > http.StatusMultipleChoices && status < http.StatusBadRequest && status != http.StatusNotModified
}

func (v *Visitor) wait(ctx context.Context) error {
	select {
	case <-v.site.Pace:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func readBody(response *http.Response) ([]byte, error) {
	if strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") || response.Request.Method == http.MethodHead {
		return nil, nil // a stream has no end
	}
	body, err := markup.Read(response.Body, response.ContentLength)
	if err != nil && !errors.Is(err, markup.ErrTooLarge) {
		err = fmt.Errorf("the response broke off (%w); look in the server's log", err)
	}
	return body, err
}

var (
	// generated matches a part of an address that a site may have made up, such as an order's number.
	generated  = lazy.Compile(`[\w-]*\d[\w-]*|[\w-]{16,}`)
	sessionKey = lazy.Compile(`(?i)sess|token|auth|sid$|[cx]srf`)
)

func (v *Visitor) prepare(ctx context.Context, r Request) (*http.Request, error) {
	if d := v.detour; r.Name == d.recorded && generated.ReplaceAllString(d.recorded, "0") == generated.ReplaceAllString(d.now, "0") {
		r.Name = d.now
	}
	address, err := url.Parse(v.site.Base.URL(r.Name))
	if err != nil {
		return nil, errors.New("its address cannot be sent; take it out of the file")
	}
	r = r.edited(func(name, value string) string {
		if secret.IsToken(name) {
			return cmp.Or(v.tokens.field(address.Path, name), value, v.tokens[inMeta])
		}
		return value
	})
	request, err := http.NewRequestWithContext(ctx, r.Method, strings.ReplaceAll(v.site.Base.URL(r.Name), " ", "%20"), strings.NewReader(r.Body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "pagepair")
	request.Header.Set("Accept", "text/html,*/*;q=0.8")
	for _, h := range r.Headers {
		if secret.IsToken(h.Name) {
			h.Value = v.headerToken(address, h.Name)
		}
		request.Header.Set(h.Name, h.Value)
	}
	if r.Writes() { // guards against forgery look at both
		request.Header.Set("Origin", address.Scheme+"://"+address.Host)
		request.Header.Set("Referer", cmp.Or(v.page, address.String()))
	}
	return request, nil
}

// headerToken finds what a page's script would send: by convention X-XSRF-TOKEN
// repeats a cookie, and other headers a value in the page.
func (v *Visitor) headerToken(address *url.URL, header string) string {
	var inCookie, inForm string
	for _, c := range v.jar.Cookies(address) {
		if value, err := url.PathUnescape(c.Value); err == nil && secret.IsToken(c.Name) {
			inCookie = value
		}
	}
	for key, value := range v.tokens {
		if key.path == "" {
			inForm = max(inForm, value)
		}
	}
	if strings.Contains(strings.ToLower(header), "xsrf") && inCookie != "" {
		return inCookie
	}
	return cmp.Or(v.tokens[inMeta], inForm, inCookie)
}

func (v *Visitor) noteCookies(response *http.Response) {
	for _, c := range response.Cookies() {
		if len(c.Value) >= 16 && (c.HttpOnly || sessionKey.MatchString(c.Name)) {
			v.secrets[c.Value] = true
		}
	}
}

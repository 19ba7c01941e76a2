package capture

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	"golang.org/x/net/http/httpguts"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// siteTransport sends a site's credentials with each request that it owns, and
// so with no hop of a redirect that leaves it.
type siteTransport struct {
	site        browser.Site
	jar         http.CookieJar
	own, others *http.Transport
}

func newSiteTransport(site browser.Site) (*siteTransport, error) {
	config := &tls.Config{InsecureSkipVerify: site.Auth.SelfSigned} //nolint:gosec // the project asks for it, for this origin alone
	if path := site.Auth.CA; path != "" {
		pem, err := os.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read the certificate authority: %w", err)
		}
		config.RootCAs = systemAuthorities()
		if !config.RootCAs.AppendCertsFromPEM([]byte(strings.TrimPrefix(string(pem), "\uFEFF"))) {
			return nil, fmt.Errorf("%s holds no certificate; it should be a PEM file with a line -----BEGIN CERTIFICATE-----", path)
		}
	}
	return &siteTransport{site, browser.NewJar(site.Cookies()), &http.Transport{Proxy: proxyAsTheBrowser, TLSClientConfig: config}, &http.Transport{Proxy: proxyAsTheBrowser}}, nil
}

// bareTransport adds no credentials. Like a browser, it takes the site's certificate, if any is given, for the other hosts that it names.
func bareTransport(site browser.Site, certificate *x509.Certificate) (*siteTransport, error) {
	t, err := newSiteTransport(browser.Site{Origin: site.Origin, Auth: browser.Auth{CA: site.Auth.CA, SelfSigned: site.Auth.SelfSigned}})
	if err == nil && certificate != nil {
		t.others.TLSClientConfig = &tls.Config{RootCAs: systemAuthorities()}
		t.others.TLSClientConfig.RootCAs.AddCert(certificate)
	}
	return t, err
}

func systemAuthorities() *x509.CertPool {
	if pool, err := x509.SystemCertPool(); err == nil {
		return pool
	}
	return x509.NewCertPool()
}

func (t *siteTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	if !t.site.Owns(r.URL) {
		return t.others.RoundTrip(r)
	}
	r = r.Clone(r.Context())
	auth := t.site.Auth
	if auth.User != "" {
		r.SetBasicAuth(auth.User, auth.Password)
	}
	for _, h := range auth.Headers {
		r.Header.Set(h.Name, h.Value)
	}
	// Request.AddCookie would drop the quotes inside a value, such as JSON's, which a browser sends.
	var cookies []string
	for _, c := range t.jar.Cookies(r.URL) {
		if c.Quoted {
			c.Value = `"` + c.Value + `"`
		}
		cookies = append(cookies, c.Name+"="+c.Value)
	}
	if cookies != nil {
		r.Header.Set("Cookie", strings.Join(cookies, "; "))
	}
	return t.own.RoundTrip(r)
}

func (t *siteTransport) CloseIdleConnections() {
	t.own.CloseIdleConnections()
	t.others.CloseIdleConnections()
}

// usable checks a site's headers, which a browser would drop in silence or hang
// on, and moves a Cookie header to the cookies, as browsers accept no other way.
func usable(site browser.Site) (browser.Site, error) {
	headers, cookies := site.Auth.Headers, site.Auth.Cookies
	site.Auth.Headers, site.Auth.Cookies = nil, append([]browser.Pair{}, cookies...)
	for _, h := range headers {
		h.Value = strings.TrimSpace(h.Value)
		if !httpguts.ValidHeaderFieldName(h.Name) || !httpguts.ValidHeaderFieldValue(h.Value) {
			return site, fmt.Errorf("the header %q cannot be sent; its name may hold no space or colon, and its value no line break", h.Name)
		}
		if !strings.EqualFold(h.Name, "Cookie") {
			site.Auth.Headers = append(site.Auth.Headers, h)
			continue
		}
		for cookie := range strings.SplitSeq(h.Value, ";") {
			if name, value, ok := strings.Cut(strings.TrimSpace(cookie), "="); ok {
				site.Auth.Cookies = append(site.Auth.Cookies, browser.Pair{Name: name, Value: value})
			}
		}
	}
	return site, nil
}

// errNotFetched matters only if the browser then distrusts the site. Mostly it meets the same failure, and names it better.
var errNotFetched = errors.New("pagepair could not fetch the site's certificate")

// siteCertificate returns the certificate that the browser must accept for the site,
// or nil if the usual authorities apply. Browsers take no authority of their own
// for one run, so the certificate is checked here and pinned there.
func siteCertificate(ctx context.Context, site browser.Site) (*x509.Certificate, error) {
	if site.Auth.CA == "" && !site.Auth.SelfSigned {
		return nil, nil
	}
	transport, err := newSiteTransport(site)
	if err != nil {
		return nil, err
	}
	defer transport.CloseIdleConnections()
	origin := site.Origin
	if origin.Scheme == "http" && browser.Port(&origin) == "80" {
		origin.Scheme, origin.Host = "https", strings.TrimSuffix(origin.Host, ":80")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, origin.String(), nil)
	if err != nil || origin.Scheme != "https" {
		return nil, err
	}
	response, err := transport.own.RoundTrip(request)
	var untrusted *tls.CertificateVerificationError
	if errors.As(err, &untrusted) {
		return nil, fmt.Errorf("%w (with %s: %w)", engine.ErrCertificate, site.Auth.CA, untrusted.Err)
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", errNotFetched, err)
	}
	defer func() { _ = response.Body.Close() }()
	return response.TLS.PeerCertificates[0], nil
}

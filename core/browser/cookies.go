package browser

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// Cookies lists the project's cookies for the site, and then those of its sign-in.
func (s Site) Cookies() (all []Cookie) {
	port, secure := PortNumber(&s.Origin), s.Origin.Scheme == "https"
	if port == 80 && !secure {
		port = 0 // it may be upgraded to HTTPS
	}
	for _, c := range s.Auth.Cookies {
		all = append(all, Cookie{Name: c.Name, Value: c.Value, Domain: s.Origin.Hostname(), Path: "/", Port: port, FromHTTPS: secure, Secure: secure})
	}
	return append(all, s.Session.Cookies...)
}

// PortNumber is Port as a number.
func PortNumber(u *url.URL) int {
	port, _ := strconv.Atoi(Port(u)) // url.Parse allows only digits
	return port
}

// NewJar returns a jar that holds the cookies; of two with one name, domain and
// path, the later. A jar knows no ports, so ask it only for addresses that the site owns.
func NewJar(cookies []Cookie) *cookiejar.Jar {
	jar, _ := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // it has no error to give
	for _, c := range cookies {
		value, quoted := c.Value, len(c.Value) > 1 && strings.HasPrefix(c.Value, `"`) && strings.HasSuffix(c.Value, `"`)
		if quoted {
			value = value[1 : len(value)-1]
		}
		cookie := &http.Cookie{Name: c.Name, Value: value, Quoted: quoted, Path: c.Path, Secure: c.Secure}
		if strings.HasPrefix(c.Domain, ".") {
			cookie.Domain = c.Domain
		}
		hosts := []string{strings.Trim(c.Domain, ".[]")}
		if strings.Contains(hosts[0], ":") { // the jar takes an IPv6 address with a port for another host than one without
			hosts = []string{"[" + hosts[0] + "]", "[" + hosts[0] + "]:443"}
		}
		for _, host := range hosts {
			jar.SetCookies(&url.URL{Scheme: "https", Host: host, Path: "/"}, []*http.Cookie{cookie})
		}
	}
	return jar
}

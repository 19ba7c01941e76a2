package conformance

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pagepair/core/browser"
)

// secureSite has a self-signed certificate of its own, for 127.0.0.1 and localhost.
type secureSite struct {
	url, certificateFile string
	handshakes           atomic.Int32
}

func serveSecurely(t *testing.T, r routes) *secureSite {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: rand.Text()}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		DNSNames: []string{"localhost"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		t.Fatal(err)
	}
	site := &secureSite{certificateFile: filepath.Join(t.TempDir(), "ca.pem")}
	if err := os.WriteFile(site.certificateFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), 0o600); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewUnstartedServer(r.handler())
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.TLS = &tls.Config{
		Certificates:       []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}},
		GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) { site.handshakes.Add(1); return nil, nil },
	}
	server.StartTLS()
	t.Cleanup(func() { stop(server) })
	site.url = server.URL
	return site
}

func TestOnlyTheSitesOwnCertificateIsExcused(t *testing.T) {
	inEach(t, func(t *testing.T, s *subject) {
		t.Parallel()
		var heard journal
		stranger := serveSecurely(t, routes{"/": heard.note})
		// The box turns green by a script from the other name in the site's certificate.
		body := box + script(`document.write('<script src="https://localhost:'+location.port+'/_/ok.js"><\/script>')`)
		for _, origin := range []string{stranger.url, otherSite(stranger.url)} {
			body += strings.ReplaceAll(`<script src="STRANGER/script"></script><iframe hidden src="STRANGER/frame"></iframe>`+
				script(`fetch('STRANGER/fetch').catch(()=>{});new WebSocket('STRANGER/socket'.replace('http','ws'))`), "STRANGER", origin)
		}
		site := serveSecurely(t, routes{"/{$}": html(body + `<script src=/away></script>`), "/away": redirect(stranger.url + "/redirected")})
		r := request(site.url + "/")
		for _, r.Site.Auth = range []browser.Auth{{SelfSigned: true}, {CA: site.certificateFile}} {
			wantGreen(t, s.shoot(t, r))
		}
		if s.name == "webkit" { // in a flow, the certificates are checked by its relay
			wantGreen(t, s.shoot(t, mayWrite(withSteps(t, r, "hover: .box"))))
		}
		if got := heard.sorted(); len(got) > 0 || stranger.handshakes.Load() == 0 {
			t.Errorf("a server with another certificate was asked for %q, in %d handshakes; want it tried and refused", got, stranger.handshakes.Load())
		}
		// What was excused for one side is not for the other.
		r.Site.Auth = browser.Auth{}
		_, err := s.Capture(t.Context(), r)
		wantError(t, err, "certificate is not trusted")
	})
}

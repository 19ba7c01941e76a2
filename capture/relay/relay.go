// Package relay is a proxy on loopback for a browser that cannot be asked about its
// requests in any other way. It opens HTTPS with a certificate of its own, so
// the browser must accept any, and the server's is checked here in its place.
package relay

import (
	"bufio"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"sync"
	"sync/atomic"
	"time"

	"pagepair/core/browser"
)

// Relay serves one page's browser.
type Relay struct {
	listener net.Listener
	tunnels  tunnels
	server   http.Server
	used     atomic.Bool
}

// Listen takes a port. Requests wait there until Serve is called.
func Listen() (*Relay, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{NotAfter: time.Now().AddDate(0, 0, 1)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	return &Relay{listener: listener, tunnels: tunnels{
		Listener: listener, opened: make(chan net.Conn), closed: make(chan struct{}),
		secure: &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}}},
	}}, nil
}

// Address is a host and a port.
func (r *Relay) Address() string { return r.listener.Addr().String() }

// Serve sends on what allow lets through. It is called once, and returns at once.
func (r *Relay) Serve(allow func(browser.Outgoing) bool, onward http.RoundTripper) {
	quiet := log.New(io.Discard, "", 0) // the browser meets each failure too
	proxy := httputil.ReverseProxy{
		Transport: onward, FlushInterval: -1, ErrorLog: quiet,
		Rewrite:      func(p *httputil.ProxyRequest) { p.Out.URL.RawQuery = p.In.URL.RawQuery }, // as it is, also with a ";"
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}
	r.server.ErrorLog = quiet
	r.server.Handler = http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if r.used.Store(true); request.Method == http.MethodConnect {
			r.tunnels.open(w)
			return
		}
		request.URL.Scheme, request.URL.Host = "http", request.Host
		if request.TLS != nil {
			request.URL.Scheme = "https"
		}
		switch asked := outgoing(request); {
		case allow(asked):
			w.Header()["Content-Type"] = nil // or one would be guessed for an answer that has none
			proxy.ServeHTTP(w, request)
		case asked.Page: // with no content, the browser stays where it is
			w.WriteHeader(http.StatusNoContent)
		default:
			panic(http.ErrAbortHandler)
		}
	})
	for _, listener := range []net.Listener{r.listener, &r.tunnels} {
		go func() { _ = r.server.Serve(listener) }() // it ends with Close
	}
}

// Used reports whether a request has come.
func (r *Relay) Used() bool { return r.used.Load() }

// Close ends all requests.
func (r *Relay) Close() { _, _ = r.server.Close(), r.listener.Close() } // it fails only if it is closed

// tunnels is a listener for the connections that the browser opens through the relay.
type tunnels struct {
	net.Listener // for its address
	secure       *tls.Config
	opened       chan net.Conn
	closed       chan struct{}
	closing      sync.Once
}

func (t *tunnels) Accept() (net.Conn, error) {
	select {
	case conn := <-t.opened:
		return conn, nil
	case <-t.closed:
		return nil, net.ErrClosed
	}
}

func (t *tunnels) Close() error {
	t.closing.Do(func() { close(t.closed) })
	return nil
}

func (t *tunnels) open(w http.ResponseWriter) {
	conn, buffer, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n") // the next read meets the same failure
	conn = peeked{conn, buffer.Reader}
	const handshake = 22 // a WebSocket has a tunnel also without TLS
	if first, err := buffer.Peek(1); err == nil && first[0] == handshake {
		conn = tls.Server(conn, t.secure)
	}
	select {
	case t.opened <- conn:
	case <-t.closed:
		_ = conn.Close()
	}
}

// peeked is a connection whose first bytes are in a buffer.
type peeked struct {
	net.Conn
	buffer *bufio.Reader
}

func (p peeked) Read(data []byte) (int, error) { return p.buffer.Read(data) }

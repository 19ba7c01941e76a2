package conformance

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/gomono"

	"pagepair/core/browser"
	"pagepair/core/result"
)

// Most pages here hold a red box that turns green once they are as they should be.
const (
	head = `<!doctype html><meta charset=utf-8><meta name=viewport content="width=device-width"><title>Test</title><link rel=icon href="data:,">
<style>body{margin:0;font:16px/24px sans-serif}.box{width:100px;height:100px;background:red}.ok{background:lime}</style>
<script>const ok=(e=document.querySelector('.box'))=>e.classList.add('ok')</script>`
	box   = `<div class=box></div>`
	green = `<div class="box ok"></div>`

	width, height = 800, 500
)

func gap(px int) string { return fmt.Sprintf(`<div style="height:%dpx"></div>`, px) }

// routes maps a pattern of http.ServeMux to its handler.
type routes map[string]http.HandlerFunc

func html(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, head+body)
	}
}

func status(code int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(code)
		_, _ = io.WriteString(w, body)
	}
}

func redirect(to string) http.HandlerFunc {
	return http.RedirectHandler(to, http.StatusFound).ServeHTTP
}

func (r routes) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/_/{name}", asset)
	for pattern, handler := range r {
		mux.Handle(pattern, handler)
	}
	return mux
}

// serve returns the address of a site that lasts as long as the test.
func serve(t *testing.T, r routes) string {
	server := httptest.NewServer(r.handler())
	t.Cleanup(func() { stop(server) })
	return server.URL
}

func stop(server *httptest.Server) {
	_ = server.Listener.Close()
	server.CloseClientConnections()
}

// otherSite spells a test site's address so that browsers take it for another site.
func otherSite(address string) string { return strings.Replace(address, "127.0.0.1", "localhost", 1) }

// asset answers /_/NAME after ?ms= milliseconds.
func asset(w http.ResponseWriter, r *http.Request) {
	ms, _ := strconv.Atoi(r.FormValue("ms"))
	select {
	case <-time.After(time.Duration(ms) * time.Millisecond):
	case <-r.Context().Done():
		return
	}
	send := func(kind string, data []byte) {
		w.Header().Set("Content-Type", kind)
		w.Header().Set("Cache-Control", "no-store")
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}
	switch r.PathValue("name") {
	case "green.svg":
		send("image/svg+xml", []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100"><rect width="100" height="100" fill="lime"/></svg>`))
	case "ok.css":
		send("text/css", []byte(`.box{background:lime}`))
	case "ok.js":
		send("text/javascript", []byte(`ok()`))
	case "font":
		send("font/ttf", gomono.TTF)
	case "moving.gif":
		send("image/gif", movingGIF())
	case "moving.webm":
		data, _ := os.ReadFile("testdata/moving.webm") // without it the box stays red
		send("video/webm", data)
	case "page":
		html(r.FormValue("body"))(w, r)
	default:
		send("text/plain", []byte("ok"))
	}
}

// movingGIF is green for 20 ms, and then red.
func movingGIF() []byte {
	frame := func(c color.RGBA) *image.Paletted {
		return image.NewPaletted(image.Rect(0, 0, 100, 100), color.Palette{c, color.Black})
	}
	var out bytes.Buffer
	_ = gif.EncodeAll(&out, &gif.GIF{Image: []*image.Paletted{frame(color.RGBA{G: 255, A: 255}), frame(color.RGBA{R: 255, A: 255})}, Delay: []int{2, 60000}})
	return out.Bytes()
}

func framed(origin, body string) string {
	return `<iframe style="border:0;display:block" src="` + origin + `/_/page?body=` + url.QueryEscape(body) + `"></iframe>`
}

func request(address string) browser.Request {
	u, _ := url.Parse(address) // the tests' own
	return browser.Request{
		URL: address, Site: browser.Site{Origin: url.URL{Scheme: u.Scheme, Host: u.Host}},
		Viewport: browser.Viewport{Width: width, Height: height}, Locale: "en-US", TimeZone: "UTC",
	}
}

// page serves one page. OTHER in it is the address of another site with the same assets.
func page(t *testing.T, body string) browser.Request {
	if strings.Contains(body, "OTHER") {
		body = strings.ReplaceAll(body, "OTHER", otherSite(serve(t, nil)))
	}
	return request(serve(t, routes{"/{$}": html(body)}) + "/")
}

// paint is where a screenshot is green and red, and how much.
type paint struct {
	green, red int
	greenBox   image.Rectangle
}

func paintOf(t *testing.T, c *browser.Capture) paint {
	t.Helper()
	return paintOfScreen(t, c.Screens[0])
}

func paintOfScreen(t *testing.T, screen browser.Screen) (p paint) {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(screen.PNG))
	if err != nil {
		t.Fatal(err)
	}
	size := picture.Bounds().Size()
	if screen.Size != [2]int{size.X, size.Y} {
		t.Errorf("the capture says it is %v, but its picture is %v", screen.Size, size)
	}
	pixels := picture.(image.RGBA64Image)
	for y := range size.Y {
		for x := range size.X {
			// Video colours are only near what was encoded.
			switch c := pixels.RGBA64At(x, y); {
			case c.G > 0xc000 && c.R < 0x4000 && c.B < 0x4000:
				p.green++
				p.greenBox = p.greenBox.Union(image.Rect(x, y, x+1, y+1))
			case c.R > 0xc000 && c.G < 0x4000 && c.B < 0x4000:
				p.red++
			}
		}
	}
	return p
}

// wantGreen requires most of a green box and no red.
func wantGreen(t *testing.T, c *browser.Capture) paint {
	t.Helper()
	p := paintOf(t, c)
	if p.red > 0 || p.green < 8000 {
		path := filepath.Join(t.ArtifactDir(), "capture.png")
		_ = os.WriteFile(path, c.Screens[0].PNG, 0o600) // kept with -artifacts
		t.Errorf("got %d green and %d red pixels in %v, want a green box and no red; warnings %q, failed step %q", p.green, p.red, c.Screens[0].Size, c.Warnings, c.FailedStep)
	}
	return p
}

func mentions(texts []string, part string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, part) })
}

func wantGap(t *testing.T, c *browser.Capture, part string) {
	t.Helper()
	if !slices.ContainsFunc(c.Gaps, func(g result.Gap) bool { return strings.Contains(g.Why, part) }) {
		t.Errorf("got the gaps %q and the warnings %q, want a gap with %q", c.Gaps, c.Warnings, part)
	}
}

func wantWarning(t *testing.T, c *browser.Capture, part string) {
	t.Helper()
	if !mentions(c.Warnings, part) {
		t.Errorf("got the warnings %q, want one with %q", c.Warnings, part)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want one with %q", err, part)
	}
}

package conformance

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pagepair/core/browser"
)

// failingOnce answers the first request with bad, and the others with good.
func failingOnce(bad, good http.HandlerFunc) http.HandlerFunc {
	var asked atomic.Bool
	return func(w http.ResponseWriter, r *http.Request) {
		if asked.Swap(true) {
			good(w, r)
		} else {
			bad(w, r)
		}
	}
}

func TestALostStyleSheetIsAskedForAgainAndABlockedOneNever(t *testing.T) {
	inEach(t, func(t *testing.T, s *subject) {
		t.Parallel()
		if s.name == "chromedriver-classic" {
			t.Skip("it cannot block")
		}
		stranger := otherSite(serve(t, routes{"/": func(http.ResponseWriter, *http.Request) { t.Error("a blocked host was asked") }}))
		// A classic browser is not trusted to load a page with scripts again.
		r := request(serve(t, routes{
			"/{$}":   status(200, `<!doctype html><style>div{width:100px;height:100px;background:red}</style><link rel=stylesheet href=/a.css><link rel=stylesheet href=`+stranger+`/b.css>`+box),
			"/a.css": failingOnce(status(503, "Busy"), redirect("/_/ok.css")),
		}) + "/")
		r.Block = browser.ParseBlocks([]string{stranger})
		c := s.shoot(t, r)
		if wantGreen(t, c); len(c.Traffic.Lost) > 0 || !s.classic && !slices.Equal(c.Traffic.Hosts, []string{strings.TrimPrefix(stranger, "http://")}) {
			t.Errorf("got %+v", c.Traffic)
		}
	})
}

func TestAskingAgainRepeatsNoWrite(t *testing.T) {
	inEach(t, func(t *testing.T, s *subject) {
		t.Parallel()
		s.watches(t)
		var posts atomic.Int32
		dropped := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
		stranger := otherSite(serve(t, routes{"/data": failingOnce(status(502, "Bad gateway"), func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Access-Control-Allow-Origin", "*")
		})}))
		c := s.shoot(t, request(serve(t, routes{
			"/{$}":        failingOnce(dropped, html(box+`<script>fetch('/order', {method: 'POST'}).then(() => fetch('`+stranger+`/data')).then(() => ok())</script>`)),
			"POST /order": func(w http.ResponseWriter, r *http.Request) { posts.Add(1); status(503, "Busy")(w, r) },
		})+"/"))
		if !slices.ContainsFunc(c.Traffic.Lost, func(l browser.Loss) bool { return l.Write == "POST" }) || posts.Load() != 1 {
			t.Errorf("got %d posts and the losses %+v", posts.Load(), c.Traffic.Lost)
		}
		if s.name == "chrome" { // warned by the dropped page, it alone repeats a request without loading the page again
			wantGreen(t, c)
		}
	})
}

func TestAScriptsRequestThatIsLostIsNamed(t *testing.T) {
	inEachEngine(t, func(t *testing.T, s *subject) {
		t.Parallel()
		// The write keeps the page from being loaded again, and its address falters only for a GET.
		site := serve(t, routes{
			"/{$}": html(box + script(`fetch('/search',{method:'POST'});fetch('/items');fetch('/none');fetch('/delete?id=1')`)), "/items": status(503, "Busy"), "/none": status(404, "None"),
			"POST /search": status(200, "Nothing was found"), "GET /search": status(502, "Bad gateway"), "/delete": failingOnce(status(200, ""), func(http.ResponseWriter, *http.Request) { t.Error("an action was repeated") }),
		})
		r := request(site + "/")
		r.Acts = func(o browser.Outgoing) bool { return strings.Contains(o.URL, "/delete") }
		if lost := s.shoot(t, r).Traffic.Lost; !slices.Equal(lost, []browser.Loss{{Kind: "request", URL: site + "/items", Status: 503}}) {
			t.Errorf("while loading, it lost %+v", lost)
		}

		site = serve(t, routes{"/{$}": html(box + `<button onclick="fetch('/order',{method:'POST'})">Order</button>`), "/order": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }})
		if lost := s.shoot(t, withSteps(t, request(site+"/"), "click: button")).Traffic.Lost; !slices.Equal(lost, []browser.Loss{{Kind: "request", URL: site + "/order", Write: "POST"}}) {
			t.Errorf("after a step, it lost %+v", lost)
		}
	})
}

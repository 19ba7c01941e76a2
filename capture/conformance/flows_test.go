package conformance

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pagepair/capture"
	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
)

// Each of its steps adds a letter, so that one page tries every way to name an element.
func TestElementsAreFoundAsAPersonNamesThem(t *testing.T) {
	t.Parallel()
	const body = box + `<script>let got=''; const add=letter=>(got+=letter)=='abcdefghi'&&ok()</script>
		<style>nav ul{display:none;position:absolute;margin:0;background:white} nav:hover ul{display:block} #tick{opacity:0;position:absolute}</style>
		<nav>Shop<ul><li><a href=#sale onclick="add('h')">Sale</a></ul></nav>
		<button hidden>Save</button><button class=x9f3k style="text-transform:uppercase" onclick="add('a')"><i aria-hidden=true>x</i> save</button>
		<div><h3>Red mug</h3><button>Add</button></div><div><h3>Blue mug</h3><button onclick="add('b')">Add</button></div>
		<a href=#>More</a> <a href=# onclick="add('c')">More</a>
		<label for=mail>E-mail *</label><input id=mail oninput="value=='a@b'&&add('d')">
		<input type=checkbox id=tick onchange="add('e')"><label for=tick>Gift</label>
		<b data-testid=star onclick="add('f')">*</b><button id=renamed onclick="add('g')">Pay</button>
		<label>Photo <input type=file onchange="files[0].text().then(text=>text+files[0].name=='pixelsme.txt'&&add('i'))"></label>`
	file := filepath.Join(t.TempDir(), "me.txt")
	if err := os.WriteFile(file, []byte("pixels"), 0o600); err != nil {
		t.Fatal(err)
	}
	inEachEngine(t, func(t *testing.T, s *subject) {
		got := s.shoot(t, withSteps(t, page(t, body), `click: button "Save"
			click: button "Add" in "Blue mug"
			click: link "More" (2)
			type: field "E-mail" = a@b
			click: checkbox "Gift"
			click: testid "star"
			click: button "Buy" or #renamed
			click: link "Sale"
			upload: field "Photo" = `+file))
		if wantGreen(t, got); got.FailedStep != "" {
			t.Error(got.FailedStep)
		}
	})
}

func TestWhatAStepOpensIsInThePicture(t *testing.T) {
	const hidden, other = `<div id=m class="box ok" hidden></div>`, `/_/page?body=%3Cdiv+class%3D%22box+ok%22%3E`
	cases(t, map[string]string{
		"a menu that closes on scrolling": `<button onclick="m.hidden=false">Go</button>` + hidden + gap(2000) + script(`onscroll=()=>m.hidden=true`),
		"a message that goes":             `<button onclick="m.hidden=false;setTimeout(()=>m.hidden=true,2000)">Go</button>` + hidden,
		"a tab":                           box + `<a href="` + other + `" target=_blank>Go</a>`,
		"a window":                        box + `<button onclick="open().location='` + other + `'">Go</button>`,
	}, func(t *testing.T, s *subject, body string) {
		wantGreen(t, s.shoot(t, withSteps(t, page(t, body), `click: "Go" or button,a`)))
	})
}

func TestEachShotIsAPictureAndAValidationMessageIsSteady(t *testing.T) {
	t.Parallel()
	inEach(t, func(t *testing.T, s *subject) {
		s.leads(t)
		var shots [][]byte
		r := withSteps(t, page(t, `<form><input required autofocus><button onmousedown="return false">Send</button></form><p style="margin-top:99px" onclick="event.preventDefault()">Away</p>`),
			"shot: Empty\nclick: button\nshot: Sent\nclick: p\nclick: button")
		r.Shots = func(_ int, c *browser.Capture) { shots = append(shots, c.Screens[0].PNG) }
		last := s.shoot(t, r).Screens[0].PNG
		if len(shots) != 2 || bytes.Equal(shots[0], shots[1]) || !bytes.Equal(shots[1], last) {
			t.Errorf("of %d earlier shots, the second must differ from the first and equal the last", len(shots))
		}
	})
}

func TestABannerIsClickedAwayWhereverItShows(t *testing.T) {
	const button = `<button onclick="parent.postMessage('yes','*')">Accept cookies</button>`
	const hears = `<script>onmessage=()=>{document.querySelector('aside').remove();ok()}</script>`
	cases(t, map[string]string{
		"in the page":       box + `<aside style="position:fixed;inset:0;background:white">` + button + `</aside>` + hears,
		"in another's page": box + `<aside>` + framed("OTHER", button) + `</aside>` + hears,
		"nowhere":           green,
	}, func(t *testing.T, s *subject, body string) {
		r := page(t, body)
		r.Prepare = []browser.Step{{Action: browser.Click, Selector: `button "Accept cookies"`}}
		wantGreen(t, s.shoot(t, r))
	})
}

func TestAFlowStopsBeforeItWrites(t *testing.T) {
	// In WebKit, the page keeps its fetch from before pagepair's script has come.
	const body = box + `<script>const kept=fetch,ask=query=>kept('/got/graphql',{method:'POST',body:JSON.stringify({query})})</script>
		<button onclick="ask('query {mugs}').then(()=>ok())">Search</button><button onclick="document.querySelector('.box').setAttribute('aria-busy',true);ask('mutation {buy}')">Buy</button>
		<form method=post action=/got/form><button>Send</button></form><button onclick="fetch('/got/later')">Later</button>
		<iframe srcdoc="<p>"></iframe><button onclick="const f=document.querySelector('iframe').contentDocument;f.body.innerHTML='<form method=post action=/got/hidden>';f.forms[0].submit()">Hide</button>`
	safetyCases(t, map[string]string{"a mutation": "Buy", "a form": "Send", "a form that a script makes": "Hide"}, func(t *testing.T, s *subject, button string) {
		var got journal
		site := serve(t, routes{"/{$}": html(body), "/got/": func(_ http.ResponseWriter, r *http.Request) {
			sent, _ := io.ReadAll(r.Body) // a short one fails the test
			got.add(r.URL.Path + string(sent))
		}})
		var halted atomic.Bool
		r := withSteps(t, request(site+"/"), `click: button "Search"`+"\n"+`click: button "`+button+`"`+"\n"+`click: button "Later"`)
		r.Guarded, r.Halted, r.Reads = true, halted.Load, []browser.Read{{Method: http.MethodPost, Address: site + "/got/graphql", Operation: "query"}}
		r.Allow = func(o browser.Outgoing) bool {
			allowed := o.Method == http.MethodGet || !o.Held && strings.HasSuffix(o.URL, "/graphql")
			halted.CompareAndSwap(false, !allowed)
			return allowed
		}
		s.supports(t, r)
		shot := s.shoot(t, r)
		if diff := cmp.Diff([]string{`/got/graphql{"query":"query {mugs}"}`}, got.sorted()); diff != "" || shot.HaltedAt != 2 || len(shot.Gaps) > 0 {
			t.Errorf("it stopped at step %d, waited in vain for %v, and the site got:\n%s", shot.HaltedAt, shot.Gaps, diff)
		}
	})
}

// mayWrite makes a request that of a flow's side on which all is allowed.
func mayWrite(r browser.Request) browser.Request {
	r.Guarded, r.Writes, r.Halted, r.Allow = true, true, func() bool { return false }, func(browser.Outgoing) bool { return true }
	return r
}

func TestStagingCannotWriteToProduction(t *testing.T) {
	t.Parallel()
	const body = `<button onclick="fetch('/moved',{method:'POST'}).catch(()=>{})">Keep</button><form method=post action=SHOP/order><button>Order</button></form>`
	inEach(t, func(t *testing.T, s *subject) {
		var heard journal
		production := serve(t, routes{"/": heard.note})
		staging := serve(t, routes{"/{$}": html(strings.ReplaceAll(body, "SHOP", production)), "/moved": func(w http.ResponseWriter, r *http.Request) {
			heard.add("staging")
			http.Redirect(w, r, production+"/kept", http.StatusTemporaryRedirect)
		}})
		var halted atomic.Bool
		r := mayWrite(withSteps(t, request(staging+"/"), "click: button \"Keep\"\nclick: button \"Order\""))
		r.Halted, r.Spares = halted.Load, true
		r.Allow = func(o browser.Outgoing) bool {
			halted.CompareAndSwap(false, o.URL == production+"/order")
			return !strings.HasPrefix(o.URL, production)
		}
		s.supports(t, r)
		if shot := s.shoot(t, r); shot.HaltedAt != 2 || !slices.Equal(heard.sorted(), []string{"staging"}) {
			t.Errorf("it stopped at step %d, and the sites got %q", shot.HaltedAt, heard.sorted())
		}
	})
}

func TestAFlowWhoseStagingNamesProductionIsBroken(t *testing.T) {
	t.Parallel()
	const body = `<button onclick="fetch('SHOP/order',{method:'POST'})">Order</button>`
	inEach(t, func(t *testing.T, s *subject) {
		s.leads(t)
		var heard journal
		production := serve(t, routes{"/{$}": html(strings.ReplaceAll(body, "SHOP", "")), "/order": heard.note})
		flow := project.Page{Path: "/", Writes: project.StagingWrites, Steps: withSteps(t, browser.Request{}, "shot: Start\nclick: button").Steps}
		got, err := run.Run(t.Context(), run.Options{Browsers: capture.NewLauncher(), App: project.App{
			URL: production, StagingURL: serve(t, routes{"/{$}": html(strings.ReplaceAll(body, "SHOP", production))}), Pages: []project.Page{flow},
			Browsers: []project.Browser{project.Browser(s.choice)}, Viewports: []browser.Viewport{{Width: width, Height: height}},
		}})
		if err != nil || len(heard.sorted()) > 0 {
			t.Fatalf("%v; production got %q", err, heard.sorted())
		}
		if found := got.Findings(); len(found) != 1 || found[0].Category != result.Broken || found[0].Edit.Title != "Step 2 would send POST "+production+"/order" {
			t.Errorf("the run is %s, with %+v", got.Status, found)
		}
	})
}

func TestAQueryWhileAFlowsPageLoadsGoesThrough(t *testing.T) {
	t.Parallel()
	inEachEngine(t, func(t *testing.T, s *subject) {
		s.watches(t)
		asks := `fetch('/_/data',{method:'POST'}).then(()=>ok())`
		asksOldStyle := `const x=new XMLHttpRequest;x.open('POST','/_/data');x.onload=()=>ok();x.send()`
		r := mayWrite(withSteps(t, page(t, box+script(asks)+framed("", box+script(asksOldStyle))), "hover: .box"))
		r.Writes = false
		wantGreen(t, s.shoot(t, r))
	})
}

func TestAFailedRequestIsKnownByItsStep(t *testing.T) {
	t.Parallel()
	const body = box + `<button onclick="fetch('/fine')">Look</button><button onclick="fetch('/order?token=1',{method:'POST'})">Order</button>
		<button onclick="const x=new XMLHttpRequest;x.open('PUT','/cart');x.send()">Keep</button><form method=post action=/pay><button>Pay</button></form>`
	inEach(t, func(t *testing.T, s *subject) {
		site := serve(t, routes{"/{$}": html(body), "/fine": html("Fine"), "/order": status(422, "No"), "/cart": status(500, "Oops"), "/pay": redirect("/paid"), "/paid": status(404, "None")})
		r := mayWrite(withSteps(t, request(site+"/"), "click: button \"Look\"\nclick: button \"Order\"\nclick: button \"Keep\"\nclick: button \"Pay\""))
		want := []browser.Failure{
			{Step: 2, During: `step 2 (click button "Order")`, Method: "POST", URL: site + "/order", Write: true, Status: 422},
			{Step: 3, During: `step 3 (click button "Keep")`, Method: "PUT", URL: site + "/cart", Write: true, Status: 500},
			{Step: 4, During: `step 4 (click button "Pay")`, Method: "GET", URL: site + "/paid", Page: true, Status: 404},
		}
		got := s.shoot(t, r).Traffic.Failures
		if s.classic { // it tells of no page
			got, want = slices.DeleteFunc(got, func(f browser.Failure) bool { return f.Step == 0 }), want[:2]
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	})
}

func TestARequestThatCORSRefusesIsAFailure(t *testing.T) {
	t.Parallel()
	inEach(t, func(t *testing.T, s *subject) {
		s.watches(t)
		api := serve(t, routes{"/": html("Not for other origins"), "/open": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
			w.Header().Set("Access-Control-Allow-Methods", "PUT")
		}})
		script := strings.ReplaceAll(`fetch('API/open',{method:'PUT'});fetch('API/blind',{method:'POST',mode:'no-cors'});fetch('API/order',{method:'POST'})`, "API", api)
		r := mayWrite(withSteps(t, page(t, box+`<button onclick="`+script+`">Order</button>`), `click: button "Order"`))
		want := []browser.Failure{{Step: 1, During: `step 1 (click button "Order")`, Method: "POST", URL: api + "/order", Write: true}}
		if diff := cmp.Diff(want, s.shoot(t, r).Traffic.Failures); diff != "" {
			t.Error(diff)
		}
	})
}

func TestAWriteThatThePageTurnsDownIsAFailure(t *testing.T) {
	const (
		banner = `<p class="alert alert-danger">This is staging</p><a href=/logout>Sign out</a>`
		form   = `<form method=post action=/order><label>Email <input name=email></label><button>Order</button></form>`
	)
	type answer struct{ page, want string }
	cases(t, map[string]answer{
		"a message":    {banner + `<ul class=errorlist><li>Sold out</ul>` + form, "the message “Sold out”"},
		"a field":      {banner + strings.Replace(form, "<input", "<input aria-invalid=true", 1), "the field “Email” being marked as wrong"},
		"a plain box":  {banner + `<div class=error><p>This name is taken.</div>`, "the message “This name is taken.”"},
		"a sign-in":    {`<input type=password>`, "the sign-in page"},
		"no complaint": {banner + `<p class="alert no-errors">Thanks<p class=form-error hidden>Wrong</p><p class="notice-success settings-error">Your settings were saved</p><b class=error>error</b><form><a class=btn-danger>Cancel</a><i class=text-danger>Due</i></form>`, ""},
	}, func(t *testing.T, s *subject, c answer) {
		site := serve(t, routes{"/{$}": html(banner + form), "/order": redirect("/answer"), "/answer": html(c.page)})
		r := mayWrite(withSteps(t, request(site+"/"), `click: button "Order"`))
		var want []browser.Failure
		if c.want != "" {
			want = append(want, browser.Failure{Step: 1, During: `step 1 (click button "Order")`, Write: true, Complaint: c.want})
		}
		if diff := cmp.Diff(want, s.shoot(t, r).Traffic.Failures); diff != "" {
			t.Error(diff)
		}
	})
}

func TestASignInThatLivesInIndexedDBIsKept(t *testing.T) {
	t.Parallel()
	const open = `const db=new Promise(got=>Object.assign(indexedDB.open('auth',2),{onupgradeneeded:e=>e.target.result.createObjectStore('users',{keyPath:'id'}),onsuccess:e=>got(e.target.result)}));`
	inEachEngine(t, func(t *testing.T, s *subject) {
		site := serve(t, routes{
			"/login": html(`<input type=password><button>In</button>` + script(open+`document.querySelector('button').onclick=async()=>{
				const t=(await db).transaction('users','readwrite');t.objectStore('users').put({id:1,token:'k',since:new Date(5)});t.oncomplete=()=>location='/'}`)),
			"/{$}": html(box + script(open+`db.then(d=>d.transaction('users').objectStore('users').get(1).onsuccess=e=>e.target.result?.since.getTime()==5&&ok())`)),
		})
		r := request(site + "/login")
		session, err := s.LogIn(t.Context(), r, browser.Login{Fields: []browser.Pair{{Name: "input", Value: "right"}}, Submit: "button"})
		if r.URL, r.Site.Session = site+"/", session; err != nil {
			t.Fatal(err)
		}
		wantGreen(t, s.shoot(t, r))
	})
}

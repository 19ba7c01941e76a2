package conformance

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pagepair/core/browser"
)

// journal is a list that several goroutines add to.
type journal struct {
	mu    sync.Mutex
	lines []string
}

func (j *journal) add(line string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.lines = append(j.lines, line)
}

func (j *journal) note(_ http.ResponseWriter, r *http.Request) { j.add(r.URL.RequestURI()) }

func (j *journal) sorted() []string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(j.lines)))
}

func TestAGuardIsAskedFromTheFirstStepOn(t *testing.T) {
	inEach(t, func(t *testing.T, s *subject) {
		var got, asked journal
		site := serve(t, routes{
			"/{$}": html(box + `<form method=post action=/got/form><button>Buy</button></form><p id=p>Remove</p>` + script(`fetch('/got/query',{method:'POST'});
				const hidden = window['con' + 'firm'].bind(window);
				p.onclick = () => hidden('Sure?') && fetch('/got/script',{method:'DELETE'}).catch(()=>fetch('/_/read')).then(()=>ok())`)),
			"/got/": got.note,
		})
		r := withSteps(t, request(site+"/"), "click: p\nclick: button")
		r.Exploring, r.Guarded = &browser.Exploring{}, true
		r.Allow = func(o browser.Outgoing) bool {
			if o.Method != http.MethodGet {
				line := o.Method + " " + strings.TrimPrefix(o.URL, site)
				for _, link := range o.Used {
					line += " " + strings.Join(link.Words, "") + map[bool]string{true: "?"}[link.Asks]
				}
				asked.add(line)
			}
			return o.Method == http.MethodGet
		}
		if s.classic {
			_, err := s.Capture(t.Context(), r)
			wantError(t, err, "cannot block requests")
			return
		}
		wantGreen(t, s.shoot(t, r))
		if diff := cmp.Diff([]string{"DELETE /got/script Remove ?", "POST /got/form Remove ? Buy"}, asked.sorted()); diff != "" {
			t.Errorf("the guard was asked about:\n%s", diff)
		}
		if diff := cmp.Diff([]string{"/got/query"}, got.sorted()); diff != "" {
			t.Errorf("the site got:\n%s", diff)
		}
	})
}

func TestWritesThatNoPageNeedsAreHeldBack(t *testing.T) {
	const page = box + `<button onclick="navigator.sendBeacon('/got/step')">Save</button><a href=/next>Next</a>
		<iframe srcdoc="<script>navigator.sendBeacon('/got/frame')</script>"></iframe><script>
		navigator.sendBeacon('/got/beacon');
		fetch('/got/keepalive', {method: 'POST', keepalive: true});
		fetch('/got/put', {method: 'POST', headers: {'X-HTTP-Method-Override': 'PUT'}}).then(answer => answer.json());
		const request = new XMLHttpRequest;
		request.open('DELETE', '/got/delete');
		request.send();
		fetch('/got/read', {method: 'POST', keepalive: true}).then(answer => answer.text()).then(() => ok());
		addEventListener('pagehide', () => navigator.sendBeacon('/got/leaving'))</script>`
	type test struct {
		steps  string
		writes bool
		listed bool
		want   []string
	}
	safetyCases(t, map[string]test{
		"but for a listed page": {listed: true, want: []string{"/got/delete", "/got/put", "/got/read"}},
		"by default":            {want: []string{"/got/read"}},
		"but for typed steps":   {listed: true, steps: "click: button\nclick: a", want: []string{"/got/delete", "/got/put", "/got/read", "/got/step"}},
		"unless writes allows":  {writes: true, steps: "click: a", want: []string{"/got/beacon", "/got/delete", "/got/frame", "/got/keepalive", "/got/leaving", "/got/put", "/got/read"}},
	}, func(t *testing.T, s *subject, c test) {
		s.watches(t)
		var got journal
		r := withSteps(t, request(serve(t, routes{"/{$}": html(page), "/next": html(green), "/got/": got.note})+"/"), c.steps)
		if r.Writes = c.writes; !c.listed {
			r.Allow = func(browser.Outgoing) bool { return true }
		}
		shot := s.shoot(t, r)
		wantGreen(t, shot)
		if said := strings.Contains(fmt.Sprint(shot.Gaps), "PUT /got/put was held back"); said != (!c.listed && !c.writes) {
			t.Errorf("the gaps are %q", shot.Gaps)
		}
		if diff := cmp.Diff(c.want, got.sorted()); diff != "" {
			t.Error(diff)
		}
	})
}

func TestLinksComeWithTheirSigns(t *testing.T) {
	inEach(t, func(t *testing.T, s *subject) {
		s.watches(t)
		got := s.shoot(t, page(t, `<a href=/plain title=Home>  Start   page</a><a href=/inline onclick="return confirm('Sure?')">A</a>
			<a href=/named onclick="return ask()">B</a><a href=/added id=added>C</a><a href=/delegated class=risky>D</a>
			<a href=/posts id=posts rel=nofollow><i class="fa fa-trash"></i></a>`+script(`function ask() { return confirm('Sure?') }
			added.addEventListener('click', e => confirm('Sure?') || e.preventDefault());
			document.addEventListener('click', e => e.target.closest('.risky') && confirm('Sure?'));
			posts.onclick = () => document.forms[0].submit();
			const unsaved = () => confirm('Leave?');
			for (const link of document.links) link.addEventListener('click', unsaved)`)))
		var lines []string
		for _, l := range got.Links {
			lines = append(lines, l.URL[strings.LastIndex(l.URL, "/"):]+" "+strings.Join(l.Words, "|")+l.Icon+map[bool]string{true: " asks"}[l.Asks]+map[bool]string{true: " sends"}[l.Sends])
		}
		want := []string{"/plain Start page|Home", "/inline A asks", "/named B asks", "/added C asks", "/delegated D asks", "/posts fa fa-trash sends"}
		if diff := cmp.Diff(want, lines); diff != "" {
			t.Fatal(diff)
		}
		if diff := cmp.Diff([][2]string{{"id", "posts"}, {"rel", "nofollow"}}, got.Links[5].Attributes); diff != "" {
			t.Error(diff)
		}
	})
}

package run_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
)

// statuses leaves out which oracles are lit.
func statuses(r *result.Run) (lines []string) {
	for _, pair := range r.Pairs {
		line := pair.Name + " " + string(pair.Status)
		if pair.HeldBack != nil {
			line += " " + string(pair.HeldBack.Kind)
		}
		lines = append(lines, line)
	}
	return lines
}

func administration(staging bool, name string) string {
	return map[string]string{
		"/": `<a href="/post.php?post=7&action=trash&_wpnonce=HUSH1234` + either(staging, "prod", "stag") + `">Trash</a> <a href=/cart/add?id=3 rel=nofollow>Buy</a>
			<a href=/sessions/all data-method=delete>Everywhere</a> <a href=/posts/5 data-method=delete>Destroy</a> <a href=/posts/5>Show</a>
			<a href=/report rel=nofollow>Report</a> <a href=/stats rel=nofollow>Stats</a> <a href=/abmelden>Tschüss</a> <a href=/help/how-to-delete-a-post>Delete a post</a>`,
		"/posts/5": `<a href=/stats>Stats</a>`,
	}[name]
}

func TestACrawlHoldsActionsBack(t *testing.T) {
	b, o := fakeProject(t, administration)
	signIn(&o)
	o.App.Viewports = []browser.Viewport{{Width: 800, Height: 600}, {Width: 400, Height: 600}}
	o.App.MaxPages = 4
	r := mustRun(t, o)
	expect(t, slices.Compact(statuses(r)), "/ same", "/posts/5 same", "/help/how-to-delete-a-post same", "/stats same",
		"/post.php?post=7&action=trash&_wpnonce=-secret- skipped action", "/cart/add?id=3 skipped action", "/sessions/all skipped action",
		"/report skipped doubtful", "/abmelden skipped sign-out")
	for _, staging := range []bool{false, true} {
		expect(t, b.got(staging), "/", "/help/how-to-delete-a-post", "/posts/5", "/stats")
	}
	if r.Count().Skipped != 5 || r.Status != result.Same || len(r.Warnings) > 0 || strings.Contains(storedText(t, o.Out), "HUSH") {
		t.Errorf("want each listed once, outside the limits and with no token: %+v, %q\n%s", r.Count(), r.Warnings, storedText(t, o.Out))
	}

	for _, pair := range r.Pairs[8:] {
		if again, err := run.Recapture(t.Context(), o, pair); err != nil || again.Status != result.Skipped {
			t.Errorf("captured again, %s is %s: %v", pair.Name, again.Status, err)
		}
	}
	o.Only = []string{"/delete/5"}
	if _, err := run.Run(t.Context(), o); err != nil || len(b.got(false)) != 4 {
		t.Errorf("production got %q: %v", b.got(false), err)
	}
}

func TestAGuestFollowsWhatIsOnlyInDoubt(t *testing.T) {
	b, o := fakeProject(t, administration)
	o.App.Auth.Staging.User = "gate"
	mustRun(t, o)
	expect(t, b.got(false), "/", "/help/how-to-delete-a-post", "/posts/5", "/report", "/stats")
}

func TestWritesLetsActionsThroughToItsSidesOnly(t *testing.T) {
	const trash = "/post.php?post=7&action=trash&_wpnonce=HUSH1234"
	for writes, want := range map[project.Writes][2]bool{project.StagingWrites: {false, true}, project.BothWrite: {true, true}} {
		b, o := fakeProject(t, administration)
		signIn(&o)
		o.App.Writes = writes
		r := mustRun(t, o)
		if got := [2]bool{slices.Contains(b.got(false), trash+"prod"), slices.Contains(b.got(true), trash+"stag")}; got != want || slices.Contains(b.got(true), "/abmelden") {
			t.Errorf("writes: %s: production got %q and staging %q", writes, b.got(false), b.got(true))
		}
		if skipped := r.Count().Skipped; skipped != map[bool]int{false: 5, true: 1}[want[0]] {
			t.Errorf("writes: %s: got %q", writes, statuses(r))
		}
	}
}

func TestTheOnlySiteIsProductionWhateverItStandsFor(t *testing.T) {
	b, o := fakeProject(t, administration)
	o.App.StagingURL, o.App.Baseline, o.App.Writes = "", "baseline", project.StagingWrites
	if _, err := run.UpdateBaseline(t.Context(), o); err != nil {
		t.Fatal(err)
	}
	if r := mustRun(t, o); r.Status != result.Same || r.Count().Skipped != 4 || strings.Contains(storedText(t, o.Dir), "HUSH") {
		t.Errorf("got %q", statuses(r))
	}
	expect(t, b.got(false), "/", "/help/how-to-delete-a-post", "/posts/5", "/report", "/stats")
}

func TestAListedAddressIsAPage(t *testing.T) {
	b, o := fakeProject(t, administration)
	signIn(&o)
	var ticked []string
	for _, held := range mustRun(t, o).HeldBack() {
		if held.Name == "/report" || strings.Contains(held.Name, "_wpnonce") {
			ticked = append(ticked, held.Name)
		}
	}
	o.App = o.App.WithListed(ticked)
	if r := mustRun(t, o); r.Count().Same != 6 || r.Count().Skipped != 3 {
		t.Errorf("got %q", statuses(r))
	}
	expect(t, b.got(true), "/", "/help/how-to-delete-a-post", "/post.php?post=7&action=trash&_wpnonce=HUSH1234stag", "/posts/5", "/report", "/stats")
}

func TestAPageMayNotLeadOnToAnAction(t *testing.T) {
	b, o := fakeProject(t, func(staging bool, name string) string {
		return map[string]string{
			"/":     `<a href=/go>Go</a> <a href=/half>Half</a> <a href=/sso>Account</a> <a href=/differ ` + either(staging, "id=a", "data-confirm=Sure") + `>Next</a>`,
			"/go":   "->/delete/5",
			"/half": either(staging, "", "->/delete/6"),
			"/sso":  "->/back?token=HUSH1234" + either(staging, "prod", "stag"),
		}[name]
	})
	expect(t, statuses(mustRun(t, o)), "/ same", "/go skipped action", "/half different", "/sso same", "/differ skipped action")
	expect(t, b.got(true), "/", "/back?token=HUSH1234stag", "/go", "/half", "/sso")
	if stored := storedText(t, o.Out); strings.Contains(stored, "HUSH") {
		t.Errorf("the run folder holds:\n%s", stored)
	}
}

func TestAReplayHoldsActionsBack(t *testing.T) {
	for writes, want := range map[project.Writes]string{
		project.NoWrites:      "false /go, false /listed/delete/1, false /search, true /go, true /listed/delete/1, true /search",
		project.StagingWrites: "false /go, false /listed/delete/1, false /search, true /admin/delete/5, true /delete/6, true /go, true /listed/delete/1, true /search, true /unsubscribe",
	} {
		var mu sync.Mutex
		var got []string
		o := replayOf(t, func(staging bool, w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			if got = append(got, fmt.Sprint(staging, " ", r.URL.Path)); r.URL.Path == "/go" {
				http.Redirect(w, r, "/delete/6", http.StatusFound)
			}
			fmt.Fprint(w, r.FormValue("email"))
		}, "a GET /search?email=HUSH%40example.com 200", "a GET /listed/delete/1 200", "a GET /go 200", "a GET /admin/delete/5 302",
			"a GET /unsubscribe?email=HUSH@example.com&token=HUSH 200", "a GET /abmelden 302")
		o.App.Writes, o.App.Pages = writes, []project.Page{{Path: "/listed/delete/1"}}
		o.App.Auth.Production.Cookies = []browser.Pair{{Name: "session", Value: "1"}}
		expect(t, statuses(mustRun(t, o)), "/search?email=-secret- same", "/listed/delete/1 same", "/go skipped action", "/admin/delete/5 skipped action",
			"/unsubscribe?email=-secret-&token=-secret- skipped action", "/abmelden skipped")
		if slices.Sort(got); strings.Join(got, ", ") != want {
			t.Errorf("writes: %s: the sides got %q", writes, got)
		}
		if stored := storedText(t, o.Out); strings.Contains(stored, "HUSH") {
			t.Errorf("the run folder holds:\n%s", stored)
		}
	}
}

func TestALogsKeysAndAddressesAreNotStored(t *testing.T) {
	o := replayOf(t, func(_ bool, w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "<p>", r.URL.Path, " ", r.FormValue("key"), " ", r.FormValue("to"))
	}, "a GET /feed?key=HUSHKey12345 200", "a GET /share?to=HUSH%2Bqa%40example.com&key=blue 200", "a GET /people/HUSH@example.com 200", "a GET /invitation/HUSH9f8e7d6c5b4a3f2e 200")
	expect(t, statuses(mustRun(t, o)), "/feed?key=-secret- same", "/share?to=-secret-&key=blue same", "/people/-secret- same", "/invitation/-secret- same")
	if stored := storedText(t, o.Out); strings.Contains(stored, "HUSH") {
		t.Errorf("the run folder holds:\n%s", stored)
	}
}

func TestEachSideGetsItsOwnKeyAndNoFileHasOne(t *testing.T) {
	b, o := fakeProject(t, func(staging bool, name string) string {
		key := either(staging, "HUSH-production", "HUSH-of-staging")
		return map[string]string{
			"/": `<meta name=csrf-token content=HUSH1234` + key[5:] + `><input type=password value="HUSH word"><a href=/orders?sid=` + key + `>Orders</a>
				<a href=/s/` + key + `/inbox>Inbox</a>` + either(staging, `<a href=/old?s=`+key+`>Old</a>`, ""),
		}[name]
	})
	signIn(&o)
	r := mustRun(t, o)
	expect(t, statuses(r), "/ different", "/orders?sid=-secret- same", "/s/-secret-/inbox same", "/old?s=-secret- same")
	if _, err := run.Recapture(t.Context(), o, r.Pairs[1]); err != nil {
		t.Fatal(err)
	}
	expect(t, b.got(true), "/", "/old?s=HUSH-of-staging", "/orders?sid=HUSH-of-staging", "/s/HUSH-of-staging/inbox")

	o.App.Baseline = "baseline"
	if _, err := run.UpdateBaseline(t.Context(), o); err != nil {
		t.Fatal(err)
	}
	if r := mustRun(t, o); r.Count().Same != 3 || slices.ContainsFunc(b.got(true), func(name string) bool { return strings.Contains(name, "production") }) {
		t.Errorf("against the baseline: %q, and staging got %q", statuses(r), b.got(true))
	}
	if stored := storedText(t, o.Dir); strings.Contains(strings.ToUpper(stored), "HUSH") {
		t.Errorf("the files hold:\n%s", stored)
	}
}

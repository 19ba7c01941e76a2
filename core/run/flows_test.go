package run_test

import (
	"cmp"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pagepair/core/browser"
	"pagepair/core/browser/fake"
	"pagepair/core/crawl"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/core/store"
)

func stepsOf(t *testing.T, lines string) []browser.Step {
	t.Helper()
	steps, err := project.ParseSteps(lines)
	if err != nil {
		t.Fatal(err)
	}
	return steps
}

func titled(r *result.Run) (lines []string) {
	for _, pair := range r.Pairs {
		lines = append(lines, cmp.Or(pair.Title, pair.Name)+" "+string(pair.Status))
	}
	return lines
}

func TestAFlowGivesAPairForEachShotAndStopsWhereItMayNotWrite(t *testing.T) {
	for writes, want := range map[project.Writes]struct {
		last string
		sent []bool
	}{"": {"same", []bool{false, true}}, project.BothWrite: {"same", []bool{false, true}}, project.StagingWrites: {"skipped", []bool{true}}, project.NoWrites: {"skipped", nil}} {
		var mu sync.Mutex
		var sent []bool
		_, o := fakeProject(t, func(staging bool, name string) string {
			mu.Lock()
			defer mu.Unlock()
			if strings.HasSuffix(name, "form") {
				sent = append(sent, staging)
			}
			return "<button>Add</button><form>Order</form>" + either(staging && strings.HasSuffix(name, "button"), "<p>1 item", "<p>2 items")
		})
		o.App.Pages = []project.Page{{Path: "/", Name: "Buy", Writes: writes, Steps: stepsOf(t, "shot: Empty\nclick: button\nshot: Full\nclick: form")}}
		expect(t, titled(mustRun(t, o)), "Buy: Empty same", "Buy: Full different", "Buy "+want.last)
		if len(sent) != len(want.sent) || slices.Contains(sent, false) != slices.Contains(want.sent, false) {
			t.Errorf("with writes %q the form went to staging: %v, want %v", writes, sent, want.sent)
		}
	}
}

func TestAStepThatOnlyProductionCannotTakeFailsAlsoWhereItMayNotWrite(t *testing.T) {
	for _, lacking := range []bool{false, true} {
		_, o := fakeProject(t, func(staging bool, _ string) string {
			return "<p>Shop</p>" + either(staging == lacking, "<form>Order</form>", "")
		})
		o.App.Pages = []project.Page{{Path: "/", Name: "Buy", Writes: project.StagingWrites, Steps: stepsOf(t, "click: form")}}
		expect(t, titled(mustRun(t, o)), "Buy different")
	}
}

// members has sessions that are good for some pages, after which the public home page shows.
func members(t *testing.T, good int) (run.Options, *int) {
	sites, o := fakeProject(t, nil)
	var mu sync.Mutex
	left, users := map[string]int{}, map[string]string{}
	signIns := 0
	sites.Admit = func(host string, login browser.Login) browser.Session {
		mu.Lock()
		defer mu.Unlock()
		signIns++
		key := "key-of-session-" + strconv.Itoa(signIns)
		if users[key] = login.Fields[0].Value; login.Fields[1].Value == "password of "+host {
			left[key] = good
		}
		return browser.Session{Cookies: []browser.Cookie{{Name: "session", Value: key}}, Landing: browser.Landing{URL: "http://" + host + "/my", SignOut: true}}
	}
	sites.Sites = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		key, _ := strings.CutPrefix(r.Header.Get("Cookie"), "session=")
		if left[key]--; left[key] < 0 && r.URL.Path != "/" {
			http.Redirect(w, r, "/", http.StatusFound)
		} else if left[key] < 0 {
			fmt.Fprint(w, "<a href=/login>Sign in</a>")
		} else {
			fmt.Fprint(w, "<a href=/logout>Sign out</a>", either(r.Host == "staging.test" && users[key]+r.URL.Path == "editor/my/d", "<p>In stock", "<p>Sold out"))
		}
	})
	return o, &signIns
}

func loginsOf(user string) project.Logins {
	on := func(host string) *browser.Login {
		return &browser.Login{Path: "/login", Fields: []browser.Pair{{Name: "#user", Value: user}, {Name: "#password", Value: "password of " + host}}}
	}
	return project.Logins{Production: on("production.test"), Staging: on("staging.test")}
}

func TestASessionThatEndsAtAPublicPageIsMadeAgain(t *testing.T) {
	for _, good := range []int{2, 3, 100} {
		o, signIns := members(t, good)
		o.App.Login, o.App.Pages = loginsOf("editor"), []project.Page{{Path: "/my/a"}, {Path: "/my/b"}, {Path: "/my/c"}, {Path: "/my/d"}}
		expect(t, titled(mustRun(t, o)), "/my/a same", "/my/b same", "/my/c same", "/my/d different")
		if again := *signIns > 2; again != (good < 4) {
			t.Errorf("sessions of %d pages took %d sign-ins", good, *signIns)
		}
	}
}

func TestEachRoleSeesItsOwnPages(t *testing.T) {
	o, _ := members(t, 100)
	o.App.Login, o.App.Roles = loginsOf("customer"), []project.Role{{Name: "editor", Login: loginsOf("editor")}}
	o.App.Pages = []project.Page{{Path: "/my/d"}, {Path: "/my/d", Role: "editor"}, {Path: "/", Role: project.Guest}}
	got := mustRun(t, o)
	expect(t, titled(got), "/my/d same", "/my/d as editor different", "/ as guest same")
	if got.Pairs[0].Key == got.Pairs[1].Key {
		t.Errorf("two roles share the key %s", got.Pairs[0].Key)
	}
}

func TestAMovedPageIsComparedUnderProductionsName(t *testing.T) {
	_, o := fakeProject(t, func(staging bool, name string) string {
		folder := either(staging, "/blog/", "/news/")
		if slug, ok := strings.CutPrefix(name, folder); ok {
			return "<p>" + slug + either(staging && slug == "2", "", "!")
		}
		return either(name == "/", "404", linksTo(folder+"%d", 1, 2))
	})
	o.App.Moved = []crawl.Move{{From: "/blog/**", To: "/news/**"}}
	expect(t, titled(mustRun(t, o)), "/ same", "/blog/1 same", "/blog/2 different")
}

func TestASampleHasEachTemplateAndIsTheSameInEveryShard(t *testing.T) {
	const pages = 600
	sites, o := fakeProject(t, func(staging bool, name string) string {
		n, err := strconv.Atoi(strings.TrimPrefix(name, "/item/"))
		if name == "/sitemap.xml" {
			names := []string{"/", "/about"}
			for n := range pages {
				names = append(names, fmt.Sprint("/item/", n))
			}
			return sitemapOf(names...)
		} else if err != nil {
			return "<p>" + name
		}
		return fmt.Sprintf("<div class=%s>%s</div>", []string{"book", "film", "game"}[n%3], either(staging && n%3 == 2, "£9.99", "£99.9"))
	})
	o.App.Sitemap, o.App.Sample = "/sitemap.xml", 2
	compared := func(r *result.Run) []string {
		return slices.Sorted(slices.Values(slices.DeleteFunc(titled(r), func(line string) bool { return strings.HasSuffix(line, "skipped") })))
	}
	whole := mustRun(t, o)
	want := compared(whole)
	if all := strings.Join(want, "\n"); len(want) != 8 || strings.Count(all, "different") != 2 || len(whole.Pairs) != pages+2 || len(sites.got(false)) > 40 {
		t.Errorf("of %d pairs, and with %d pages loaded, it compared:\n%s", len(whole.Pairs), len(sites.got(false)), all)
	}
	var folders []string
	for index := range 2 {
		o.Browsers, o.Shard, o.Out = &fake.Launcher{Sites: sites.Sites}, run.Shard{Index: index + 1, Count: 2}, filepath.Join(o.Dir, fmt.Sprint("shard", index))
		mustRun(t, o)
		folders = append(folders, o.Out)
	}
	merged, err := store.Merge(t.Context(), folders, filepath.Join(o.Dir, "merged"), nil)
	if err != nil || len(merged.Pairs) != len(whole.Pairs) {
		t.Fatal(err, len(merged.Pairs))
	}
	expect(t, compared(merged), want...)
}

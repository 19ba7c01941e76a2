package model

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/core/store"
)

func documentAlone() (*Document, *History) {
	events := newEvents()
	history := newHistory(events)
	return newDocument(events, history), history
}

// reviewAlone has a pair for each key, with changes of those ids.
func reviewAlone(pairs ...[]string) *Review {
	doc, _ := documentAlone()
	review := newReview(doc.events, &Jobs{}, doc)
	review.start("", project.App{})
	for _, p := range pairs {
		pair := result.Pair{Key: p[0], Name: p[0], Status: result.Same}
		for _, id := range p[1:] {
			pair.Status, pair.Changes = result.Different, append(pair.Changes, result.Change{ID: id, Edit: result.Edit{ID: id}})
		}
		review.put(pair, rulesFor(project.App{}, pair))
	}
	return review
}

func backgroundAlone() (*background, chan func()) {
	calls := make(chan func(), 100)
	return newBackground(func(call func()) { calls <- call }), calls
}

func TestADocumentUndoesEditsAndKeepsSecretsOutOfItsFile(t *testing.T) {
	doc, history := documentAlone()
	doc.Edit("Name the sites", func(app *project.App) { app.URL, app.StagingURL = "https://a.example", "https://b.example" })
	doc.Edit("Sign in", func(app *project.App) { app.Auth.Staging.User, app.Auth.Staging.Password = "qa", "opensesame" })
	path := filepath.Join(t.TempDir(), "shop.yml")
	if _, err := doc.save(path); err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(path); strings.Contains(string(text), "opensesame") || len(doc.MissingSecrets()) > 0 || doc.unsaved() {
		t.Errorf("missing %q, unsaved %t, and the file has:\n%s", doc.MissingSecrets(), doc.unsaved(), text)
	}
	if err := history.Undo(); err != nil || doc.App().Auth.Staging.User != "" || !doc.unsaved() || history.UndoLabel() != "Name the sites" {
		t.Errorf("after undo: %+v, next is %q, error %v", doc.App().Auth, history.UndoLabel(), err)
	}
}

func TestAReviewCountsASharedChangeOnceAndKnowsWhatIsBehind(t *testing.T) {
	review := reviewAlone([]string{"a", "header"}, []string{"b", "header", "price"})
	accepted := review.Approvals().Decide(store.Decision{ID: "header", Keys: []string{"a", "b"}, Verdict: store.Accepted})
	if err := review.record(review.Approvals(), accepted); err != nil || review.Progress() != (Tally{Open: 1, Accepted: 1}) || review.Behind() != 0 {
		t.Errorf("got %+v with %d behind: %v", review.Progress(), review.Behind(), err)
	}
	review.doc.Edit("Relax", func(app *project.App) { app.Tolerance = "relaxed" })
	if review.Behind() != 2 || review.Outdated() {
		t.Errorf("after a new tolerance: %d behind, outdated %t", review.Behind(), review.Outdated())
	}
	if review.doc.Edit("Hide", func(app *project.App) { app.Hide = []string{".ad"} }); !review.Outdated() {
		t.Error("hiding an element needs no new capture")
	}
}

func TestPageByPageAViewStepsToASharedChangeOnlyOnce(t *testing.T) {
	review := reviewAlone([]string{"a", "header"}, []string{"b"}, []string{"c", "header"}, []string{"d", "price", "logo"})
	view := newView(review.events, review.doc, review)
	view.ShowList(PagesList)
	view.SelectPage("a")
	var visited []place
	for range 3 {
		view.StepChange(1)
		visited = append(visited, view.place())
	}
	if want := []place{{"d", "price"}, {"d", "logo"}, {"a", "header"}}; !slices.Equal(visited, want) {
		t.Errorf("visited %v, want %v", visited, want)
	}
	if view.SetFilter(Filter{Kind: ChangedPages}); !slices.Equal(view.Listed(), []string{"a", "c", "d"}) {
		t.Errorf("listed %q", view.Listed())
	}
}

func TestJobsRunOneAtATimeAndStop(t *testing.T) {
	background, calls := backgroundAlone()
	jobs := &Jobs{events: newEvents(), background: background}
	var heard []string
	wait := func(ctx context.Context, progress func(run.Event)) func() {
		progress(run.Event{Doing: "/cart"})
		<-ctx.Done()
		return func() { jobs.events.fail("Waiting", ctx.Err()) }
	}
	hear := func(batch []run.Event) {
		for _, e := range batch {
			heard = append(heard, e.Doing)
		}
	}
	jobs.begin("First", hear, wait)
	if jobs.begin("Second", hear, wait); jobs.Current().Title != "First" {
		t.Fatalf("%s is under way", jobs.Current().Title)
	}
	for jobs.Cancel(); jobs.Current() != nil; {
		(<-calls)()
	}
	if !slices.Equal(heard, []string{"/cart"}) || jobs.events.Notice() != "Stopped." {
		t.Errorf("heard %q, and the notice is %q", heard, jobs.events.Notice())
	}
}

func TestALateAnswerDoesNotReachWhatIsOpenedNext(t *testing.T) {
	background, calls := backgroundAlone()
	var answers []string
	ask := func(name string) {
		background.do(func() func() { return func() { answers = append(answers, name) } })
	}
	ask("closed")
	background.stop()
	background.restart()
	ask("open")
	(<-calls)()
	(<-calls)()
	if !slices.Equal(answers, []string{"open"}) {
		t.Errorf("got answers for %q", answers)
	}
}

func TestAPartHoldsOnlyPartsBeforeIt(t *testing.T) {
	whole := reflect.ValueOf(New(Env{Memory: &Memory{}})).Elem()
	order := map[reflect.Type]int{whole.Addr().Type(): whole.NumField()}
	for i := range whole.NumField() {
		order[whole.Field(i).Type()] = i
	}
	for i := range whole.NumField() {
		part := whole.Field(i).Elem()
		for j := range part.NumField() {
			held := part.Field(j)
			if at, isPart := order[held.Type()]; isPart && (at >= i || held.IsNil()) {
				t.Errorf("%s has a %s that comes after it, or is not wired", part.Type(), held.Type())
			}
		}
	}
}

// reviewOfEdits has links on two pages, the damage that they cause on one, and two faint edits.
func reviewOfEdits() (*Review, *View, *Decisions) {
	review := reviewAlone()
	change := func(id, edit string, category result.Category, faint bool) result.Change {
		return result.Change{ID: id, Category: category, Faint: faint, Edit: result.Edit{ID: edit, Title: edit}}
	}
	cut := change("cut1", "cut", result.Broken, false)
	cut.CausedBy = &result.Edit{ID: "links"}
	for key, changes := range [][]result.Change{
		{change("c1", "corner", result.Design, true), change("l1", "links", result.Design, true), change("l2", "links", result.Design, false), cut},
		{change("l1", "links", result.Design, true), change("s1", "shadow", result.Design, true), change("p1", "posts", result.Content, false)},
	} {
		pair := result.Pair{Key: string(rune('a' + key)), Name: "/" + string(rune('a'+key)), Changes: changes}
		review.put(pair, rulesFor(project.App{}, pair))
	}
	view := newView(review.events, review.doc, review)
	view.SelectPage("a")
	return review, view, &Decisions{events: review.events, history: newHistory(review.events), doc: review.doc, review: review, view: view, memory: &Memory{Reviewer: "QA"}}
}

func acceptedIn(review *Review) (places []string) {
	for _, pair := range review.pairs() {
		for _, c := range pair.Changes {
			if c.Approved {
				places = append(places, pair.Key+" "+c.ID)
			}
		}
	}
	return places
}

func TestADecisionCoversAnEditsPlacesButNotItsDamageOrAnException(t *testing.T) {
	for scope, want := range map[Scope][]string{ThisPage: {"a l1"}, WholeGroup: {"a l1", "b l1"}} {
		review, view, decisions := reviewOfEdits()
		review.setApprovals(review.approvals.Decide(store.Decision{ID: "l2", Keys: []string{"a"}, Verdict: store.Rejected}))
		rows := view.Changes()
		if len(rows) != 3 || rows[0].ID != "cut" || rows[1].ID != "links" || len(rows[1].Places) != 2 || review.Progress() != (Tally{Open: 5}) {
			t.Fatalf("the page lists %+v", rows)
		}
		if err := decisions.decide(decisions.placesOf(rows[1], scope), "links", store.Accepted, ""); err != nil || !slices.Equal(acceptedIn(review), want) {
			t.Errorf("accepted %q, want %q: %v", acceptedIn(review), want, err)
		}
		if got := review.Tally(view.Current()); got != (Tally{Open: 2, Rejected: 1}) {
			t.Errorf("the page is at %+v", got)
		}
	}
}

func TestAllFaintEditsAreAcceptedInOneStep(t *testing.T) {
	review, _, decisions := reviewOfEdits()
	if n := decisions.OpenFaint(); n != 2 {
		t.Errorf("%d edits are faint", n)
	}
	if err := decisions.AcceptFaint(); err != nil || !slices.Equal(acceptedIn(review), []string{"a c1", "b s1"}) {
		t.Errorf("accepted %q: %v", acceptedIn(review), err)
	}
	if err := decisions.history.Undo(); err != nil || acceptedIn(review) != nil {
		t.Errorf("undo left %q: %v", acceptedIn(review), err)
	}
}

func TestIgnoringContentJudgesAgainAndNeedsNoCapture(t *testing.T) {
	for _, c := range []struct {
		scope  Scope
		listed bool
		behind int
	}{{ThisPage, false, 1}, {ThisPage, true, 1}, {WholeGroup, false, 2}} {
		review, view, _ := reviewOfEdits()
		zones := &Zones{events: review.events, doc: review.doc, review: review, view: view}
		if c.listed {
			review.doc.Edit("List", func(app *project.App) { app.Pages = []project.Page{{Path: "/b"}} })
			review.captured, review.Pair("b").Item = review.doc.App(), review.doc.App().Items()[0]
		}
		if zones.CanIgnoreContent() {
			t.Error("it is offered for damage")
		}
		if view.goTo(place{"b", "posts"}); !zones.CanIgnoreContent() {
			t.Error("it is not offered for content")
		}
		if zones.IgnoreContent(c.scope); review.Behind() != c.behind || !review.behind["b"] || review.Outdated() {
			t.Errorf("%+v: behind are %v, outdated %t, with %+v", c, review.behind, review.Outdated(), review.doc.App())
		}
	}
}

package report

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pagepair/core/picture"
	"pagepair/core/result"
	"pagepair/core/store"
	"pagepair/core/verdict"
)

// pageSize is that of every picture of retestedRun.
var pageSize = [2]int{1280, 4000}

// retestedRun has a finding of each outcome and standing, and its pictures in dir.
func retestedRun(t *testing.T, dir string) *result.Run {
	t.Helper()
	var blank bytes.Buffer
	if err := picture.Encode(&blank, image.NewGray(image.Rect(0, 0, pageSize[0], pageSize[1]))); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "page.png"), blank.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	change := func(id string, category result.Category, title string, box result.Box) result.Change {
		return result.Change{ID: id + "1", Oracle: result.Pixels, Category: category, Edit: result.Edit{ID: id, Title: title}, Summary: title, Production: box, Staging: box}
	}
	page := func(name string, changes ...result.Change) result.Pair {
		pair := result.NewPair(result.Sites, "sites/chrome/1280x800"+name, name)
		for _, side := range pair.Sides() {
			side.Image, side.Size, side.HTTPStatus = "page.png", pageSize, 200
		}
		pair.Changes, pair.Oracles = changes, map[result.Oracle]result.Status{result.Raw: result.Different, result.Text: result.Same}
		return pair
	}
	links := change("links", result.Design, "Links are blue", result.Box{100, 100, 200, 120})
	cut := change("cut", result.Broken, "A button is cut off", result.Box{900, 3500, 1000, 3540})
	phone := change("phone", result.Textual, "Another greeting", result.Box{100, 300, 200, 320})
	wide := change("wide", result.Design, "A banner is taller", result.Box{0, 1000, 1280, 1100})
	corner := change("corner", result.Design, "Rounder corners", result.Box{100, 500, 200, 520})
	cut.CausedBy, corner.Faint = &links.Edit, true
	phone.Cause = &result.Cause{Selector: "h1.greeting", Properties: []result.Property{{Name: "text", Production: "שלום", Staging: "עולם"}}}
	r := &result.Run{Finished: true, Pairs: []result.Pair{
		page("/", links, phone, wide, corner, change("menu", result.Design, "New menu item", result.Box{600, 10, 700, 30})),
		page("/pricing", links, cut),
		page("/orders", change("boom", result.Broken, "/orders answers 500 Internal Server Error", result.Box{})),
		page("/old"),
	}}
	r.Pairs[2].Staging.HTTPStatus, r.Pairs[3].Kept = 500, time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)
	approvals := (*store.Approvals)(nil).Decide(
		store.Decision{ID: "cut1", Keys: []string{r.Pairs[1].Key}, Verdict: store.Rejected, By: "Kim", Note: "It must fit"},
		store.Decision{ID: "menu1", Keys: []string{r.Pairs[0].Key}, Verdict: store.Accepted, By: "Kim"},
		store.Decision{ID: "links1", Keys: []string{r.Pairs[1].Key}, Verdict: store.Accepted, By: "Lee"},
	)
	for i := range r.Pairs {
		approvals.Apply(&r.Pairs[i])
	}
	verdict.Conclude(r, approvals.Apply)
	home := r.Pairs[0].Changes
	home[1].New, home[2].StillBroken, r.Pairs[1].Changes[1].StillBroken = true, true, true
	home[2].RejectedBefore = &result.Ruling{By: "Kim", Note: "Too tall"}
	r.Fixed = []result.Fix{{ID: "lost1", Note: "Upload it", By: "Sam", Edit: result.Edit{ID: "lost", Title: "A picture is missing"}, Keys: []string{r.Pairs[1].Key}}}
	return r
}

func outputsOfARetest(t *testing.T) map[string]string {
	t.Helper()
	dir := t.TempDir()
	r := retestedRun(t, dir)
	var sheet strings.Builder
	if err := signOff(&sheet, dir, r); err != nil {
		t.Fatal(err)
	}
	outputs := map[string]string{"sign-off": sheet.String()}
	for _, name := range []string{HTMLFile, "summary.md", "junit.xml"} {
		outputs[name] = written(t, r, name)
	}
	return outputs
}

func TestEveryOutputShowsARetest(t *testing.T) {
	for name, text := range outputsOfARetest(t) {
		for _, want := range []string{
			"1 fixed, 2 still broken, 1 new. 1 page was not looked at again.", "a picture is missing", "upload it", "it must fit", "half fixed", "too tall", "2 mar 2026, 09:00 utc",
		} {
			if !strings.Contains(strings.ToLower(text), want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
		if strings.Contains(strings.ToLower(text), "approved") {
			t.Errorf("%s says approved", name)
		}
	}
}

func TestAPassThatWasNotLookedAtAgainIsSkippedInJUnit(t *testing.T) {
	var got junitSuites
	if err := xml.Unmarshal([]byte(outputsOfARetest(t)["junit.xml"]), &got); err != nil {
		t.Fatal(err)
	}
	if got.Skipped != 1 || got.Failures != 3 || got.Suite.Cases[3].Skipped == nil {
		t.Errorf("got %+v, and of the kept page %+v", got.junitCounts, got.Suite.Cases[3])
	}
}

func TestTheReportAndTheSignOffCountEachFindingOnce(t *testing.T) {
	outputs := outputsOfARetest(t)
	for _, name := range []string{HTMLFile, "sign-off"} {
		got := regexp.MustCompile(`\d+ (rejected|not reviewed|accepted)<`).FindAllString(outputs[name], -1)
		if want := []string{"1 rejected<", "5 not reviewed<", "1 accepted<"}; !slices.Equal(got, want) {
			t.Errorf("%s counts %q", name, got)
		}
	}
	sheet := outputs["sign-off"]
	for _, want := range []string{`Not reviewed <span class="soft">5<`, "<b>Accepted in 1 of 2 places</b> by <bdi>Lee</bdi>", `alt="The place on Staging answers 500 Internal Server Error"`} {
		if !strings.Contains(sheet, want) {
			t.Errorf("the sign-off lacks %s", want)
		}
	}
	if n := strings.Count(sheet, "<img"); n != 2*7 {
		t.Errorf("the sign-off has %d close-ups of 7 findings", n)
	}
}

func TestTheSummaryHidesNoRejectedFinding(t *testing.T) {
	pair := result.Pair{Key: "home", Name: "/"}
	for i := range 30 {
		pair.Changes = append(pair.Changes, result.Change{Category: result.Content, Edit: result.Edit{ID: fmt.Sprint(i), Title: fmt.Sprint("Edit ", i)}, Rejected: i == 29})
	}
	verdict.Settle(&pair)
	r := &result.Run{Finished: true, Pairs: []result.Pair{pair}}
	verdict.Conclude(r, verdict.Settle)
	if summary := string(markdown(r)); !strings.Contains(summary, "### Rejected\n\n- **`Edit 29`**") || !strings.Contains(summary, "and 25 more") {
		t.Error(summary)
	}
}

func TestEachNoteOfARejectedEditIsShownOnce(t *testing.T) {
	pair := result.Pair{Key: "home", Name: "/"}
	for i, note := range []string{"", "Too dark", "Too wide", "Too dark"} {
		pair.Changes = append(pair.Changes, result.Change{ID: fmt.Sprint(i), Category: result.Design, Edit: result.Edit{ID: "edit", Title: "Edit"}, Rejected: true, Note: note})
	}
	verdict.Settle(&pair)
	r := &result.Run{Finished: true, Pairs: []result.Pair{pair}}
	verdict.Conclude(r, verdict.Settle)
	if got, want := remarksOn(r.Findings()[0]), []remark{{"rejected", "Too dark"}, {"rejected", "Too wide"}}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, name := range []string{"summary.md", "junit.xml"} {
		if text := written(t, r, name); !strings.Contains(text, "Too dark") || !strings.Contains(text, "Too wide") {
			t.Errorf("%s lacks a note:\n%s", name, text)
		}
	}
}

func TestEachRightToLeftValueIsIsolated(t *testing.T) {
	for text, want := range map[string]string{
		"a: “one” → “two”":        "a: “one” → “two”",
		"h1: “שלום” → “עולם 2”":   "h1: “\u2068שלום\u2069” → “\u2068עולם 2\u2069”",
		"alt سعر → دينار":         "\u2066alt سعر \u2069→\u2066 دينار\u2069",
		"“א → ב\u202e” → “plain”": "“\u2068א → ב \u2069” → “plain”",
	} {
		if got := isolated(text); got != want {
			t.Errorf("got %+q, want %+q", got, want)
		}
	}
}

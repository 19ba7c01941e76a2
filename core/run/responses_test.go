package run_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pagepair/core/browser"
	"pagepair/core/markup"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/core/source"
	"pagepair/core/store"
	"pagepair/core/verdict"
	"pagepair/core/zone"
)

// savedResponses writes two folders. Each file's two texts are production's and
// staging's, and "absent" leaves one out.
func savedResponses(t testing.TB, files map[string][2]string) run.Options {
	t.Helper()
	dir := t.TempDir()
	for name, texts := range files {
		for i, side := range []string{"a", "b"} {
			path := filepath.Join(dir, side, name)
			err := os.MkdirAll(filepath.Dir(path), 0o700)
			if err == nil && texts[i] != "absent" {
				err = os.WriteFile(path, []byte(texts[i]), 0o600)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	return run.Options{Dir: dir, Out: filepath.Join(dir, "out"), App: project.App{Files: project.Files{Production: "a", Staging: "b"}}}
}

func mustRun(t testing.TB, o run.Options) *result.Run {
	t.Helper()
	r, err := run.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func rejudge(t *testing.T, dir string, pair result.Pair, app project.App) result.Pair {
	return store.Rejudge(t.Context(), dir, pair, verdict.RulesFor(app, &pair))
}

// lit names the oracles that see a difference.
func lit(pair result.Pair) string {
	var names []string
	for oracle, status := range pair.Oracles {
		if status == result.Different {
			names = append(names, string(oracle))
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func verdicts(r *result.Run) (lines []string) {
	for _, pair := range r.Pairs {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s %s", pair.Name, pair.Status, lit(pair))))
	}
	return lines
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestFoldersOfResponses(t *testing.T) {
	o := savedResponses(t, map[string][2]string{
		"case 10/1.html": {"<p>a", "absent"},
		"case 2/10.html": {"<p>a", "\ufeff<p>a"},
		"case 2/9.HTM":   {"<p><b>a</table><td", "<p><b>b</table><td"},
		"case 2/x.bin":   {"\x00\x01", "\x00\x02"},
		"empty.html":     {"", ""},
		"emptied.html":   {"<p>a", ""},
		"large.html":     {"<p>a", strings.Repeat("a", markup.MaxBytes+1)},
		"new":            {"absent", "<html>"},
	})
	for _, out := range []string{o.Out, ""} {
		o.Out = out
		r := mustRun(t, o)
		expect(t, verdicts(r), "emptied.html different raw tag tag++ text", "empty.html same", "large.html error", "new different path",
			"case 2/9.HTM different raw text", "case 2/10.html same", "case 2/x.bin different raw text", "case 10/1.html different path")
		if r.Pairs[4].Case != "case 2" || !strings.Contains(r.Pairs[2].Error, "limit of 32 MB") {
			t.Errorf("case %q, error %q", r.Pairs[4].Case, r.Pairs[2].Error)
		}
		for _, pair := range r.Pairs {
			if again := rejudge(t, out, pair, o.App); !cmp.Equal(again, pair) {
				t.Errorf("judged again from %q:\n%s", out, cmp.Diff(pair, again))
			}
		}
	}
}

func TestTheProjectSaysWhichOraclesDecide(t *testing.T) {
	o := savedResponses(t, map[string][2]string{"a.html": {`<p style="top:0">On 1 May <i class=ad>x</i>`, `<p style="top:1">On 2 May <i class=ad>y</i>`}})
	pair := mustRun(t, o).Pairs[0]
	quiet := project.App{IgnoreText: []string{`\d+ May`}, Exclude: []zone.Zone{{Selector: ".ad"}}}
	strict := quiet
	strict.Attributes = []string{"style"}
	for want, app := range map[string]project.App{
		"same raw":            quiet,
		"different raw tag++": strict,
		"same raw text":       {Oracles: []result.Oracle{result.Tag}},
		"different raw text":  {Oracles: []result.Oracle{result.Raw}},
	} {
		again := rejudge(t, o.Out, pair, app)
		if got := fmt.Sprint(again.Status, " ", lit(again)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnApprovalExcusesOnlyItsChange(t *testing.T) {
	o := savedResponses(t, map[string][2]string{"a.html": {"<p id=a>1</p>", "<p id=a>2</p>"}, "b.html": {"<p id=a>1</p>", "<p id=a>3</p>"}})
	first := mustRun(t, o).Pairs
	o.Approvals = o.Approvals.Decide(store.Decision{ID: first[0].Changes[0].ID, Keys: []string{first[0].Key, first[1].Key}, Verdict: store.Accepted})
	expect(t, verdicts(mustRun(t, o)), "a.html approved raw text", "b.html different raw text")
}

func TestOwnOraclesNeedConsent(t *testing.T) {
	if _, err := exec.LookPath("tee"); err != nil {
		t.Skip(err)
	}
	o := savedResponses(t, map[string][2]string{"a.html": {`<img alt="a">`, `<img alt="b">`}, "b.html": {`<img alt="a"><!-- 1 -->`, `<img alt="a">`}})
	o.App.CustomOracles = []browser.Pair{{Name: "alt", Value: `grep -o 'alt="[^"]*"'`}, {Name: "trace", Value: "tee ran"}}
	_, err := run.Run(t.Context(), o)
	if _, refused := errors.AsType[*source.CommandsError](err); !refused {
		t.Errorf("with no consent: %v", err)
	}
	o.App.Oracles = []result.Oracle{result.Text}
	if r := mustRun(t, o); r.Pairs[0].Oracles["alt"] != result.Skipped || len(r.Warnings) != 2 {
		t.Errorf("where they only inform: %v, %q", r.Pairs[0].Oracles, r.Warnings)
	}
	if _, err := os.Stat(filepath.Join(o.Dir, "ran")); err == nil {
		t.Fatal("a command ran with no consent")
	}

	o.AllowCommands, o.App.Oracles = true, []result.Oracle{"alt"}
	r := mustRun(t, o)
	expect(t, verdicts(r), "a.html different alt raw trace", "b.html same raw trace")
	added := o.App
	added.CustomOracles, added.Oracles = []browser.Pair{{Name: "later", Value: "cat"}}, nil
	unjudged := rejudge(t, o.Out, r.Pairs[0], added)
	if back := rejudge(t, o.Out, unjudged, o.App); unjudged.Status != result.Error || !cmp.Equal(back, r.Pairs[0]) {
		t.Errorf("with an oracle that never ran it is %s, and then:\n%s", unjudged.Status, cmp.Diff(r.Pairs[0], back))
	}

	o.App.CustomOracles[0].Value = "false"
	if r := mustRun(t, o); r.Status != result.Error || !strings.Contains(r.Pairs[0].Error, "the alt oracle") {
		t.Errorf("a failing command gives %s: %s", r.Status, r.Pairs[0].Error)
	}
}

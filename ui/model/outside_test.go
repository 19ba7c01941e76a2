package model_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/store"
	"pagepair/ui/model"
)

func (w window) read(path string) string {
	w.t.Helper()
	text, err := os.ReadFile(path)
	w.did(err)
	return string(text)
}

func (w window) addToFile(line string) {
	w.t.Helper()
	w.did(os.WriteFile(w.Path(), []byte(w.read(w.Path())+line+"\n"), 0o600))
}

// beside opens the same project in a second window.
func (w window) beside() window {
	other := newWindow(w.t, w.t.TempDir())
	other.did(other.Open(w.Path()))
	return other
}

func (w window) decideOn(page string, change int, verdict store.Verdict) {
	w.t.Helper()
	w.SelectPage("files/" + page)
	w.did(nil)
	w.SelectChange(w.Changes()[change].ID, 0)
	w.did(w.Decide(verdict, "", model.WholeGroup))
}

func (w window) wantProgress(want model.Tally) {
	w.t.Helper()
	if w.did(w.Refresh()); w.Progress() != want {
		w.t.Errorf("the review is at %+v, want %+v", w.Progress(), want)
	}
}

func TestNoStepOfTheWindowLosesAnothersDecision(t *testing.T) {
	w, dir := release(t)
	other := w.beside()
	w.decideOn("a.png", 0, store.Accepted)
	other.decideOn("a.png", 0, store.Rejected) // it has not seen the acceptance
	other.wantProgress(model.Tally{Open: 1, Accepted: 1})
	other.decideOn("a.png", 0, store.Rejected)
	if w.did(w.Undo()); !strings.Contains(w.Notice(), "Someone else") {
		t.Errorf("the notice is %q", w.Notice())
	}
	w.did(w.Redo())
	w.wantProgress(model.Tally{Open: 1, Rejected: 1})

	for _, name := range []string{"a.png", "b.png"} {
		write(t, filepath.Join(dir, "next", name), 1)
	}
	w.did(w.Capture())
	w.did(w.Prune())
	other.decideOn("c.png", 1, store.Accepted)
	w.did(w.Undo())
	w.did(w.Redo())
	w.wantProgress(model.Tally{Accepted: 1, Rejected: 1})
}

func TestTheWindowTakesInAnEditOfItsProject(t *testing.T) {
	w, _ := release(t)
	w.DrawZone(header)
	w.addToFile("  seed: 7")
	if w.did(w.Refresh()); w.App().Seed != 7 || len(w.App().Exclude) != 1 || !w.Dirty() || !strings.Contains(w.Notice(), "shop.yml was edited") {
		t.Fatalf("got %+v and %q", w.App(), w.Notice())
	}
	w.did(w.Undo())
	w.addToFile("  hide: [.ad]")
	w.did(w.Save(w.Path()))
	if text := w.read(w.Path()); !strings.Contains(text, "seed: 7") || !strings.Contains(text, ".ad") || !strings.Contains(text, "lt:") {
		t.Errorf("saved:\n%s", text)
	}

	w.Edit("Relax", func(app *project.App) { app.Tolerance = "relaxed" })
	w.addToFile("  tolerance: exact")
	for _, err := range []error{w.Refresh(), w.Save(w.Path())} {
		if conflict, ok := errors.AsType[*project.Conflict](err); !ok || conflict.Keys[0] != "tolerance" {
			t.Fatalf("got %v", err)
		}
	}
	w.did(w.Refresh()) // it has been said
	w.did(w.Resolve(project.PreferDocument))
	if w.did(w.Save(w.Path())); !strings.Contains(w.read(w.Path()), "tolerance: relaxed") {
		t.Error("the tester's choice was not saved")
	}
}

func TestAnOldRunIsNeverWrittenOverANewerOne(t *testing.T) {
	for name, renew := range map[string]func(window){
		"capture":   func(other window) { other.did(other.Capture()) },
		"recapture": func(other window) { other.Recapture(); other.did(nil) },
	} {
		t.Run(name, func(t *testing.T) {
			w, dir := release(t)
			w.decideOn("c.png", 1, store.Accepted)
			write(t, filepath.Join(dir, "next", "a.png"), 1)
			other := w.beside()
			other.SelectPage("files/a.png")
			renew(other)
			newer := w.read(store.ResultPath(w.Dir()))

			w.did(w.Save(w.Path()))
			_, errReport := w.Report()
			if errPrune := w.Prune(); !errors.Is(errReport, store.ErrReplaced) || !errors.Is(errPrune, store.ErrReplaced) {
				t.Errorf("report: %v; prune: %v", errReport, errPrune)
			}
			if w.read(store.ResultPath(w.Dir())) != newer {
				t.Error("the newer run was overwritten")
			}
			if replaced, ours := w.Replaced(); !replaced || !ours {
				t.Fatalf("replaced %t, ours %t", replaced, ours)
			}
			if w.did(w.ShowLastRun()); w.Pair("files/a.png").Status != result.Same {
				t.Error("the window still has the old run")
			}
		})
	}
}

func TestAProjectIsNotSavedOverAnInput(t *testing.T) {
	w, dir := release(t)
	for _, name := range []string{"pagepair-out/result-settings.yml", "live/a.png"} {
		if err := w.Save(filepath.Join(dir, name)); err == nil {
			t.Errorf("%s was replaced", name)
		}
	}
	if err := w.Inputs().Write(w.Path(), nil); err == nil {
		t.Error("an export replaced the project")
	}
	config := filepath.Join(dir, "wraith.yaml")
	w.did(os.WriteFile(config, []byte("domains: {live: 'https://a.example', next: 'https://b.example'}\npaths: {home: /}\n"), 0o600))
	_, err := w.BeginImport(config)
	if w.did(err); w.Save(config) == nil {
		t.Error("the imported config was replaced")
	}
}

func TestPairsThatWereBehindAreJudgedAgainWithAnyBudget(t *testing.T) {
	w, _ := release(t)
	w.Edit("Sample", func(app *project.App) { app.Budget = 1 })
	if err := w.Save(w.Path()); err != nil || w.Behind() == 0 {
		t.Fatalf("saved with %d pairs behind: %v", w.Behind(), err)
	}
	for _, pair := range w.beside().Run().Pairs {
		if !pair.Sampled {
			t.Errorf("%s keeps its verdict from before the budget", pair.Name)
		}
	}
}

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
	w.did(os.WriteFile(w.Document.Path(), []byte(w.read(w.Document.Path())+line+"\n"), 0o600))
}

// beside opens the same project in a second window.
func (w window) beside() window {
	other := newWindow(w.t, w.t.TempDir())
	other.did(other.Open(w.Document.Path()))
	return other
}

func (w window) decideOn(page string, change int, verdict store.Verdict) {
	w.t.Helper()
	w.View.SelectPage("files/" + page)
	w.did(nil)
	w.View.SelectChange(w.View.Changes()[change].ID, 0)
	w.did(w.Decisions.Decide(verdict, "", model.WholeGroup))
}

func (w window) wantProgress(want model.Tally) {
	w.t.Helper()
	if w.did(w.Storage.Refresh()); w.Review.Progress() != want {
		w.t.Errorf("the review is at %+v, want %+v", w.Review.Progress(), want)
	}
}

func TestNoStepOfTheWindowLosesAnothersDecision(t *testing.T) {
	w, dir := release(t)
	other := w.beside()
	w.decideOn("a.png", 0, store.Accepted)
	other.decideOn("a.png", 0, store.Rejected) // it has not seen the acceptance
	other.wantProgress(model.Tally{Open: 1, Accepted: 1})
	other.decideOn("a.png", 0, store.Rejected)
	if w.did(w.History.Undo()); !strings.Contains(w.Events.Notice(), "Someone else") {
		t.Errorf("the notice is %q", w.Events.Notice())
	}
	w.did(w.History.Redo())
	w.wantProgress(model.Tally{Open: 1, Rejected: 1})

	for _, name := range []string{"a.png", "b.png"} {
		write(t, filepath.Join(dir, "next", name), 1)
	}
	w.did(w.Runner.Capture())
	w.did(w.Decisions.Prune())
	other.decideOn("c.png", 1, store.Accepted)
	w.did(w.History.Undo())
	w.did(w.History.Redo())
	w.wantProgress(model.Tally{Accepted: 1, Rejected: 1})
}

func TestTheWindowTakesInAnEditOfItsProject(t *testing.T) {
	w, _ := release(t)
	w.Zones.Draw(header)
	w.addToFile("  seed: 7")
	if w.did(w.Storage.Refresh()); w.Document.App().Seed != 7 || len(w.Document.App().Exclude) != 1 || !w.Storage.Dirty() || !strings.Contains(w.Events.Notice(), "shop.yml was edited") {
		t.Fatalf("got %+v and %q", w.Document.App(), w.Events.Notice())
	}
	w.did(w.History.Undo())
	w.addToFile("  hide: [.ad]")
	w.did(w.Storage.Save(w.Document.Path()))
	if text := w.read(w.Document.Path()); !strings.Contains(text, "seed: 7") || !strings.Contains(text, ".ad") || !strings.Contains(text, "lt:") {
		t.Errorf("saved:\n%s", text)
	}

	w.Document.Edit("Relax", func(app *project.App) { app.Tolerance = "relaxed" })
	w.addToFile("  tolerance: exact")
	for _, err := range []error{w.Storage.Refresh(), w.Storage.Save(w.Document.Path())} {
		if conflict, ok := errors.AsType[*project.Conflict](err); !ok || conflict.Keys[0] != "tolerance" {
			t.Fatalf("got %v", err)
		}
	}
	w.did(w.Storage.Refresh()) // it has been said
	w.did(w.Storage.Resolve(project.PreferDocument))
	if w.did(w.Storage.Save(w.Document.Path())); !strings.Contains(w.read(w.Document.Path()), "tolerance: relaxed") {
		t.Error("the tester's choice was not saved")
	}
}

func TestAnOldRunIsNeverWrittenOverANewerOne(t *testing.T) {
	for name, renew := range map[string]func(window){
		"capture":   func(other window) { other.did(other.Runner.Capture()) },
		"recapture": func(other window) { other.Runner.Recapture(); other.did(nil) },
	} {
		t.Run(name, func(t *testing.T) {
			w, dir := release(t)
			w.decideOn("c.png", 1, store.Accepted)
			write(t, filepath.Join(dir, "next", "a.png"), 1)
			other := w.beside()
			other.View.SelectPage("files/a.png")
			renew(other)
			newer := w.read(store.ResultPath(w.Review.Dir()))

			w.did(w.Storage.Save(w.Document.Path()))
			_, errReport := w.Storage.Report()
			if errPrune := w.Decisions.Prune(); !errors.Is(errReport, store.ErrReplaced) || !errors.Is(errPrune, store.ErrReplaced) {
				t.Errorf("report: %v; prune: %v", errReport, errPrune)
			}
			if w.read(store.ResultPath(w.Review.Dir())) != newer {
				t.Error("the newer run was overwritten")
			}
			if replaced, ours := w.Storage.Replaced(); !replaced || !ours {
				t.Fatalf("replaced %t, ours %t", replaced, ours)
			}
			if w.did(w.Storage.ShowLastRun()); w.Review.Pair("files/a.png").Status != result.Same {
				t.Error("the window still has the old run")
			}
		})
	}
}

func TestAProjectIsNotSavedOverAnInput(t *testing.T) {
	w, dir := release(t)
	for _, name := range []string{"pagepair-out/result-settings.yml", "live/a.png"} {
		if err := w.Storage.Save(filepath.Join(dir, name)); err == nil {
			t.Errorf("%s was replaced", name)
		}
	}
	if err := w.Storage.Inputs().Write(w.Document.Path(), nil); err == nil {
		t.Error("an export replaced the project")
	}
	config := filepath.Join(dir, "wraith.yaml")
	w.did(os.WriteFile(config, []byte("domains: {live: 'https://a.example', next: 'https://b.example'}\npaths: {home: /}\n"), 0o600))
	_, err := w.BeginImport(config)
	if w.did(err); w.Storage.Save(config) == nil {
		t.Error("the imported config was replaced")
	}
}

func TestPairsThatWereBehindAreJudgedAgainWithAnyBudget(t *testing.T) {
	w, _ := release(t)
	w.Document.Edit("Sample", func(app *project.App) { app.Budget = 1 })
	if err := w.Storage.Save(w.Document.Path()); err != nil || w.Review.Behind() == 0 {
		t.Fatalf("saved with %d pairs behind: %v", w.Review.Behind(), err)
	}
	for _, pair := range w.beside().Review.Run().Pairs {
		if !pair.Sampled {
			t.Errorf("%s keeps its verdict from before the budget", pair.Name)
		}
	}
}

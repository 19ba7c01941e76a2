package ui

import (
	"fmt"
	"strings"

	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/source/pages"
	"pagepair/core/zone"
	"pagepair/ui/ask"
	"pagepair/ui/control"
)

func (t *tasks) capture() {
	t.withConsent(func() {
		t.ask.Fail("The capture cannot start", t.model.Runner.Capture())
		t.model.View.AwaitRun()
	})
}

func (t *tasks) retest() {
	m := t.model
	start := func() error {
		t.withConsent(func() {
			t.ask.Fail("The retest cannot start", m.Runner.Retest())
			m.View.AwaitRun()
		})
		return nil
	}
	if !m.HasDemoBuild() {
		_ = start() // it reports by itself
		return
	}
	t.ask.Confirm("The demo has a new build", "Its developers say that they have mended the faults. Put the build on staging, and see what they did.",
		ask.Answer{Label: "Retest the old one", Do: start}, ask.Answer{Label: "Deploy and retest", Do: func() error { m.DeployDemoBuild(); return start() }})
}

// baseline stores one page's reference capture anew, or all if pair is nil.
func (t *tasks) baseline(pair *result.Pair) {
	m := t.model
	if m.Document.Path() == "" {
		t.ask.Confirm("Save the project first", "The baseline is a folder beside the project file.", ask.Answer{Label: "Save…", Do: func() error {
			t.saveAs(func() { t.baseline(pair) })
			return nil
		}})
		return
	}
	var only []string
	text := "Every page is captured now and stored as the reference. Later captures are compared with it."
	if pair != nil {
		only, text = []string{zone.Literal(pair.Name)}, pair.Name+" is captured now and replaces its stored reference."
	}
	if m.Document.App().Baseline == "" {
		text += "\n\nThe project then compares one site with the folder pagepair-baseline, instead of production with staging."
	}
	t.ask.Confirm("Store the baseline?", text, ask.Answer{Label: "Store", Do: func() error {
		if m.Document.App().Baseline == "" {
			m.Document.Edit("Compare with a baseline", func(app *project.App) { app.Baseline = "pagepair-baseline" })
		}
		t.withSecrets(func() {
			m.Runner.UpdateBaseline(only, func(u *pages.BaselineUpdate) { t.baselineStored(u, pair != nil) })
		})
		return nil
	}})
}

func (t *tasks) baselineStored(u *pages.BaselineUpdate, onePage bool) {
	lines := append([]string{fmt.Sprintf("Stored %s in %s.", report.Plural(len(u.Stored), "page"), u.Dir)}, u.Warnings...)
	for _, f := range u.Failed {
		lines = append(lines, "Not stored: "+f.Name+": "+f.Error)
	}
	if onePage && len(lines) == 1 {
		t.model.Runner.Recapture()
		return
	}
	t.ask.Show(&ask.Dialog{Title: "The baseline is stored", Body: control.Paragraph(strings.Join(lines, "\n")), Dismiss: "Close", Answers: []ask.Answer{
		{Label: "Compare with it now", Do: func() error { t.capture(); return nil }},
	}})
}

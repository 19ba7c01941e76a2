package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"pagepair/core/probe"
	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/model"
)

// details is the tab with the facts about the pair.
type details struct {
	kit
	doc   *model.Document
	view  *model.View
	texts *model.Texts
	study *model.Study

	facts  *fyne.Container
	probes *control.Check
	source fyne.CanvasObject
}

func newDetails(k kit, doc *model.Document, view *model.View, texts *model.Texts, study *model.Study) *details {
	return &details{
		kit: k, doc: doc, view: view, texts: texts, study: study,
		facts: control.Column(12), probes: control.NewCheck(k.do.probes.label, func(bool) { k.do.probes.run() }),
		source: control.Row(0, k.button(k.do.source.oracle, "Compare the source", nil).With(control.Filled)),
	}
}

func (d *details) build() fyne.CanvasObject {
	return container.NewVScroll(control.Inset(10, 12, control.Column(6, d.facts, d.probes, d.source, control.Row(0, d.button(d.do.study, "Study the selectors", nil).With(control.Filled)))))
}

func (d *details) update() {
	pair := d.view.Current()
	d.probes.Set(d.do.probes.isOn())
	control.Show(d.probes, pair != nil && pair.Kind != result.Response)
	control.Show(d.source, len(d.texts.Oracles()) > 0 && !d.texts.ShowsSource())
	var rows []fyne.CanvasObject
	section := func(title string, lines ...string) {
		if text := strings.TrimSpace(strings.Join(lines, "\n")); text != "" {
			rows = append(rows, control.Labelled(title, control.Paragraph(ask.Sentence(text))))
		}
	}
	if measured, shown := d.study.Measured(); measured != nil {
		rows = append(rows, studyChart(d.tips, d.study, measured, shown))
	}
	if pair != nil {
		section("Page", pair.Title, pair.Name)
		section("Why it was not compared", pair.Error)
		for _, warning := range pair.Warnings {
			section("Warning", warning)
		}
		section(pair.Production.Label, sideFacts(pair.Production)...)
		section(pair.Staging.Label, sideFacts(pair.Staging)...)
		if pair.DifferingPixels > 0 {
			section("At equal coordinates", fmt.Sprintf("%s, a failure rate of %s%%.", report.Plural(pair.DifferingPixels, "differing pixel"), report.Rounded(100*pair.FailureRate, 4)))
		}
		section("Oracles", opinions(pair))
		selector := probe.Algorithm(d.doc.App().WithDefaults().Algorithm)
		if pair.Kind != result.Response && pair.Kind != result.Browsers {
			section("Pixel selector: "+selector.Label(), selector.About(), firstFailure(pair.FirstFailure))
		}
	}
	control.Replace(d.facts, rows...)
}

func sideFacts(side result.Side) []string {
	var facts []string
	if side.HTTPStatus != 0 {
		facts = append(facts, fmt.Sprint("HTTP ", side.HTTPStatus))
	}
	if side.Image != "" {
		facts = append(facts, fmt.Sprintf("%d × %d px", side.Size[0], side.Size[1]))
	}
	if side.Image == "" && side.ContentType != "" {
		facts = append(facts, side.ContentType)
	}
	if side.Redirect != "" {
		facts = append(facts, "leads to "+side.Redirect)
	}
	if side.Browser != "" {
		facts = append(facts, side.Browser)
	}
	return []string{side.URL, strings.Join(facts, " · ")}
}

func firstFailure(f *result.FirstFailure) string {
	if f == nil {
		return ""
	}
	return fmt.Sprintf("It met the first difference at (%d, %d) after %s (the F-measure) and %.3f ms, with seed %d.", f.X, f.Y, report.Plural(f.FMeasure, "probe"), f.MS, f.Seed)
}

package ui

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"pagepair/core/probe"
	"pagepair/core/report"
	"pagepair/ui/control"
	"pagepair/ui/model"
)

// studyChart has a bar for each selector's mean F-measure. A click shows its probes on the panes.
func studyChart(tips *control.Tips, study *model.Study, m *probe.Measured, shown int) fyne.CanvasObject {
	// The sequential selectors need a thousand times more, and run off the scale.
	longest := 0.0
	for _, s := range m.Selectors {
		if s.Trials > 1 {
			longest = max(longest, 1.1*(s.MeanF+s.MarginF))
		}
	}
	rows := control.Column(0, control.Line("Probes until the first difference").Bold())
	for i, s := range m.Selectors {
		figure := fmt.Sprintf("%.0f", s.MeanF)
		if s.Trials > 1 {
			figure = fmt.Sprintf("%.1f ± %.1f", s.MeanF, s.MarginF)
		}
		const steps = 1000
		colour := theme.ColorNamePrimary
		if s.MeanF > longest {
			colour = control.Muted
		}
		bar := control.NewMeter(colour)
		bar.Set(int(math.Min(s.MeanF/longest, 1)*steps), steps)
		button := tips.Button("", nil, "Shows this selector's probes on the page.", func() { study.ShowProbes(i) })
		button.On = i == shown
		words := control.Between(control.Label(s.Name.Label()), control.Inset(2, 4, control.Line(report.Rounded(s.MeanMS, 2)+" ms").Faint()), control.Label(figure))
		rows.Add(container.NewStack(button, control.Inset(3, 6, control.Column(2, words, bar))))
	}
	rows.Add(control.Inset(4, 0, control.Paragraph(fmt.Sprintf("Means of %d trials with their 95%% intervals; shorter is better, and grey runs off the scale. Click a selector to see its probes.", probe.DefaultTrials)).Faint()))
	return rows
}

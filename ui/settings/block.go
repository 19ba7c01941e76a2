package settings

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/ui/control"
)

// blockPage has a tick for each third-party host of the last run. The rest of block is typed.
func blockPage(f *form, hosts []string) []fyne.CanvasObject {
	others := slices.DeleteFunc(slices.Clone(f.start.Block), func(item string) bool { return slices.Contains(hosts, item) })
	typed := control.NewLines("ads.example\ncdn.example/tracking/**", 3).With(strings.Join(others, "\n"))
	x, ticks := &field{key: "block"}, control.Column(2)
	var boxes []*control.Check
	for _, host := range hosts {
		label := host
		if browser.ParseBlocks(others).Cover("https://" + host) {
			label += " (blocked by a line above)"
		}
		box := control.NewCheck(label, func(bool) { x.edited = true; f.check(x) })
		box.Checked, boxes = slices.Contains(f.start.Block, host), append(boxes, box)
		ticks.Add(box)
	}
	x.store = func(app *project.App) error {
		app.Block = lines(typed.Text)
		for i, box := range boxes {
			if box.Checked && !slices.Contains(app.Block, hosts[i]) {
				app.Block = append(app.Block, hosts[i])
			}
		}
		keepOrder(app.Block, f.start.Block, func(a, b string) bool { return a == b })
		return nil
	}
	help := "Tick those that the pages look right without, such as statistics, adverts and chat. They are then never loaded, on either side."
	if len(hosts) == 0 {
		help = "After a capture, the other hosts that the pages ask for are listed here, to tick."
	}
	return []fyne.CanvasObject{
		f.add(x, "Hosts and addresses that are never loaded", "One on each line. A host covers those under it, and * stands for any text.", f.watch(x, typed)),
		control.Column(3, control.Line("Third parties in the last run").Bold(), control.Paragraph(help).Faint(), ticks),
	}
}

package settings

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"pagepair/core/layout"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/ui/control"
)

var localBrowsers = []control.Option[string]{
	{Value: "chrome", Label: "Chrome or Chromium"}, {Value: "edge", Label: "Edge"}, {Value: "firefox", Label: "Firefox"}, {Value: "webkit", Label: "WebKit"}, {Value: "safari", Label: "Safari"},
}

func isLocal(b project.Browser) bool { return b.WebDriver == "" }

func browsersPage(f *form) []fyne.CanvasObject {
	chosen := f.start.WithDefaults().Browsers
	options := slices.Clone(localBrowsers)
	for _, b := range chosen {
		if !slices.ContainsFunc(options, func(o control.Option[string]) bool { return o.Value == b.Name }) {
			options = append(options, control.Option[string]{Value: b.Name, Label: result.BrowserLabel(b.Name)})
		}
	}
	return []fyne.CanvasObject{tickBrowsers(f, chosen, options), remoteBrowsers(f, chosen), crossBrowser(f, options)}
}

func tickBrowsers(f *form, chosen []project.Browser, options []control.Option[string]) fyne.CanvasObject {
	x, boxes := &field{key: "browser"}, control.Row(10)
	ticks := map[string]*control.Check{}
	for i, o := range options {
		ticked := slices.Contains(chosen, project.Browser{Name: o.Value})
		if ticked || i < len(localBrowsers) {
			ticks[o.Value] = control.NewCheck(o.Label, func(bool) { x.edited = true })
			ticks[o.Value].Checked = ticked
			boxes.Add(ticks[o.Value])
		}
	}
	x.store = func(app *project.App) error {
		// Those that stay keep their order, since the first one signs in and explores.
		app.Browsers = slices.DeleteFunc(slices.Clone(chosen), func(b project.Browser) bool { return isLocal(b) && !ticks[b.Name].Checked })
		for _, o := range options {
			if b := (project.Browser{Name: o.Value}); ticks[o.Value] != nil && ticks[o.Value].Checked && !slices.Contains(app.Browsers, b) {
				app.Browsers = append(app.Browsers, b)
			}
		}
		return nil
	}
	return f.add(x, "Browsers on this computer", "Each page is captured in each browser. Nothing is downloaded: they must be installed.", boxes)
}

func remoteBrowsers(f *form, chosen []project.Browser) fyne.CanvasObject {
	view := rows(f, "browser", "Browsers on a Selenium Grid or another WebDriver server", "Write a password or key as ${NAME}.", "Add a browser",
		slices.DeleteFunc(slices.Clone(chosen), isLocal), func(x *field, b project.Browser) row[project.Browser] {
			name, address := f.watch(x, control.NewEntry("Name, such as firefox").With(b.Name)), f.watch(x, control.NewEntry("Address, such as http://grid.example:4444").With(b.WebDriver))
			capabilities := f.watch(x, control.NewEntry(`Capabilities, if any, such as {"platformName": "linux"}`).With(b.Capabilities))
			return row[project.Browser]{control.Column(4, control.Between(control.AtLeast(170, 0, name), address, nil), capabilities), func() (project.Browser, bool, error) {
				b := project.Browser{Name: strings.ToLower(strings.TrimSpace(name.Text)), WebDriver: strings.TrimSpace(address.Text), Capabilities: strings.TrimSpace(capabilities.Text)}
				if b != (project.Browser{}) && isLocal(b) {
					return b, false, fmt.Errorf("%s needs its server's address", cmp.Or(b.Name, "a browser on a grid"))
				}
				return b, isLocal(b), nil
			}}
		}, func(app *project.App, remote []project.Browser) {
			if app.Browsers == nil {
				app.Browsers = slices.Clone(chosen)
			}
			app.Browsers = append(slices.DeleteFunc(app.Browsers, func(b project.Browser) bool { return !isLocal(b) }), remote...)
			keepOrder(app.Browsers, chosen, func(a, b project.Browser) bool { return a.Name == b.Name })
		})
	// An empty list would stand for the default browser, which the tester has just taken out.
	return control.Column(0, view, f.add(&field{key: "browser", edited: true, store: func(app *project.App) error {
		if app.Browsers != nil && len(app.Browsers) == 0 {
			return errors.New("tick a browser, or add one on a grid")
		}
		return nil
	}}, "", "", control.Column(0)))
}

func crossBrowser(f *form, browsers []control.Option[string]) fyne.CanvasObject {
	x, options := &field{key: "cross_browser"}, []control.Option[string]{{Label: "No"}}
	for _, o := range browsers {
		options = append(options, control.Option[string]{Value: o.Value, Label: "Yes, each with " + result.BrowserLabel(o.Value)})
	}
	reference := control.NewChoice(f.host.Tips, "", options, func(string) { x.edited = true; f.check(x) })
	reference.Set(f.start.CrossBrowser.Reference)
	slack := f.watch(x, control.NewEntry(fmt.Sprint(layout.DefaultSlack)).With(spell(f.start.CrossBrowser.Slack)))
	x.store = func(app *project.App) (err error) {
		if app.CrossBrowser = (project.CrossBrowser{Reference: reference.Value}); reference.Value != "" {
			app.CrossBrowser.Slack, err = whole(slack.Text)
		}
		return err
	}
	return f.add(x, "Compare the browsers with each other", "Finds what is missing, moved, resized or cut off in one browser on staging. Fonts and line breaks may differ.",
		control.Row(10, control.AtLeast(210, 0, reference.Button), control.Label("Sizes and places may be off by"), control.AtLeast(50, 0, slack), control.Label("px")))
}

// withLayout puts the layout oracle in the place of pixels, or pixels back in its place.
func withLayout(oracles []result.Oracle, layout bool) []result.Oracle {
	usual := []result.Oracle{result.Pixels, result.Path}
	if len(oracles) == 0 {
		oracles = usual
	}
	switch {
	case layout == slices.Contains(oracles, result.Layout):
	case layout:
		oracles = append([]result.Oracle{result.Layout}, slices.DeleteFunc(slices.Clone(oracles), func(o result.Oracle) bool { return o == result.Pixels })...)
	default:
		oracles = append([]result.Oracle{result.Pixels}, slices.DeleteFunc(slices.Clone(oracles), func(o result.Oracle) bool { return o == result.Pixels || o == result.Layout })...)
	}
	if slices.Equal(oracles, usual) {
		return nil
	}
	return oracles
}

// layoutFields choose the layout oracle for the whole project.
func layoutFields(f *form) fyne.CanvasObject {
	if f.start.Files.Production != "" { // pictures have no elements
		return control.Column(0)
	}
	return control.Column(14,
		f.tick("oracles", "Compare the layout, not the pixels", "For a staging site with other data: texts, pictures and the lengths of lists may then differ. One page or zone can have this too.",
			slices.Contains(f.start.Oracles, result.Layout), func(app *project.App, ticked bool) { app.Oracles = withLayout(app.Oracles, ticked) }),
		f.number("layout_slack", "Pixels by which a layout may be off", fmt.Sprint(layout.DefaultSlack), "", func(a *project.App) *int { return &a.LayoutSlack }))
}

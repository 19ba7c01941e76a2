package settings

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/ui/control"
)

func explorePage(f *form) []fyne.CanvasObject {
	minutes := f.entry("explore.time_limit", "Most minutes", "", control.NewEntry("30").With(spell(int(f.start.Explore.TimeLimit.Minutes()))), func(app *project.App, text string) error {
		n, err := whole(text)
		app.Explore.TimeLimit = time.Duration(n) * time.Minute
		return err
	})
	return []fyne.CanvasObject{
		control.Paragraph("Run › Explore finds what hides behind menus, dialogs and forms. It asks each time what it may change."),
		control.Even(f.number("explore.max_states", "Most states", "200", "", func(a *project.App) *int { return &a.Explore.MaxStates }), minutes),
		f.list("explore.never", "Never touch", "#delete-account\n.danger-zone", "One CSS selector on each line. All that is inside such an element is left alone too.",
			func(a *project.App) *[]string { return &a.Explore.Never }),
		rows(f, "explore.forms", "Your own values for forms", "One field on each line, as selector = value; yes or no for a tick box. Other fields get made-up values.",
			"Add a form", f.start.Explore.Forms, func(x *field, given project.Form) row[project.Form] { return formRow(f, x, given) },
			func(a *project.App, forms []project.Form) { a.Explore.Forms = forms }),
	}
}

func formRow(f *form, x *field, given project.Form) row[project.Form] {
	var written []string
	for _, field := range given.Fields {
		written = append(written, field.Name+" = "+field.Value)
	}
	selector := f.watch(x, control.NewEntry("The form's selector, or empty for any form").With(given.Selector))
	shown := strings.Join(written, "\n")
	fields := f.watch(x, control.NewLines("#voucher = SPRING10", 3).With(shown))
	return row[project.Form]{control.Column(4, selector, fields), func() (project.Form, bool, error) {
		read := project.Form{Selector: strings.TrimSpace(selector.Text)}
		// The file can hold values that a line cannot, such as a text of several lines.
		if fields.Text == shown && len(given.Fields) > 0 {
			read.Fields = slices.Clone(given.Fields)
			return read, false, nil
		}
		for _, line := range lines(fields.Text) {
			name, value, ok := strings.Cut(line+" ", " = ")
			if !ok {
				return read, false, fmt.Errorf(`write the field, " = " and the value, such as "#voucher = SPRING10", not %q`, line)
			}
			read.Fields = append(read.Fields, browser.Pair{Name: strings.TrimSpace(name), Value: strings.TrimSpace(value)})
		}
		return read, read.Selector == "" && len(read.Fields) == 0, nil
	}}
}

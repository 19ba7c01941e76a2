// Package settings is the dialog in which a project's keys are set in plain words.
package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"pagepair/core/project"
	"pagepair/ui/ask"
	"pagepair/ui/control"
)

// form holds fields that each edit a part of the settings.
type form struct {
	host   *ask.Host
	start  project.App
	fields []*field
	// page is the page that new fields belong to.
	page int
	// refit is called when the fields' heights have changed.
	refit func()
}

// field is one setting's widgets.
type field struct {
	// key is the start of the keys of the problems that are shown here.
	key  string
	page int
	// store copies what the widgets hold into the settings. It is called only once
	// the field has been edited, so that the rest of the file stays as it is written.
	store   func(*project.App) error
	edited  bool
	problem *control.Text
}

// add registers a field, and lays it out under its label.
func (f *form) add(x *field, label, help string, widgets fyne.CanvasObject) fyne.CanvasObject {
	x.page, x.problem = f.page, &control.Text{Lines: 3, Colour: theme.ColorNameError}
	x.problem.Hide()
	f.fields = append(f.fields, x)
	view := control.Column(3)
	if label != "" {
		view.Add(control.Line(label).Bold())
	}
	view.Add(widgets)
	view.Add(x.problem)
	if help != "" {
		view.Add(control.Paragraph(help).Faint())
	}
	return view
}

// watch ties an entry to a field. A mistake shows when the entry is left, and goes
// as soon as it is put right.
func (f *form) watch(x *field, e *control.Entry) *control.Entry {
	e.OnChanged = func(string) {
		x.edited = true
		// The message about this entry may stand at another field.
		if shown := slices.DeleteFunc(slices.Clone(f.fields), func(other *field) bool { return !other.problem.Visible() }); len(shown) > 0 {
			f.check(shown...)
		}
	}
	e.OnLeft = func() {
		if x.edited {
			f.check(x)
		}
	}
	return e
}

// read gives the settings as the fields have them, and the first mistake of each field.
func (f *form) read() (app project.App, mistakes map[*field]string, homeless []project.Problem) {
	app, mistakes = f.start.Clone(), map[*field]string{}
	for _, x := range f.fields {
		if !x.edited {
			continue
		}
		if err := x.store(&app); err != nil {
			mistakes[x] = err.Error()
		}
	}
	for _, p := range app.Check() {
		i := slices.IndexFunc(f.fields, func(x *field) bool { return strings.HasPrefix(p.Key+".", x.key+".") })
		if i < 0 {
			homeless = append(homeless, p)
		} else if mistakes[f.fields[i]] == "" {
			mistakes[f.fields[i]] = p.Message
		}
	}
	return app, mistakes, homeless
}

func (f *form) check(fields ...*field) {
	_, mistakes, _ := f.read()
	for _, x := range fields {
		x.problem.SetText(ask.Sentence(mistakes[x]))
		control.Show(x.problem, mistakes[x] != "")
	}
	f.refit()
}

// entry is a field that is typed in.
func (f *form) entry(key, label, help string, e *control.Entry, store func(app *project.App, text string) error) fyne.CanvasObject {
	x := &field{key: key, store: func(app *project.App) error { return store(app, e.Text) }}
	return f.add(x, label, help, f.watch(x, e))
}

func (f *form) text(key, label, example, help string, at func(*project.App) *string) fyne.CanvasObject {
	return f.entry(key, label, help, control.NewEntry(example).With(*at(new(f.start.Clone()))), func(app *project.App, text string) error {
		*at(app) = strings.TrimSpace(text)
		return nil
	})
}

func (f *form) number(key, label, example, help string, at func(*project.App) *int) fyne.CanvasObject {
	return f.entry(key, label, help, control.NewEntry(example).With(spell(*at(&f.start))), func(app *project.App, text string) (err error) {
		*at(app), err = whole(text)
		return err
	})
}

// list is a field with one item on each line.
func (f *form) list(key, label, example, help string, at func(*project.App) *[]string) fyne.CanvasObject {
	return f.entry(key, label, help, control.NewLines(example, 3).With(strings.Join(*at(&f.start), "\n")), func(app *project.App, text string) error {
		*at(app) = lines(text)
		return nil
	})
}

func (f *form) tick(key, label, help string, ticked bool, store func(app *project.App, ticked bool)) fyne.CanvasObject {
	x := &field{key: key}
	box := control.NewCheck(label, func(bool) { x.edited = true; f.check(x) })
	box.Checked, x.store = ticked, func(app *project.App) error { store(app, box.Checked); return nil }
	return f.add(x, "", help, box)
}

// row is the widgets for one item of a list, and the way to read them. An item
// that is left blank is not kept.
type row[T any] struct {
	view fyne.CanvasObject
	read func() (item T, blank bool, err error)
}

// rows is a field of items that can be added and removed.
func rows[T any](f *form, key, label, help, addLabel string, items []T, newRow func(*field, T) row[T], store func(*project.App, []T)) fyne.CanvasObject {
	x, column := &field{key: key}, control.Column(6)
	var shown []*row[T]
	add := func(item T) {
		r := new(newRow(x, item))
		var line fyne.CanvasObject
		remove := f.host.Tips.Button("Remove", nil, "", func() {
			shown, x.edited = slices.DeleteFunc(shown, func(other *row[T]) bool { return other == r }), true
			column.Remove(line)
			f.check(x)
		})
		line = control.Between(nil, r.view, control.Column(0, remove))
		shown = append(shown, r)
		column.Add(line)
	}
	for _, item := range items {
		add(item)
	}
	x.store = func(app *project.App) error {
		var items []T
		for _, r := range shown {
			item, blank, err := r.read()
			if err != nil {
				return err
			} else if !blank {
				items = append(items, item)
			}
		}
		store(app, items)
		return nil
	}
	more := f.host.Tips.Button(addLabel, theme.ContentAddIcon(), "", func() {
		var blank T
		add(blank)
		f.refit()
	}).With(control.Filled)
	return f.add(x, label, help, control.Column(6, column, control.Row(0, more)))
}

// keepOrder sorts the items as they stood before, and new ones last.
func keepOrder[T any](items, before []T, same func(a, b T) bool) {
	place := func(item T) int {
		if i := slices.IndexFunc(before, func(old T) bool { return same(old, item) }); i >= 0 {
			return i
		}
		return len(before)
	}
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(place(a), place(b)) })
}

func lines(text string) []string {
	var items []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			items = append(items, line)
		}
	}
	return items
}

// whole reads a number that may be left out, which gives 0.
func whole(text string) (int, error) {
	text = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), "px"))
	n, err := strconv.Atoi("0" + text)
	if err != nil {
		return 0, fmt.Errorf("write a whole number, not %q", text)
	}
	return n, nil
}

func spell(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

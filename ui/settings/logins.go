package settings

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/ui/control"
)

// RoleOptions are who may be signed in on a page.
func RoleOptions(app project.App) []control.Option[string] {
	options := []control.Option[string]{{Label: "Nobody"}}
	if app.Login.Any() {
		options[0].Label = "The project's own user"
	}
	for _, name := range app.RoleNames() {
		if name != project.Guest || app.Login.Any() {
			options = append(options, control.Option[string]{Value: name, Label: name})
		}
	}
	return options
}

// loginPage leaves out the buttons whose functions are nil.
func loginPage(f *form, record func(), signIn func(result.SideName)) (page []fyne.CanvasObject) {
	if record != nil {
		page = append(page, control.Between(nil, control.Paragraph("Sign in once in a browser, and the fields below are filled in for you. Do it again for each role, such as a customer and an editor."),
			control.Middle(control.Inset(0, 8, f.host.Tips.Button("Record a sign-in…", nil, "", record).With(control.Primary)))), control.Rule())
	}
	page = append(page, loginsOf(f, "login", "For all pages", func(a *project.App) *project.Logins { return &a.Login })...)
	for i, role := range f.start.Roles {
		page = append(page, control.Rule())
		page = append(page, loginsOf(f, fmt.Sprintf("roles.%d.login", i), "As "+role.Name, func(a *project.App) *project.Logins { return &a.Roles[i].Login })...)
	}
	var unwanted []string
	for _, role := range f.start.Roles {
		page = append(page, f.tick("roles", "Remove the role “"+role.Name+"”", "", false, func(_ *project.App, on bool) {
			if unwanted = slices.DeleteFunc(unwanted, func(name string) bool { return name == role.Name }); on {
				unwanted = append(unwanted, role.Name)
			}
		}))
	}
	f.add(&field{key: "roles", edited: true, store: func(a *project.App) error {
		a.Roles = slices.DeleteFunc(a.Roles, func(r project.Role) bool { return slices.Contains(unwanted, r.Name) })
		return nil
	}}, "", "", control.Row(0))
	page = append(page, control.Paragraph(aboutSecrets).Faint())
	if signIn != nil {
		button := func(side result.SideName) fyne.CanvasObject {
			return f.host.Tips.Button("Sign in myself to "+string(side)+"…", nil, "", func() { signIn(side) }).With(control.Filled)
		}
		page = append(page, control.Rule(), control.Labelled("Single sign-on or a second factor", control.Column(6,
			control.Paragraph("Sign in by hand in a browser that opens for you. Captures in this window then use that sign-in; CI cannot.").Faint(),
			control.Row(8, button(result.Production), button(result.Staging)))))
	}
	return page
}

// loginsOf has a form for each side's login, or one for both.
func loginsOf(f *form, key, title string, at func(*project.App) *project.Logins) []fyne.CanvasObject {
	if now := at(&f.start); now.Production == nil && now.Staging == nil {
		return []fyne.CanvasObject{loginForm(f, key, title+", on both sides", func(a *project.App) **browser.Login { return &at(a).Both })}
	}
	return []fyne.CanvasObject{
		loginForm(f, key+".staging", title+", on staging", func(a *project.App) **browser.Login { return &at(a).Staging }),
		loginForm(f, key+".production", title+", on production", func(a *project.App) **browser.Login { return &at(a).Production }),
	}
}

func loginForm(f *form, key, title string, at func(*project.App) **browser.Login) fyne.CanvasObject {
	login := func(a *project.App) *browser.Login {
		if *at(a) == nil {
			*at(a) = &browser.Login{}
		}
		return *at(a)
	}
	start := login(new(f.start.Clone()))
	view := control.Column(10, control.Label(title).Heading(),
		f.text(key+".path", "Sign-in page", "/login", "", func(a *project.App) *string { return &login(a).Path }))
	if len(start.Steps) > 0 {
		view.Add(f.steps(key+".steps", "Steps before the form", "", start.Steps, func(a *project.App) *[]browser.Step { return &login(a).Steps }))
	}
	view.Add(pairRows(f, key+".fields", "Fields to fill in", "Add a field", [2]string{"Selector, such as #user", "What to type"},
		func(p browser.Pair) bool { return p.Name == "" }, func(a *project.App) *[]browser.Pair { return &login(a).Fields }))
	view.Add(control.Even(
		f.text(key+".submit", "Button to press", "#go", "With none, Enter is pressed.", func(a *project.App) *string { return &login(a).Submit }),
		f.text(key+".expect", "Element that shows it worked", ".account", "", func(a *project.App) *string { return &login(a).Expect })))
	f.add(&field{key: key, edited: true, store: func(a *project.App) error {
		if l := *at(a); l != nil && l.Path+l.Submit+l.Expect == "" && len(l.Fields)+len(l.Steps) == 0 {
			*at(a) = nil
		}
		return nil
	}}, "", "", control.Row(0))
	return view
}

// steps is a field with one step on each line.
func (f *form) steps(key, label, help string, start []browser.Step, at func(*project.App) *[]browser.Step) fyne.CanvasObject {
	return f.entry(key, label, help, control.NewLines(`click: button "Accept all"`, 2).With(project.FormatSteps(start)), func(app *project.App, text string) (err error) {
		*at(app), err = project.ParseSteps(strings.TrimSpace(text))
		return err
	})
}

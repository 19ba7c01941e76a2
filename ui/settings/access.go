package settings

import (
	"strings"

	"fyne.io/fyne/v2"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/ui/control"
)

const aboutSecrets = "A password or token that you type is kept only until you quit. The project stores a ${NAME} in its place, which CI fills in."

// secretEntry hides what is typed, but shows a ${NAME}.
func secretEntry(example, value string) *control.Entry {
	e := control.NewEntry(example).With(value)
	e.Password = !strings.Contains(value, "${")
	return e
}

func pairRows(f *form, key, label, addLabel string, examples [2]string, secret func(browser.Pair) bool, at func(*project.App) *[]browser.Pair) fyne.CanvasObject {
	return rows(f, key, label, "", addLabel, *at(new(f.start.Clone())), func(x *field, p browser.Pair) row[browser.Pair] {
		name, value := f.watch(x, control.NewEntry(examples[0]).With(p.Name)), f.watch(x, secretEntry(examples[1], p.Value))
		value.Password = value.Password && secret(p)
		return row[browser.Pair]{control.Even(name, value), func() (browser.Pair, bool, error) {
			p := browser.Pair{Name: strings.TrimSpace(name.Text), Value: value.Text}
			return p, p == browser.Pair{}, nil
		}}
	}, func(app *project.App, pairs []browser.Pair) { *at(app) = pairs })
}

func loginPage(f *form, signIn func(result.SideName)) []fyne.CanvasObject {
	login := func(a *project.App) *browser.Login {
		if a.Login == nil {
			a.Login = &browser.Login{}
		}
		return a.Login
	}
	page := []fyne.CanvasObject{
		f.text("login.path", "Sign-in page", "/login", "Its form is filled in on both sides before any page is captured.", func(a *project.App) *string { return &login(a).Path }),
		pairRows(f, "login.fields", "Fields to fill in", "Add a field", [2]string{"Selector, such as #user", "What to type"},
			func(p browser.Pair) bool { return p.Name == "" }, func(a *project.App) *[]browser.Pair { return &login(a).Fields }),
		control.Even(
			f.text("login.submit", "Button to press", "#go", "With none, Enter is pressed.", func(a *project.App) *string { return &login(a).Submit }),
			f.text("login.expect", "Element that shows it worked", ".account", "", func(a *project.App) *string { return &login(a).Expect })),
		control.Paragraph(aboutSecrets).Faint(),
	}
	f.add(&field{key: "login", edited: true, store: func(a *project.App) error {
		if l := a.Login; l != nil && l.Path+l.Submit+l.Expect == "" && len(l.Fields) == 0 {
			a.Login = nil
		}
		return nil
	}}, "", "", control.Row(0))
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

func accessPage(f *form) []fyne.CanvasObject {
	side := func(title, key string, at func(*project.App) *browser.Auth) fyne.CanvasObject {
		always := func(browser.Pair) bool { return true }
		return control.Column(10,
			control.Label(title).Heading(),
			control.Even(
				f.text(key+".user", "User, if the browser asks for one", "", "", func(a *project.App) *string { return &at(a).User }),
				f.entry(key+".password", "Password", "", secretEntry("", at(&f.start).Password), func(a *project.App, text string) error { at(a).Password = text; return nil })),
			pairRows(f, key+".headers", "", "Add a header", [2]string{"Header, such as X-Token", "Value"}, always, func(a *project.App) *[]browser.Pair { return &at(a).Headers }),
			pairRows(f, key+".cookies", "", "Add a cookie", [2]string{"Cookie, such as session", "Value"}, always, func(a *project.App) *[]browser.Pair { return &at(a).Cookies }),
			control.Even(
				f.text(key+".ca", "Your own certificate authority", "company-ca.pem", "", func(a *project.App) *string { return &at(a).CA }),
				control.Labelled(" ", f.tick(key+".self_signed", "Accept a self-signed certificate", "", at(&f.start).SelfSigned, func(a *project.App, on bool) { at(a).SelfSigned = on }))),
		)
	}
	return []fyne.CanvasObject{
		control.Paragraph("Each side's values are sent to that side only. " + aboutSecrets).Faint(),
		side("Staging", "auth.staging", func(a *project.App) *browser.Auth { return &a.Auth.Staging }), control.Rule(),
		side("Production", "auth.production", func(a *project.App) *browser.Auth { return &a.Auth.Production }),
	}
}

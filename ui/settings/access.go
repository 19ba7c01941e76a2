package settings

import (
	"strings"

	"fyne.io/fyne/v2"

	"pagepair/core/browser"
	"pagepair/core/project"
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

package ui

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/source/flows"
	"pagepair/ui/ask"
	"pagepair/ui/control"
	"pagepair/ui/model"
	"pagepair/ui/settings"
)

func (t *tasks) signIn(side result.SideName) {
	t.withSecrets(func() {
		done := make(chan struct{})
		finish := sync.OnceFunc(func() { close(done) })
		d := t.ask.Show(&ask.Dialog{
			Title: "Sign in to " + string(side), Dismissed: t.model.Jobs.Cancel,
			Body:    control.Paragraph("A browser window opens. Sign in there as you always do, with single sign-on or a second factor if need be, and then come back here."),
			Answers: []ask.Answer{{Label: "I am signed in", Do: func() error { finish(); return nil }}},
		})
		t.model.Runner.SignIn(side, done, d.Close)
	})
}

// sidesOf are those that the project signs in on, staging first.
func sidesOf(app project.App) []result.SideName {
	if app.URL == "" || app.StagingURL == "" {
		return []result.SideName{result.Staging}
	}
	return []result.SideName{result.Staging, result.Production}
}

func (t *tasks) recordSignIn() {
	app := t.model.Document.App()
	var options []control.Option[result.SideName]
	for _, side := range sidesOf(app) {
		options = append(options, control.Option[result.SideName]{Value: side, Label: strings.ToUpper(string(side[:1])) + string(side[1:])})
	}
	side, role := control.NewChoice(t.ask.Tips, "", options, func(result.SideName) {}), control.NewEntry("editor")
	where := control.Labelled("Site to sign in on", control.Row(0, side.Button))
	control.Show(where, len(options) > 1)
	t.ask.Show(&ask.Dialog{Title: "Record a sign-in", Width: 560, Focus: role, Body: control.Column(12,
		control.Paragraph("A browser opens. Sign in there, and captures and CI can do the same from then on. The password is written into no file."),
		control.Labelled("Role", control.Column(3, role, control.Paragraph("Name one to have only some pages seen by this user. With none, the sign-in is for all pages.").Faint())),
		where,
	), Answers: []ask.Answer{{Label: "Open the browser", Do: func() error {
		name := strings.TrimSpace(role.Text)
		if strings.EqualFold(name, project.Guest) {
			return errors.New("a guest does not sign in; choose another name")
		}
		// Those of the logins are not needed, and may be why this one is recorded again.
		bare := app.Clone()
		bare.Login, bare.Roles, bare.Pages = project.Logins{}, nil, nil
		t.askSecrets(t.model.Document.Missing(bare.Names()), func() { t.watchSignIn(name, side.Value) })
		return nil
	}}}})
}

func (t *tasks) watchSignIn(role string, side result.SideName) {
	const most = 8
	done := make(chan struct{})
	finish := sync.OnceFunc(func() { close(done) })
	steps := control.Paragraph("Nothing yet.").In(control.Muted)
	d := t.ask.Show(&ask.Dialog{
		Title: "Sign in to " + string(side), Width: 560, Dismissed: t.model.Jobs.Cancel,
		Body:    control.Column(12, control.Paragraph("Go to the sign-in page in the browser that opens, and sign in. Then come back here."), control.Labelled("Steps", steps)),
		Answers: []ask.Answer{{Label: "I am signed in", Do: func() error { finish(); return ask.ErrStay }}},
	})
	t.model.SignIns.Record(flows.SignInTake{Side: side, Done: done, Tell: func(lines []string) {
		for i := range lines {
			lines[i] = report.OneLine(lines[i])
		}
		if len(lines) > 0 {
			steps.In(theme.ColorNameForeground).SetText(strings.Join(lines[max(len(lines)-most, 0):], "\n"))
			d.Refit()
		}
	}}, func(in *flows.SignIn) {
		if d.Close(); in != nil {
			t.completeSignIn(role, side, *in)
		}
	})
}

// signInForm is what one side gets typed into the fields of a login.
type signInForm struct {
	side   result.SideName
	use    *control.Check
	fields []*control.Entry
}

func newSignInForm(side result.SideName, fields []flows.Field, recorded, wanted bool) (signInForm, fyne.CanvasObject) {
	form, rows := signInForm{side: side}, control.Column(8)
	for _, f := range fields {
		entry := control.NewEntry("")
		if entry.Password = f.Secret; recorded || !f.Secret { // one side's password is never sent to the other unasked
			entry.With(f.Text)
		}
		form.fields = append(form.fields, entry)
		rows.Add(control.Labelled(report.OneLine(f.Label), entry))
	}
	form.use = control.NewCheck("Sign in this way on "+string(side), func(on bool) { control.Show(rows, on) })
	form.use.Checked = wanted
	control.Show(rows, wanted)
	return form, control.Column(8, form.use, rows)
}

// completeSignIn asks what the other side gets typed, and tries both before the project has them.
func (t *tasks) completeSignIn(role string, recorded result.SideName, in flows.SignIn) {
	m, columns := t.model, control.Even()
	var forms []signInForm
	var focus fyne.Focusable
	for _, side := range sidesOf(m.Document.App()) {
		form, view := newSignInForm(side, in.Fields(), side == recorded, side == recorded || m.Document.App().LoginOf(role).For(side) == nil)
		forms = append(forms, form)
		columns.Objects = slices.Insert(columns.Objects, 0, fyne.CanvasObject(control.Inset(0, 4, view))) // production at the left, as in the panes
		for _, field := range form.fields {
			if field.Text == "" && form.use.Checked && focus == nil {
				focus = field
			}
		}
	}
	keep, trying := t.keepTick(), control.Line("").In(control.Muted)
	var d *ask.Dialog
	try := func() error {
		login := model.NewLogin{Role: role, SignIn: in, Texts: map[result.SideName][]string{}, Keep: keep.Checked}
		for _, form := range forms {
			for i, field := range form.fields {
				if !form.use.Checked {
					break
				} else if field.Text == "" && field.Password {
					t.ask.Canvas.Focus(field)
					return fmt.Errorf("fill in “%s” for %s, or untick that side", in.Fields()[i].Label, form.side)
				}
				login.Texts[form.side] = append(login.Texts[form.side], field.Text)
			}
		}
		if len(login.Texts) == 0 {
			return errors.New("tick a side, or cancel")
		}
		d.Complain("")
		trying.SetText("Trying to sign in…")
		m.SignIns.Add(login, func(err error) {
			if trying.SetText(""); err != nil {
				d.Complain(ask.Sentence(err.Error()))
				return
			}
			if d.Close(); role == "" {
				m.Events.Say("The sign-in works. Captures use it for all pages.")
			} else {
				m.Events.Say("The sign-in works. Choose “" + role + "” when you add a page or record a flow.")
			}
		})
		return ask.ErrStay
	}
	d = t.ask.Show(&ask.Dialog{Title: "Who signs in on each side?", Width: 680, Focus: focus, Dismissed: m.Jobs.Cancel, Body: control.Column(10,
		control.Paragraph("The sign-in at "+report.OneLine(in.Path)+" is recorded. Each password is sent to its own side only, and the project gets a name in its place."),
		columns, keep, trying,
	), Answers: []ask.Answer{{Label: "Try and keep", Do: try}}})
}

// roleChoice offers who may be signed in on a page. It is hidden if the project signs nobody in.
func (t *tasks) roleChoice(role string) (*control.Choice[string], fyne.CanvasObject) {
	app := t.model.Document.App()
	choice := control.NewChoice(t.ask.Tips, "", settings.RoleOptions(app), func(string) {})
	choice.Set(role)
	view := control.Labelled("Signed in as", control.Row(0, choice.Button))
	control.Show(view, app.Login.Any() || len(app.Roles) > 0)
	return choice, view
}

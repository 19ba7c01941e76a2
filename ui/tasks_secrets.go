package ui

import (
	"pagepair/core/browser"
	"pagepair/ui/ask"
	"pagepair/ui/control"
)

// withSecrets goes on once every ${NAME} of the project has a value.
func (t *tasks) withSecrets(then func()) { t.askSecrets(t.model.Document.MissingSecrets(), then) }

// askSecrets asks for those that the key store does not have.
func (t *tasks) askSecrets(names []string, then func()) {
	t.model.SignIns.Recall(names, func(missing []string) {
		if len(missing) == 0 {
			then()
		} else {
			t.typeSecrets(missing, then)
		}
	})
}

// changeSecrets is for a password that has changed since it was kept.
func (t *tasks) changeSecrets() { t.typeSecrets(t.model.Document.App().Names(), nil) }

// typeSecrets takes only what is filled in if then is nil.
func (t *tasks) typeSecrets(names []string, then func()) {
	text := "The project needs these values. They are written into no file."
	if then == nil {
		text = "Fill in those that have changed. They are written into no file."
	}
	body := control.Column(10, control.Paragraph(text))
	fields, uses := make([]*control.Entry, len(names)), t.model.Document.App().Uses()
	for i, name := range names {
		fields[i] = control.NewEntry(ask.Sentence(uses[name]))
		fields[i].Password = true
		body.Add(control.Labelled(name, fields[i]))
	}
	keep := t.keepTick()
	body.Add(keep)
	t.ask.Show(&ask.Dialog{Title: "Passwords and tokens", Width: 520, Body: body, Focus: fields[0], Answers: []ask.Answer{{Label: "Continue", Do: func() error {
		var secrets []browser.Pair
		for i, field := range fields {
			if field.Text != "" {
				secrets = append(secrets, browser.Pair{Name: names[i], Value: field.Text})
			} else if then != nil {
				t.ask.Canvas.Focus(field)
				return ask.ErrStay
			}
		}
		if t.model.SignIns.Give(secrets, keep.Checked); then != nil {
			then()
		}
		return nil
	}}}})
}

func (t *tasks) keepTick() *control.Check {
	keep := control.NewCheck("Keep in this computer's key store, and do not ask again", nil)
	control.Show(keep, t.model.SignIns.HasKeyStore())
	return keep
}

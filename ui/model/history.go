package model

import (
	"errors"
	"maps"
	"os"

	"pagepair/core/project"
)

// step is one action of the tester, with the way back and forth.
type step struct {
	label      string
	undo, redo func() error
	// place is where the tester was, and returns to.
	place place
	// edit is set if the step changes settings, and not decisions.
	edit bool
}

type history struct{ past, future []step }

// errOvertaken ends a step that was taken, but for what someone else has decided since.
var errOvertaken = errors.New("someone else decided on this meanwhile")

// take goes one way of a step, and gives what the notice must start with.
func take(way func() error) (note string, err error) {
	if err = way(); errors.Is(err, errOvertaken) {
		return "Someone else decided on this meanwhile, and their decision stays. Otherwise: ", nil
	}
	return "", err
}

// perform does a step and makes it the one to undo. note is as in take.
func (m *Model) perform(s step) (note string, err error) {
	s.place = m.place()
	if note, err = take(s.redo); err != nil {
		return "", err
	}
	m.history = history{past: append(m.history.past, s)}
	m.announce(Project)
	return note, nil
}

// UndoLabel names the step that Undo would take back; it is empty if there is none.
func (m *Model) UndoLabel() string { return lastLabel(m.history.past) }

// RedoLabel names the step that Redo would repeat.
func (m *Model) RedoLabel() string { return lastLabel(m.history.future) }

func lastLabel(steps []step) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].label
}

// Undo takes back the last edit or decision, and shows where it was made.
func (m *Model) Undo() error {
	return m.travel(&m.history.past, &m.history.future, "Undone: ", func(s step) error { return s.undo() })
}

// Redo repeats what Undo took back.
func (m *Model) Redo() error {
	return m.travel(&m.history.future, &m.history.past, "Redone: ", func(s step) error { return s.redo() })
}

func (m *Model) travel(from, to *[]step, notice string, act func(step) error) error {
	if len(*from) == 0 {
		return nil
	}
	s := (*from)[len(*from)-1]
	note, err := take(func() error { return act(s) })
	if err != nil {
		return err
	}
	*from, *to = (*from)[:len(*from)-1], append(*to, s)
	m.notice = note + notice + s.label
	m.goTo(s.place)
	m.announce(Everything)
	return nil
}

// App is the project's settings. Change them through Edit only.
func (m *Model) App() project.App { return m.doc.App }

// Edit changes the settings in one step that can be undone, and brings the
// verdicts up to date. A secret that is typed out becomes a ${NAME}, whose value
// stays in memory.
func (m *Model) Edit(label string, change func(*project.App)) {
	before, after := m.doc.App, m.doc.App.Clone()
	if change(&after); after.Equal(before) {
		return
	}
	set := func(app project.App) func() error {
		dir := m.doc.Dir()
		return func() error {
			m.setApp(rebased(app, dir, m.doc.Dir()))
			return nil
		}
	}
	_, _ = m.perform(step{label: label, redo: set(m.concealed(after)), undo: set(before), edit: true}) // neither can fail
}

func (m *Model) concealed(app project.App) project.App {
	app, found := app.Concealed()
	for _, secret := range found {
		m.SetSecret(secret.Name, secret.Value)
	}
	return app
}

// rebased keeps an undo step's files the same after Save As to another folder.
func rebased(app project.App, from, to string) project.App {
	if from != to {
		app = app.Clone()
		for _, path := range app.Inputs() {
			*path = project.Resolve(from, *path)
		}
	}
	return app
}

func (m *Model) setApp(app project.App) {
	m.doc.App = app
	if _, exists := m.Zone(m.zone); !exists {
		m.zone = NoZone
	}
	m.catchUp()
	m.announce(Everything)
}

// lookup gives the values of ${NAMES} as they are now, for use on any goroutine.
func (m *Model) lookup() func(string) (string, bool) {
	typed := maps.Clone(m.secrets)
	return func(name string) (string, bool) {
		if value, ok := typed[name]; ok {
			return value, true
		}
		return os.LookupEnv(name)
	}
}

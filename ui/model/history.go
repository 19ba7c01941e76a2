package model

import (
	"errors"
	"slices"
)

// History is the tester's edits and decisions, to undo and redo.
type History struct {
	events *Events
	// bookmark notes where the tester is, and gives the way back there.
	bookmark func() (goBack func())

	past, future []step
}

func newHistory(events *Events) *History {
	return &History{events: events, bookmark: func() func() { return func() {} }}
}

func (h *History) reset() { h.past, h.future = nil, nil }

// step is one action of the tester, with the way back and forth.
type step struct {
	label      string
	undo, redo func() error
	// goBack returns to where the tester took the step.
	goBack func()
	// edit is set if the step changes settings, and not decisions.
	edit bool
}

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
func (h *History) perform(s step) (note string, err error) {
	s.goBack = h.bookmark()
	if note, err = take(s.redo); err != nil {
		return "", err
	}
	h.past, h.future = append(h.past, s), nil
	h.events.announce(Project)
	return note, nil
}

// UndoLabel names the step that Undo would take back; it is empty if there is none.
func (h *History) UndoLabel() string { return lastLabel(h.past) }

// RedoLabel names the step that Redo would repeat.
func (h *History) RedoLabel() string { return lastLabel(h.future) }

func lastLabel(steps []step) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].label
}

// Undo takes back the last edit or decision, and shows where it was made.
func (h *History) Undo() error {
	return h.travel(&h.past, &h.future, "Undone: ", func(s step) error { return s.undo() })
}

// Redo repeats what Undo took back.
func (h *History) Redo() error {
	return h.travel(&h.future, &h.past, "Redone: ", func(s step) error { return s.redo() })
}

func (h *History) travel(from, to *[]step, notice string, act func(step) error) error {
	if len(*from) == 0 {
		return nil
	}
	s := (*from)[len(*from)-1]
	note, err := take(func() error { return act(s) })
	if err != nil {
		return err
	}
	*from, *to = (*from)[:len(*from)-1], append(*to, s)
	h.events.setNotice(note + notice + s.label)
	s.goBack()
	h.events.announce(Everything)
	return nil
}

// forgetEdits drops the undo steps that hold whole settings from before an edit of
// the file, since going back to one would take that edit back too.
func (h *History) forgetEdits() {
	isEdit := func(s step) bool { return s.edit }
	h.past, h.future = slices.DeleteFunc(h.past, isEdit), slices.DeleteFunc(h.future, isEdit)
}

package model

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/core/source/flows"
)

// Flow is the recording of one. Meanwhile its pairs are under review, in place of the last run.
type Flow struct {
	events     *Events
	background *background
	doc        *Document
	review     *Review
	view       *View
	runner     *Runner

	recording *recording
}

type recording struct {
	state flows.State
	// begun is set once the browser has opened.
	begun bool
	// edits is nil once it has been closed.
	edits    chan flows.Edit
	selected int
	dir      string
	// app is the settings that the pairs are judged with.
	app project.App
	// shown counts the pairs of the state's round that are under review.
	shown     int
	discarded bool
	// before is what was under review, and where the tester was in it.
	before   results
	visiting string
	place    place
}

func (f *Flow) reset() { f.recording = nil }

// Recording reports whether a flow is being recorded.
func (f *Flow) Recording() bool { return f.recording != nil }

// Ready reports whether one is, and is neither starting nor ending.
func (f *Flow) Ready() bool { return f.Recording() && f.recording.begun && f.recording.edits != nil }

// State is zero unless Recording holds.
func (f *Flow) State() flows.State { return cmp.Or(f.recording, &recording{}).state }

// Record starts on a flow, which takes the place of the item replaced if there is one. If the recording
// ends in another way than by Save or Discard, interrupted gets what saves the steps so far.
func (f *Flow) Record(page project.Page, viewport browser.Viewport, replaced string, interrupted func(save func())) error {
	if problems := f.doc.App().Check(); len(problems) > 0 {
		return project.Problems(problems)
	} else if f.runner.jobs.Current() != nil {
		return nil
	}
	dir, err := f.background.temporary()
	if err != nil {
		return err
	}
	rec := &recording{state: flows.State{Page: page}, edits: make(chan flows.Edit, 64), selected: -1, dir: dir, app: f.doc.App(), before: f.review.results, visiting: f.review.visiting, place: f.view.place()}
	f.recording = rec
	f.review.start(dir, f.doc.App())
	f.view.Show(ThePanes)
	answer := f.background.wayBack()
	take := flows.Take{Page: page, Viewport: viewport, Edits: rec.edits, Tell: func(s flows.State) { answer(func() { f.receive(rec, s) }) }}
	f.runner.begin("Recording a flow", nil, func(ctx context.Context, o run.Options) func() {
		o.Out = dir
		last, err := run.RecordFlow(ctx, o, take)
		return func() {
			f.leave()
			switch {
			case rec.discarded:
			case err == nil:
				f.keep(last, replaced)
			default:
				if len(rec.state.Page.Steps) > len(page.Steps) {
					interrupted(func() { f.keep(rec.state, replaced) })
				}
				f.events.fail("Recording the flow", err)
			}
		}
	})
	return nil
}

func (f *Flow) receive(rec *recording, s flows.State) {
	if f.recording != rec {
		return
	}
	f.events.together(func() {
		if s.Round != rec.state.Round {
			f.review.start(rec.dir, f.doc.App())
			rec.shown = 0
			f.events.announce(Everything)
		}
		if len(s.Page.Steps) != len(rec.state.Page.Steps) {
			rec.selected = len(s.Page.Steps) - 1
		}
		rec.state, rec.begun = s, true
		for _, pair := range s.Pairs[rec.shown:] {
			f.review.put(pair, rulesFor(rec.app, pair))
			f.review.sumUp()
			f.view.SelectPage(pair.Key)
			f.runner.rejudger.next()
			f.events.announce(Pages | Selection)
		}
		rec.shown = len(s.Pairs)
		f.events.announce(Work)
	})
}

// leave puts the last run under review again.
func (f *Flow) leave() {
	rec := f.recording
	if f.recording = nil; rec == nil {
		return
	}
	f.review.restore(rec.before, rec.visiting)
	f.view.resume(Recent{Place: rec.place, Filter: f.view.Filter()})
}

// restore puts a run under review again, with the decisions of today.
func (r *Review) restore(before results, visiting string) {
	r.results, r.visiting = before, visiting
	r.setApprovals(r.approvals)
	r.replaced.send()
}

func (f *Flow) keep(s flows.State, replaced string) {
	for _, secret := range s.Secrets {
		f.doc.SetSecret(secret.Name, secret.Value)
	}
	f.doc.Edit("Record “"+s.Page.Name+"”", func(app *project.App) {
		*app = app.WithPage(s.Page, replaced)
		app.Reads, app.Prepare = s.Reads, s.Prepare
	})
	f.events.Say("“" + s.Page.Name + "” is now one of the project's pages. Every capture takes its steps.")
}

// Do passes an edit on to the recording.
func (f *Flow) Do(e flows.Edit) {
	if f.Ready() && len(f.recording.edits) < cap(f.recording.edits) {
		f.recording.edits <- e
	}
}

// Save ends the recording, and adds the flow to the project.
func (f *Flow) Save() {
	if f.Ready() {
		close(f.recording.edits)
		f.recording.edits = nil
		f.events.announce(Work)
	}
}

// Discard ends the recording and keeps nothing. then, which may be nil, runs after that.
func (f *Flow) Discard(then func()) {
	f.recording.discarded, f.runner.jobs.Current().next = true, then
	f.runner.jobs.Cancel()
}

// Selected is the number of the selected step, or -1.
func (f *Flow) Selected() int { return cmp.Or(f.recording, &recording{selected: -1}).selected }

// Select selects a step, and shows its pair if it is a shot that has one.
func (f *Flow) Select(step int) {
	f.recording.selected = step
	if pair := f.PairOf(step); pair != nil {
		f.view.SelectPage(pair.Key)
	}
	f.events.announce(Work)
}

// PairOf is nil for a step that is no shot, or has no pair yet.
func (f *Flow) PairOf(step int) *result.Pair {
	s := f.recording.state
	stage := len(slices.DeleteFunc(slices.Clone(s.Page.Steps[:step]), func(s browser.Step) bool { return s.Action != browser.Shot }))
	if s.Page.Steps[step].Action != browser.Shot || stage >= len(s.Pairs) {
		return nil
	}
	return f.review.Pair(s.Pairs[stage].Key)
}

// CheckName says why a new flow cannot be called so, if so. Its name is in the keys of its pairs.
func (f *Flow) CheckName(name, replaced string) error {
	if name == "" {
		return errors.New("give the flow a name, such as Search")
	}
	app := f.doc.App()
	for i, item := range app.Items() {
		if app.Pages[i].Name == name && item != replaced {
			return errors.New("the project already has a page named “" + name + "”; choose another name")
		}
	}
	return nil
}

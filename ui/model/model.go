// Package model is the window's state, as plain data that tests drive without
// widgets. It comes in parts, and a panel is given only those that it uses.
//
// A part holds only parts that stand before it in [Model]. It may read their fields,
// but changes them through their methods. News goes the other way by topic or signal.
//
// All methods belong to one goroutine; slow work runs on others and comes back
// through Env.Dispatch.
package model

import (
	"context"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/store"
)

// Env is what the model needs from its surroundings.
type Env struct {
	// Dispatch runs a function on the model's goroutine, later.
	Dispatch func(func())
	Browsers browser.Launcher
	Memory   *Memory
	// PastePicture gives the clipboard's picture as a file would hold it, or nothing if it has none.
	PastePicture func(context.Context) ([]byte, error)
	// Keys is nil if the system has no key store.
	Keys KeyStore
}

// Model wires one window's parts together, and opens and closes what they work on.
// The parts stay the same for as long as the window does.
type Model struct {
	memory      *Memory
	Events      *Events
	background  *background
	Jobs        *Jobs
	History     *History
	Document    *Document
	Review      *Review
	Thumbs      *Thumbs
	Previews    *Thumbs
	Lookalikes  *Lookalikes
	View        *View
	rejudger    *rejudger
	Comparisons *Comparisons
	CloseUps    *CloseUps
	glance      *glance
	Decisions   *Decisions
	Zones       *Zones
	Adverts     *Adverts
	Study       *Study
	Selector    *Selector
	Panes       *Panes
	Texts       *Texts
	Tree        *Tree
	clippings   *clippings
	Storage     *Storage
	Runner      *Runner
	Flow        *Flow
	SignIns     *SignIns
	FilePairs   *FilePairs
	Paste       *Paste
	demo        *openDemo
}

// New returns a model with nothing open.
func New(env Env) *Model {
	events, background := newEvents(), newBackground(env.Dispatch)
	jobs := &Jobs{events: events, background: background}
	history := newHistory(events)
	doc := newDocument(events, history)
	review := newReview(events, jobs, doc)
	thumbs := &Thumbs{events: events, background: background, review: review, size: ThumbnailSize}
	previews := &Thumbs{events: events, background: background, review: review, size: PreviewSize}
	lookalikes := &Lookalikes{events: events, background: background, jobs: jobs, doc: doc, review: review}
	view := newView(events, doc, review)
	rejudger := &rejudger{events: events, background: background, review: review, view: view}
	comparisons := &Comparisons{events: events, background: background, jobs: jobs, doc: doc, review: review, view: view, rejudger: rejudger}
	closeUps := &CloseUps{events: events, background: background, review: review, view: view, comparisons: comparisons}
	glance := &glance{events: events, background: background, jobs: jobs, doc: doc, review: review, comparisons: comparisons}
	decisions := &Decisions{events: events, history: history, doc: doc, review: review, view: view, comparisons: comparisons, closeUps: closeUps, memory: env.Memory}
	zones := &Zones{events: events, doc: doc, review: review, view: view, comparisons: comparisons, decisions: decisions}
	adverts := &Adverts{events: events, background: background, jobs: jobs, doc: doc, review: review, view: view, comparisons: comparisons}
	study := &Study{events: events, jobs: jobs, doc: doc, view: view, comparisons: comparisons}
	selector := &Selector{events: events, doc: doc, view: view, comparisons: comparisons, study: study}
	panes := &Panes{view: view, comparisons: comparisons, zones: zones, selector: selector, glance: glance}
	texts := &Texts{events: events, background: background, doc: doc, view: view, comparisons: comparisons, browsers: env.Browsers}
	tree := &Tree{events: events, doc: doc, review: review, view: view, texts: texts}
	clippings := &clippings{doc: doc, review: review}
	storage := &Storage{events: events, background: background, jobs: jobs, doc: doc, review: review, view: view, clippings: clippings, memory: env.Memory}
	runner := &Runner{
		events: events, background: background, jobs: jobs, doc: doc, review: review, view: view,
		rejudger: rejudger, comparisons: comparisons, storage: storage, browsers: env.Browsers,
	}

	history.bookmark = view.bookmark
	doc.changed = signal{view.keepZone, comparisons.catchUp}
	review.replaced = signal{view.leavePair, comparisons.reset, study.reset}
	view.turned = signal{comparisons.catchUp}
	comparisons.finished = signal{selector.arrive}
	events.Watch(Pages, tree.invalidate) // before any panel, which may then ask for the rows
	events.Watch(Pages, view.keepPair)
	events.Watch(Work, view.arrive)
	events.Watch(Work|Shown, glance.catchUp)
	events.Watch(Pages, lookalikes.catchUp)
	events.Watch(Pages|Project, adverts.catchUp)

	return &Model{
		Events: events, background: background, Jobs: jobs, History: history, Document: doc, Review: review, Thumbs: thumbs,
		View: view, rejudger: rejudger, Comparisons: comparisons, Decisions: decisions, Zones: zones, Adverts: adverts, Study: study, Selector: selector, Panes: panes,
		Texts: texts, Tree: tree, Storage: storage, Runner: runner, memory: env.Memory,
		Previews: previews, Lookalikes: lookalikes, clippings: clippings, CloseUps: closeUps, glance: glance, demo: &openDemo{},
		Paste:     &Paste{events: events, background: background, jobs: jobs, doc: doc, view: view, clippings: clippings, runner: runner, clipboard: env.PastePicture},
		Flow:      &Flow{events: events, background: background, doc: doc, review: review, view: view, runner: runner},
		SignIns:   &SignIns{events: events, background: background, doc: doc, runner: runner, keys: env.Keys},
		FilePairs: &FilePairs{doc: doc, review: review, view: view, lookalikes: lookalikes, runner: runner},
	}
}

// Close ends all work, leaves no browser or temporary file behind, and returns
// to the start.
func (m *Model) Close() {
	m.replace(project.New(), nil)
	m.clippings.discard()
	m.Events.announce(Everything)
}

// replace closes what is open, and starts every part afresh on a project.
func (m *Model) replace(file *project.Document, approvals *store.Approvals) {
	m.Storage.remember()
	m.background.stop()
	m.Flow.leave()
	_ = m.Storage.storeRun() // only saves judging again at the next start
	m.background.restart()

	m.Events.setNotice("")
	m.Document.open(file)
	m.Review.open(approvals)
	for _, part := range []interface{ reset() }{
		m.Jobs, m.History, m.Thumbs, m.Previews, m.Lookalikes, m.View, m.rejudger, m.Comparisons, m.CloseUps, m.glance, m.Decisions, m.Adverts, m.Study, m.Selector, m.Texts, m.Tree, m.Storage, m.Runner, m.Flow,
	} {
		part.reset()
	}
}

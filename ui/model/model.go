// Package model is the window's state, as plain data that tests drive without
// widgets. All its methods belong to one goroutine; slow work runs on others and
// comes back through Env.Dispatch.
package model

import (
	"context"
	"errors"
	"os"
	"sync"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/run"
	"pagepair/core/store"
)

// Env is what the model needs from its surroundings.
type Env struct {
	// Dispatch runs a function on the model's goroutine, later.
	Dispatch func(func())
	Browsers browser.Launcher
	Memory   *Memory
}

// Topic is a set of the things that may have changed.
type Topic uint8

// The topics.
const (
	Project   Topic = 1 << iota // settings, file name, undo steps
	Pages                       // the pairs, their decisions and the filter
	Shown                       // which pair is shown, and its comparison
	Selection                   // the selected change or zone
	Work                        // progress and the latest notice
	Looks                       // how the pair is shown, and the tool
	Thumbnails
	Source // the text of the shown oracle, and the tree of responses

	Everything = Project | Pages | Shown | Selection | Work | Looks
)

// Model is one window's state.
type Model struct {
	// Failed reports an error that came up in the background.
	Failed func(doing string, err error)

	env       Env
	listeners []listener
	workers   sync.WaitGroup
	// secrets are values of ${NAMES} that the tester typed. They stay in memory.
	secrets map[string]string
	notice  string
	display Display
	// held gathers the topics while changes are made together.
	held *Topic
	*workspace
}

// workspace is all that belongs to what is open. Work in the background holds on
// to its own, so a late answer cannot touch the next one.
type workspace struct {
	ctx context.Context
	// end stops the background work, and release then frees files and servers.
	end     context.CancelFunc
	release []func()

	doc      *project.Document
	saved    project.App
	sessions run.Sessions
	// visiting is the path of a run that was opened by itself, such as CI's
	// artifact. It is only read.
	visiting  string
	approvals *store.Approvals
	// unsavedDecisions wait for the project to get a file.
	unsavedDecisions []store.Decision

	// imported are the other tool's files that the settings were made from.
	imported store.Inputs
	watched  watched

	results
	view
	history history
	thumbs  thumbs
	texts   texts
	tree    tree
	// allowed are the commands that the tester has consented to.
	allowed []browser.Pair
	job     *Job
}

type listener struct {
	topics Topic
	call   func()
}

// New returns a model with nothing open.
func New(env Env) *Model {
	m := &Model{env: env, secrets: map[string]string{}, Failed: func(string, error) {}, display: usualDisplay}
	m.workspace = newWorkspace(project.New())
	return m
}

func newWorkspace(doc *project.Document) *workspace {
	w := &workspace{doc: doc, saved: doc.App.Clone(), view: view{zone: NoZone}}
	w.ctx, w.end = context.WithCancel(context.Background())
	w.reset("", nil, project.App{})
	return w
}

// Watch calls the function now, and whenever one of the topics changes.
func (m *Model) Watch(topics Topic, call func()) {
	m.listeners = append(m.listeners, listener{topics, call})
	call()
}

func (m *Model) announce(topics Topic) {
	if topics&Pages != 0 {
		m.tree.roots = nil
	}
	if m.held != nil {
		*m.held |= topics
		return
	}
	for _, l := range m.listeners {
		if l.topics&topics != 0 {
			l.call()
		}
	}
}

// Notice is the latest word on what an action did.
func (m *Model) Notice() string { return m.notice }

// Say sets the notice.
func (m *Model) Say(notice string) {
	m.notice = notice
	m.announce(Work)
}

// background runs work on another goroutine, and then the function that it
// returns on the model's, unless something else has been opened meanwhile.
func (m *Model) background(work func() (then func())) {
	w := m.workspace
	m.workers.Go(func() { m.report(w, work()) })
}

func (m *Model) report(w *workspace, then func()) {
	m.env.Dispatch(func() {
		if w.ctx.Err() == nil {
			then()
		}
	})
}

// replace closes what is open and starts on a new workspace.
func (m *Model) replace(w *workspace) {
	m.remember()
	m.end()
	m.workers.Wait()
	_ = m.storeRun() // only saves judging again at the next start
	for _, release := range m.release {
		release()
	}
	m.workspace, m.notice, m.display = w, "", usualDisplay
}

// Close ends all work, leaves no browser or temporary file behind, and returns
// to the start.
func (m *Model) Close() {
	m.replace(newWorkspace(project.New()))
	m.announce(Everything)
}

// temporary makes a folder that lasts as long as what is open.
func (m *Model) temporary() (string, error) {
	dir, err := os.MkdirTemp("", "pagepair-run-")
	if err == nil {
		m.release = append(m.release, func() { _ = os.RemoveAll(dir) })
	}
	return dir, err
}

// MissingSecrets lists the ${NAMES} that have no value yet.
func (m *Model) MissingSecrets() []string {
	_, err := m.doc.App.Expand(m.lookup())
	if missing, ok := errors.AsType[*project.MissingError](err); ok {
		return missing.Names
	}
	return nil
}

// SetSecret gives a ${NAME} a value until the program ends.
func (m *Model) SetSecret(name, value string) { m.secrets[name] = value }

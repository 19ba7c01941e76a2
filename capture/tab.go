package capture

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"pagepair/capture/engine"
	"pagepair/capture/falter"
	"pagepair/core/action"
	"pagepair/core/browser"
	"pagepair/core/dom"
	"pagepair/core/result"
)

var (
	//go:embed page/*.js gate/*.js explore/*.js recorder/*.js
	pageFiles embed.FS
	//go:embed storage.js
	storageScript string
)

var pageSource = sync.OnceValue(func() string { return joined("page/*.js") })

// pageSettings is the `settings` of the page's scripts.
type pageSettings struct {
	Writes bool `json:"writes"`
	// Typed is set if the user wrote the steps, or the login.
	Typed bool `json:"typed"`
	// Guarded is set for a page that the user did not ask for by name.
	Guarded bool `json:"guarded"`
	// Steps is set if any are to be taken.
	Steps bool `json:"steps"`
	// Barless is set if the browser draws no scrollbars, also without being told by the page's script.
	Barless bool     `json:"barless"`
	Adverts []string `json:"adverts,omitempty"`
	// Clock is in ms since 1970. It and Seed are 0 for the browser's own.
	Clock int64  `json:"clock"`
	Seed  uint32 `json:"seed"`
	// SignOut is action.SignOutWords.
	SignOut string `json:"signOut"`
	// Falters is falter.Statuses.
	Falters []int `json:"falters"`
}

// pageScript is an expression that runs the files of page/ in their order, in
// one scope that the page cannot see.
func pageScript(settings pageSettings) string {
	return "(() => {\n'use strict';\nif (window.__pagepair) return '';\nconst settings = " + literal(settings) + ";\n" + pageSource() + scriptEnd
}

// scriptEnd comes after every file, since what it calls uses several.
const scriptEnd = "if (settings.steps) { keepWindowsInTab(); holdFileDialogs(); steadyValidation(); }\nreturn '';\n})()"

func joined(globs ...string) string {
	var script strings.Builder
	for _, glob := range globs {
		names, _ := fs.Glob(pageFiles, glob) // embedded files are always there
		for _, name := range names {
			source, _ := pageFiles.ReadFile(name)
			script.Write(source)
		}
	}
	return script.String()
}

// tab is one page on its way to a capture.
type tab struct {
	engine.Tab
	classic, exact, signingIn bool
	// stitched is set for a page that can only be shot a viewport at a time.
	stitched bool
	request  browser.Request
	settings pageSettings
	guard    *guard
	hopeless *hopeless
	watch    *falter.Watch
	warnings []string
	gaps     []result.Gap
	typed    []browser.Typed
	refusals refusals
	// attended is set for a tester's own tab, which runs on the real clock.
	attended bool
	// prepared holds the steps of Prepare that were taken, and on which page.
	prepared map[preparation]bool
	// toured is the page as it was when it was last scrolled through.
	toured facts
	// files has more on those in the snapshots.
	files map[dom.File]usedFile

	size     [2]int // of the frozen page, in CSS pixels
	seen     [2]int // the rows of it that are in the viewport
	document string // the id of the top document at the last look
	answer   answer
	spans    int
	scrolls  bool            // some frame listens for scrolling
	wakes    bool            // the top document waits for the mouse to move
	lapsed   map[string]bool // loads that are no longer waited for
	needs    map[string]need // by a slow file's address
	// waitingFor names what held up the last round.
	waitingFor string
	// hurried is set once the time for settling has run out.
	hurried bool
	budget  budget
}

func newTab(e engine.Engine, request browser.Request, signingIn bool, h *hopeless) *tab {
	settings := settingsOf(request, signingIn)
	settings.Barless = e.Traits().Exact
	return &tab{
		classic: e.Traits().Classic, exact: e.Traits().Exact, signingIn: signingIn, request: request, settings: settings,
		guard: &guard{allow: request.Allow}, hopeless: h, lapsed: map[string]bool{}, needs: map[string]need{}, files: map[dom.File]usedFile{}, prepared: map[preparation]bool{},
	}
}

func settingsOf(request browser.Request, signingIn bool) pageSettings {
	s := pageSettings{
		Writes: request.Writes, Typed: hasSteps(request) && !request.Guarded || signingIn, Guarded: request.Allow != nil, Steps: hasSteps(request) || request.Guarded || signingIn,
		Adverts: request.Adverts, Seed: uint32(request.Seed ^ request.Seed>>32), SignOut: action.SignOutWords, Falters: falter.Statuses,
	}
	if !request.Clock.IsZero() {
		s.Clock = request.Clock.UnixMilli()
	}
	return s
}

func hasSteps(request browser.Request) bool { return len(request.Steps) > 0 || request.Live != nil }

// script is the page's, with what guarded steps need in a block within its scope.
func (t *tab) script() string {
	script, block := pageScript(t.settings), ""
	switch r := t.request; {
	case t.attended:
		return recorderScript()
	case r.Exploring != nil:
		block = "const exploring = " + literal(r.Exploring) + ";\n" + joined("gate/1-gate.js", "explore/*.js")
	case r.Guarded:
		block = "const reads = " + literal(append([]browser.Read{}, r.Reads...)) + ";\n" + joined("gate/*.js")
	default:
		return script
	}
	return strings.TrimSuffix(script, scriptEnd) + "{\n" + block + "}\n" + scriptEnd
}

// preload is the expression that runs in each frame before the page's own scripts.
func (t *tab) preload() string { return withStorage(t.request.Site.Session, t.script()) }

// withStorage is an expression that gives the page a session's storage, and then runs another.
func withStorage(session browser.Session, expression string) string {
	if len(session.Storage) == 0 {
		return expression
	}
	return "(" + storageScript + ".fill(" + literal(session.Storage) + "), " + expression + ")"
}

// literal writes a value as JavaScript. JSON is a subset of it, so text stays text.
func literal[T any](value T) string {
	text, _ := json.Marshal(value) // plain data always marshals
	return string(text)
}

// none is the argument or answer of a call that has none.
type none *struct{}

// call runs one of the functions of page/9-calls.js. Where the script was not
// preloaded it is added now, and then sees only what happens from here on.
func call[Answer, Argument any](ctx context.Context, t *tab, frame engine.Frame, name string, argument Argument) (answer Answer, err error) {
	expression := fmt.Sprintf("window.__pagepair?.call(%q, %s) ?? ''", name, literal(argument))
	text, err := t.Eval(ctx, frame, expression)
	if err == nil && text == "" {
		text, err = t.Eval(ctx, frame, "("+t.script()+", "+expression+")")
	}
	if err == nil {
		err = json.Unmarshal([]byte(text), &answer)
	}
	return answer, err
}

// tell calls a function of the top document that takes and returns nothing.
func (t *tab) tell(ctx context.Context, name string) error {
	_, err := call[none](ctx, t, engine.Top, name, none(nil))
	return err
}

func (t *tab) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(t.warnings, warning) {
		t.warnings = append(t.warnings, warning)
	}
}

// facts is what the top document says of itself.
type facts struct {
	Document, URL         string
	Size                  [2]int // CSS pixels
	Seen                  [2]int // the rows in the viewport
	FeedCut, AsksPassword bool
	HeldWrite             string
	// Overhang is set if the page reaches out to the left, where no clip of BiDi's can.
	Overhang bool
}

func (t *tab) facts(ctx context.Context) (facts, error) {
	return call[facts](ctx, t, engine.Top, "facts", none(nil))
}

// inFrames does something in each frame below the top. One that has left meanwhile is passed over.
func (t *tab) inFrames(do func(engine.Frame) error) error {
	for _, frame := range t.Activity().Frames {
		if err := do(frame); err != nil && !errors.Is(err, engine.ErrGone) {
			return err
		}
	}
	return nil
}

// everywhere is inFrames with the top document first.
func (t *tab) everywhere(do func(engine.Frame) error) error {
	if err := do(engine.Top); err != nil {
		return err
	}
	return t.inFrames(do)
}

package model

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"pagepair/core/markup"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/ui/viewer"
)

// Reading is how the tester has chosen to look at sources.
type Reading struct {
	// Oracle is the one that the tester picked. Without one, the selected change says.
	Oracle   result.Oracle
	Rendered bool
	// Single shows only the side Shown.
	Single bool
	Shown  viewer.Side
	// Whole also shows the lines far from any difference.
	Whole bool
}

// Oracle is the one whose view of the selected pair is shown.
func (m *Model) Oracle() result.Oracle {
	pair := m.Current()
	if pair == nil || len(m.Oracles()) == 0 {
		return result.Pixels
	}
	selected := result.Oracle("")
	if i := slices.IndexFunc(pair.Changes, func(c result.Change) bool { return c.ID == m.change }); i >= 0 {
		selected = pair.Changes[i].Oracle
	}
	if pair.Kind != result.Response && selected == result.Path {
		selected = result.Pixels // the other page is best seen
	}
	for _, oracle := range []result.Oracle{m.display.Reading.Oracle, selected, result.Pixels} {
		if slices.Contains(m.Oracles(), oracle) {
			return oracle
		}
	}
	return result.Text
}

// Oracles lists those that have a view of the selected pair; none if it has no source.
func (m *Model) Oracles() []result.Oracle {
	switch pair := m.Current(); {
	case pair == nil:
	case pair.Kind == result.Response:
		return m.doc.App.AllOracles()[1:]
	case pair.Kind == result.Sites && pair.Production.ContentType+pair.Staging.ContentType != "":
		return m.doc.App.AllOracles()
	}
	return nil
}

// ShowsSource reports whether the selected pair is shown by an HTML oracle.
func (m *Model) ShowsSource() bool { return m.Oracle() != result.Pixels }

// ShowOracle picks an oracle, until the tester moves to another change.
func (m *Model) ShowOracle(oracle result.Oracle) {
	if pair := m.Current(); pair != nil {
		if c, _, _ := m.Selected(); c.Oracle != oracle {
			if i := slices.IndexFunc(pair.Changes, func(c result.Change) bool { return c.Oracle == oracle }); i >= 0 {
				m.SelectChange(pair.Changes[i].ID, 0)
			}
		}
	}
	m.Adjust(func(d *Display) { d.Reading.Oracle, d.Reading.Rendered = oracle, false })
}

// PickChange selects a change and keeps the view as it is.
func (m *Model) PickChange(id string) {
	m.together(func() {
		reading := m.display.Reading
		m.SelectChange(id, 0)
		m.display.Reading = reading
	})
}

// StepOracle shows the next oracle's view.
func (m *Model) StepOracle() {
	if all := m.Oracles(); len(all) > 0 {
		m.ShowOracle(all[(slices.Index(all, m.Oracle())+1)%len(all)])
	}
}

// StepFault goes to the next (1) or previous (-1) pair in which the shown oracle sees a difference.
func (m *Model) StepFault(direction int) {
	oracle := m.Oracle()
	if pair, ok := m.nextPage(direction, func(p *result.Pair) bool { return p.Key != m.key && p.Oracles[oracle] == result.Different }); ok {
		m.SelectPage(pair.Key)
		m.ShowOracle(oracle)
	} else {
		m.Say("The " + string(oracle) + " oracle sees no difference in any other response.")
	}
}

// Text is the selected pair as one oracle, or a browser, shows it.
type Text struct {
	View markup.View
	// Scene is set in place of View for a rendering.
	Scene *viewer.Scene
	Err   error
}

// texts holds the latest Text that was asked for.
type texts struct {
	of       *run.Inspection
	by       result.Oracle // Pixels for a rendering
	text     *Text
	cancel   context.CancelFunc
	renderer *run.Renderer
}

// Text is nil until it has been worked out and Shown is announced.
func (m *Model) Text() *Text {
	t, inspection, by := &m.texts, m.Inspection(), m.Oracle()
	if inspection == nil || by == result.Pixels {
		return nil
	}
	if m.display.Reading.Rendered && inspection.Pair.Kind == result.Response {
		by = result.Pixels
	}
	if t.of == inspection && t.by == by {
		return t.text
	}
	if t.cancel != nil {
		t.cancel()
	}
	if t.renderer == nil {
		t.renderer = &run.Renderer{Browsers: m.env.Browsers}
		m.release = append(m.release, t.renderer.Close)
	}
	ctx, cancel := context.WithCancel(m.ctx)
	t.of, t.by, t.text, t.cancel = inspection, by, nil, cancel
	app, renderer := m.doc.App, t.renderer
	m.background(func() func() {
		text := textOf(ctx, inspection, by, app, renderer)
		return func() {
			if ctx.Err() == nil {
				t.text = text
				m.announce(Source)
			}
		}
	})
	return nil
}

func textOf(ctx context.Context, i *run.Inspection, by result.Oracle, app project.App, renderer *run.Renderer) *Text {
	switch {
	case i.Sources == nil || ctx.Err() != nil:
		return &Text{}
	case by == result.Path:
		return &Text{View: markup.PlainView(run.PathText(i.Pair.Production), run.PathText(i.Pair.Staging))}
	case by == result.Pixels:
		rendered, err := renderer.Render(ctx, i.Sources, i.Pair.Name, app)
		if err != nil {
			return &Text{Err: err}
		}
		scene := &viewer.Scene{Pictures: [2]*viewer.Picture{viewer.NewPicture(rendered.Production.Image), viewer.NewPicture(rendered.Staging.Image)}}
		if c := rendered.Comparison; c != nil {
			scene.Alignment = c.Alignment
			for _, change := range c.Changes {
				scene.Marks = append(scene.Marks, viewer.Mark{Boxes: boxes(change.Production, change.Staging)})
			}
		}
		return &Text{Scene: scene}
	}
	view, err := i.Sources.Under(app, i.Pair).View(by)
	if errors.Is(err, markup.ErrNotRun) && i.Pair.Oracles[by] == result.Same {
		err = errors.New("both responses are equal, so its command was not needed")
	}
	return &Text{View: view, Err: err}
}

// CaseOf lists the pairs of the selected one's test case, in order.
func (m *Model) CaseOf() (keys []string) {
	current := m.Current()
	if current == nil || current.Kind != result.Response {
		return nil
	}
	for i := range m.pairs() {
		if pair := &m.run.Pairs[i]; pair.Kind == result.Response && pair.Case == current.Case {
			keys = append(keys, pair.Key)
		}
	}
	return keys
}

// StepCase goes to the first listed response of the next (1) or previous (-1) test case.
func (m *Model) StepCase(direction int) {
	current := m.Current()
	if current == nil {
		return
	}
	if other, ok := m.nextPage(direction, func(p *result.Pair) bool { return p.Case != current.Case }); ok {
		for i := range m.pairs() {
			if pair := &m.run.Pairs[i]; pair.Case == other.Case && m.passes(pair) {
				m.SelectPage(pair.Key)
				return
			}
		}
	}
}

// HasResponses reports whether the run is of saved or replayed responses.
func (m *Model) HasResponses() bool {
	return len(m.pairs()) > 0 && m.run.Pairs[0].Kind == result.Response
}

// Title names a response by its request, or by its file's name within its test case.
func Title(pair *result.Pair) string {
	if pair.Request != nil {
		return pair.Request.Method + " " + pair.Name
	}
	if pair.Case != "" && len(pair.Name) > len(pair.Case) {
		return pair.Name[len(pair.Case)+1:]
	}
	return cmp.Or(pair.Title, pair.Name)
}

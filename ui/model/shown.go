package model

import (
	"context"
	"reflect"
	"slices"
	"sync"

	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/ui/viewer"
)

// view is what the tester is looking at.
type view struct {
	key    string
	filter Filter
	// change is the selected change's id, and occurrence counts among the pair's
	// changes with that id.
	change     string
	occurrence int
	zone       ZoneRef
	// narrowed is the change that the tester wants to decide on one pair only.
	narrowed place
	// noted are the warnings that the tester has read.
	noted []string
	// moves counts the times that the panes should scroll to the selection.
	moves int
	// sheets are pairs with their pictures in memory, the latest used last.
	sheets []*sheet
}

// place is a spot to come back to.
type place struct {
	Key    string `json:"key"`
	Change string `json:"change"`
}

func (m *Model) place() place { return place{m.key, m.change} }

// sheet is one pair that is loaded or being loaded.
type sheet struct {
	pair result.Pair
	// wanted is the settings of the latest comparison that was started, and app
	// those of the one in inspection.
	wanted, app project.App
	cancel      context.CancelFunc
	inspection  *run.Inspection
	pictures    [2]*viewer.Picture
}

// Current is the selected pair, or nil.
func (m *Model) Current() *result.Pair { return m.Pair(m.key) }

func (m *Model) sheetOf(pair *result.Pair) *sheet {
	i := slices.IndexFunc(m.sheets, func(s *sheet) bool { return pair != nil && sameCaptures(s.pair, *pair) })
	if i < 0 {
		return nil
	}
	return m.sheets[i]
}

// Inspection is the selected pair's pictures and comparison, or nil until they
// are loaded.
func (m *Model) Inspection() *run.Inspection {
	if s := m.sheetOf(m.Current()); s != nil {
		return s.inspection
	}
	return nil
}

// Comparing reports whether the selected pair is being loaded or compared.
func (m *Model) Comparing() bool {
	s := m.sheetOf(m.Current())
	return s != nil && s.cancel != nil
}

// Moves changes whenever the panes should scroll to the selection.
func (m *Model) Moves() int { return m.moves }

// SelectPage shows a pair, at its first open change.
func (m *Model) SelectPage(key string) {
	if key != m.key {
		m.goTo(place{Key: key})
	}
}

func (m *Model) goTo(p place) {
	pair := m.Pair(p.Key)
	if pair == nil {
		return
	}
	topics := Selection
	if p.Key != m.key {
		m.key, m.zone, topics = p.Key, NoZone, Shown|Selection
		m.catchUp()
	}
	m.change, m.occurrence = p.Change, 0
	m.keepSelection()
	m.moves++
	if p.Change != "" {
		m.leaveZones()
	}
	m.announce(topics)
}

// keepSelection falls back on the first open change if the selected one is gone.
func (m *Model) keepSelection() {
	changes := m.Changes()
	if i := slices.IndexFunc(changes, func(c Change) bool { return c.ID == m.change }); i >= 0 {
		m.occurrence = min(m.occurrence, len(changes[i].Places)-1)
		return
	}
	m.change, m.occurrence = "", 0
	if len(changes) > 0 {
		m.change = changes[max(slices.IndexFunc(changes, Change.open), 0)].ID
	}
}

// inspect brings the selected pair's comparison up to the settings.
func (m *Model) inspect() {
	if pair := m.Current(); pair != nil {
		m.load(*pair)
	}
}

// Compare runs the selector and the full comparison on the selected pair again.
func (m *Model) Compare() {
	if s := m.sheetOf(m.Current()); s != nil {
		m.compare(s)
		m.announce(Shown)
	}
}

func (m *Model) load(pair result.Pair) {
	s := m.sheetOf(&pair)
	known := s != nil
	if !known {
		s = &sheet{pair: pair}
	}
	m.keep(s)
	if !known || !s.wanted.Equal(m.doc.App) {
		m.compare(s)
	} else if s.cancel == nil && pair.Key == m.key {
		m.lookAhead()
	}
}

// keep makes a sheet the latest used, and drops the oldest beyond a few.
func (m *Model) keep(s *sheet) {
	const most = 3
	m.sheets = append(slices.DeleteFunc(m.sheets, func(other *sheet) bool { return other == s }), s)
	for len(m.sheets) > most {
		oldest := slices.IndexFunc(m.sheets, func(other *sheet) bool { return other != m.sheetOf(m.Current()) })
		m.sheets[oldest].stop()
		m.sheets = slices.Delete(m.sheets, oldest, oldest+1)
	}
}

func (s *sheet) stop() {
	if s.cancel != nil {
		s.cancel()
		s.cancel = nil
	}
}

func (m *Model) compare(s *sheet) {
	s.stop()
	ctx, cancel := context.WithCancel(m.ctx)
	s.wanted, s.cancel = m.doc.App, cancel
	dir, pair, app, earlier, pictures := m.dir, s.pair, m.doc.App, s.inspection, s.pictures
	m.background(func() func() {
		var inspection *run.Inspection
		var err error
		if earlier != nil {
			inspection, err = earlier.Again(ctx, app)
		} else if inspection, err = run.Inspect(ctx, dir, pair, app); err == nil {
			var both sync.WaitGroup
			both.Go(func() { pictures[viewer.Production] = viewer.NewPicture(inspection.Production.Image) })
			pictures[viewer.Staging] = viewer.NewPicture(inspection.Staging.Image)
			both.Wait()
		}
		if err != nil {
			inspection = &run.Inspection{Pair: orFailed(pair, pair, err)}
		}
		return func() {
			if ctx.Err() == nil {
				s.stop()
				s.app, s.inspection, s.pictures = app, inspection, pictures
				m.compared(s)
			}
		}
	})
}

func (m *Model) compared(s *sheet) {
	pair := m.Pair(s.pair.Key)
	if pair == nil || !sameCaptures(*pair, s.pair) {
		return
	}
	s.pair = s.inspection.Pair
	// A response is nearly always judged as before, and listing a large suite anew is slow.
	judged, by, topics := s.pair, rulesFor(s.app, s.pair), Topic(0)
	if m.approvals.Apply(&judged); pair.Kind != result.Response || m.judged[pair.Key] != by || !reflect.DeepEqual(judged, *pair) {
		m.put(s.pair, by)
		topics = Pages
	}
	m.judgeNext()
	if pair.Key != m.key {
		m.announce(topics)
		return
	}
	m.keepSelection()
	m.announce(topics | Shown | Selection)
	m.lookAhead()
}

// lookAhead loads the pair that the tester is likely to see next, unless it is
// so large that holding it too would strain memory.
func (m *Model) lookAhead() {
	const largest = 64 << 20 // pixels
	// What is decided on this page is decided on the others too, which are then passed over.
	here := m.Changes()
	isNew := func(c Change) bool {
		return c.open() && !slices.ContainsFunc(here, func(shown Change) bool { return shown.ID == c.ID })
	}
	next, ok := m.nextPage(1, func(p *result.Pair) bool { return m.Tally(p).Open > 0 && slices.ContainsFunc(m.changesOf(p), isNew) })
	if !ok {
		next, ok = m.nextPage(1, func(*result.Pair) bool { return true })
	}
	if ok && next.Key != m.key && m.job == nil && m.sheetOf(next) == nil && next.Staging.Size[0]*next.Staging.Size[1] <= largest {
		m.load(*next)
	}
}

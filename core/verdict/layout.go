package verdict

import (
	"cmp"

	"pagepair/core/compare"
	"pagepair/core/result"
)

// layoutOpinion is silent unless the layout decides, or a zone keeps its layout.
func layoutOpinion(r Rules, pair *result.Pair, e Evidence) []opinion {
	s := compare.LayoutSettings{Slack: r.LayoutSlack, OtherData: pair.Kind != result.Browsers, Include: r.Include, Name: r.Name, Width: r.Width}
	for _, z := range r.Exclude {
		if !z.Layout {
			s.Exclude = append(s.Exclude, z)
		} else if z.AppliesTo(r.Name, r.Width) && !r.Decides(result.Layout) {
			s.Only = append(s.Only, z)
		}
	}
	both := min(len(e.Screens[0]), len(e.Screens[1]))
	if pair.Kind == result.Files || both == 0 || !r.Decides(result.Layout) && s.Only == nil {
		return nil
	}
	o := opinion{oracle: result.Layout, fatal: true}
	for n := range both {
		// Under equal pictures, other elements are nothing that a visitor could see.
		if s.OtherData && e.screen(0, n).equals(e.screen(1, n)) {
			continue
		}
		production, staging := e.sides(pair, n)
		changes, err := compare.Layout(production, staging, s)
		for _, change := range changes {
			change.Screen = n
			o.changes = append(o.changes, change)
		}
		o.err = cmp.Or(o.err, err)
	}
	o.differs = len(o.changes) > 0
	return []opinion{o}
}

package ticket

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/explore"
	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/result"
)

// steps tell a person how to come to a place.
func (s Source) steps(at result.Place) (steps []string) {
	pair := at.Pair
	if pair.Role != "" && !strings.EqualFold(pair.Role, project.Guest) {
		steps = append(steps, "Sign in as "+pair.Role)
	} else if pair.Role == "" && s.app.Login.Any() && pair.Staging.URL != "" {
		steps = append(steps, "Sign in")
	}
	if pair.Request != nil {
		steps = append(steps, s.requests(pair)...)
	} else {
		route := s.route(pair)
		open := "Open " + cmp.Or(pair.Staging.URL, pair.Name)
		if base, err := crawl.ParseBase(pair.Staging.Base); err == nil && pair.Staging.URL != "" {
			open = "Open " + base.URL(crawl.NewMoves(s.app.Moved).OnStaging(route.Path)) // the pair's address is where redirects and steps ended
		}
		if pair.Viewport[0] > 0 {
			open += fmt.Sprintf(" in a window %d px wide", pair.Viewport[0])
		}
		steps = append(steps, open)
		for _, step := range route.Steps {
			if step.Action != browser.Shot {
				steps = append(steps, step.Words())
			}
		}
	}
	if at.Screen > 0 {
		steps = append(steps, "Look at “"+pair.TitleOf(at.Screen)+"”")
	} else if top := int(float64(at.Staging[1]) / max(pair.Staging.Scale, 1)); pair.Viewport[1] > 0 && top > pair.Viewport[1]*3/4 {
		steps = append(steps, fmt.Sprintf("Scroll down about %d px", top/100*100))
	}
	for i := range steps {
		steps[i] = report.OneLine(steps[i])
	}
	return steps
}

func (s Source) route(pair *result.Pair) explore.Route {
	if s.usage != nil {
		if i := slices.IndexFunc(s.usage.States, func(state explore.State) bool { return state.Name == pair.Title }); i >= 0 {
			return s.usage.States[i].Route
		}
	}
	route := explore.Route{Path: pair.Name}
	if i := slices.Index(s.app.Items(), pair.Item); i >= 0 {
		if route.Steps = s.app.Pages[i].Steps; pair.Steps > 0 {
			route.Steps = route.Steps[:min(pair.Steps, len(route.Steps))]
		}
	}
	return route
}

// requests are those of the pair's test case, up to its own.
func (s Source) requests(last *result.Pair) (steps []string) {
	for i := range s.run.Pairs {
		pair := &s.run.Pairs[i]
		if pair.Request == nil || pair.Case != last.Case {
			continue
		}
		step := "Send " + pair.Request.Method + " " + pair.Name
		for n, p := range pair.Request.Parameters {
			step += []string{" with ", ", "}[min(n, 1)] + p.Name + "=" + p.Value
		}
		if steps = append(steps, step); pair.Key == last.Key {
			break
		}
	}
	return steps
}

package flows

import (
	"context"
	"slices"
	"strconv"

	"pagepair/core/browser"
	"pagepair/core/project"
)

// hear turns what the tester has done into steps.
func (r *Recording) hear(ctx context.Context, all bool) {
	if r.watched == nil {
		return
	}
	deeds, open := r.watched.Deeds(ctx, all)
	if !open {
		r.closeBrowser()
	}
	if len(deeds) > 0 || !open {
		r.change(func(s *State) {
			s.Open = open
			for _, deed := range deeds {
				r.add(s, deed)
			}
		})
		r.pairUp(ctx) // a side that has stopped has its part of a new shot already
	}
}

// add makes a deed a step that can be written down.
func (r *Recording) add(s *State, deed browser.Deed) {
	step, steps := deed.Step, s.Page.Steps
	switch {
	case deed.Unrecorded != "":
		s.Notice = deed.Unrecorded
		return
	case step.Action == "" || slices.ContainsFunc(s.Prepare, step.Repeats):
		return
	case step.Action == browser.Shot && len(steps) > 0 && steps[len(steps)-1].Action == browser.Shot:
		s.Notice = "Nothing has been done since the last comparison."
		return
	case step.Action == browser.Shot:
		s.Page.Steps, s.Notice = append(steps, browser.Step{Action: browser.Shot, Value: titleAfter(steps)}), ""
		return
	case step.Action == browser.Go && !step.InHistory():
		var onSite bool
		if step.Value, onSite = r.v.Place(r.v.Staging(), step.Value); !onSite {
			s.Notice = "That address is not on staging, so going there is not recorded."
			return
		}
	case step.Action == browser.Type && len(steps) > 0 && steps[len(steps)-1].Action == browser.Type && steps[len(steps)-1].Selector == step.Selector:
		// More of the same text. No side has taken the step yet.
		step.Name, steps = steps[len(steps)-1].Name, steps[:len(steps)-1]
		s.Secrets = slices.DeleteFunc(slices.Clone(s.Secrets), func(p browser.Pair) bool { return s.Page.Steps[len(steps)].Value == "${"+p.Name+"}" })
	}
	if step.Value = project.Escape(step.Value); step.Action == browser.Type && step.Value != "" {
		step.Value = r.concealed(s, step, deed)
	}
	s.Page.Steps, s.Notice = append(steps, step), ""
}

// titleAfter names a shot by the last thing that was clicked, filled in or gone to.
func titleAfter(steps []browser.Step) string {
	for _, step := range slices.Backward(steps) {
		if name := browser.ParseTarget(step.Selector).Name; name != "" {
			return name
		} else if step.Action == browser.Go && !step.InHistory() {
			return step.Value
		} else if step.Action == browser.Shot {
			break
		}
	}
	if len(steps) == 0 {
		return "Start"
	}
	return "After step " + strconv.Itoa(len(steps))
}

// concealed is a ${NAME} for a text that went into a password field, or that is one of the project's secrets.
func (r *Recording) concealed(s *State, step browser.Step, deed browser.Deed) string {
	taken := r.env.Written.Names()
	for _, name := range taken {
		if value, _ := r.env.Lookup(name); value == deed.Step.Value {
			return "${" + name + "}"
		}
	}
	for _, secret := range s.Secrets {
		if secret.Value == deed.Step.Value && !deed.Secret {
			return "${" + secret.Name + "}"
		}
		taken = append(taken, secret.Name)
	}
	if !deed.Secret {
		return step.Value
	}
	target := browser.ParseTarget(step.Selector)
	name := project.NewName(s.Page.Name+" "+target.Name, taken)
	s.Secrets = append(slices.Clone(s.Secrets), browser.Pair{Name: name, Value: deed.Step.Value})
	return "${" + name + "}"
}

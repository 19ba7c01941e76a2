package flows

import (
	"context"
	"errors"
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/secret"
	"pagepair/core/source"
)

// SignIn is a login that was recorded. It holds the passwords, and so is kept in memory only.
type SignIn struct {
	Path  string
	Deeds []browser.Deed
}

// SignInTake says where to record one.
type SignInTake struct {
	Side result.SideName
	// Done ends the recording when it is closed, as does closing the browser.
	Done <-chan struct{}
	// Tell gets the steps so far in plain words, with no password in them.
	Tell func(steps []string)
}

// RecordSignIn shows a side as a guest sees it, and returns what the tester did to sign in.
func RecordSignIn(ctx context.Context, env *source.Env, take SignInTake) (SignIn, error) {
	w, err := watcher(env)
	if err != nil {
		return SignIn{}, err
	}
	s, err := env.Guest(take.Side)
	if err != nil {
		return SignIn{}, err
	}
	watched, err := w.Watch(ctx, browser.Choice(env.App.Browsers[0]), env.Request(s, "/", env.App.Viewports[0]))
	if err != nil {
		return SignIn{}, err
	}
	defer watched.Close()
	var deeds []browser.Deed
	for last := false; !last; {
		select {
		case <-ctx.Done():
			return SignIn{}, ctx.Err()
		case <-take.Done:
			last = true
		default:
		}
		more, open := watched.Deeds(ctx, last)
		if last, deeds = last || !open, append(deeds, more...); len(more) > 0 {
			take.Tell(wordsOf(deeds, s.Base.Name))
		}
	}
	return signInOf(slices.DeleteFunc(deeds, func(d browser.Deed) bool { return slices.ContainsFunc(env.App.Prepare, d.Step.Repeats) }), s.Base.Name)
}

func wordsOf(deeds []browser.Deed, nameOf func(string) (string, bool)) (lines []string) {
	for _, d := range lastTexts(deeds) {
		switch name, onSite := nameOf(d.Step.Value); {
		case d.Step.Action == "" || d.Step.Action == browser.Shot:
			continue
		case d.Secret:
			d.Step.Value = "••••••••"
		case d.Step.Action == browser.Go && onSite:
			d.Step.Value = withoutTokens(name)
		}
		lines = append(lines, d.Step.Words())
	}
	return lines
}

// lastTexts types into each field once: where it was first typed into, and what it held last.
func lastTexts(deeds []browser.Deed) (kept []browser.Deed) {
	for _, d := range deeds {
		i := slices.IndexFunc(kept, func(k browser.Deed) bool { return k.Step.Action == browser.Type && k.Step.Selector == d.Step.Selector })
		if d.Step.Action == browser.Type && i >= 0 {
			kept[i] = d
		} else {
			kept = append(kept, d)
		}
	}
	return kept
}

// signInOf keeps what leads from the sign-in page to the sending of the password. A login is taken
// on production with no guard, so whatever the tester did after that must not be part of it.
func signInOf(deeds []browser.Deed, nameOf func(string) (string, bool)) (SignIn, error) {
	isPassword := func(d browser.Deed) bool { return d.Secret && d.Step.Value != "" }
	first := slices.IndexFunc(deeds, isPassword)
	if first < 0 {
		return SignIn{}, errors.New("no password was typed. For a sign-in that needs none, as by a link in an e-mail, use Run › Sign in myself")
	} else if slices.ContainsFunc(deeds, func(d browser.Deed) bool { return d.Once }) {
		return SignIn{}, errors.New("this sign-in needs a code that works only once, so it cannot be repeated. Use a test account without one, or Run › Sign in myself")
	}
	// A wrong password is typed again, into the same field.
	last := first
	for i, d := range deeds {
		if isPassword(d) && d.Step.Selector == deeds[first].Step.Selector {
			last = i
		}
	}
	sends := func(d browser.Deed) bool {
		t := browser.ParseTarget(d.Step.Selector)
		aside := t.Kind == "checkbox" || t.Kind == "radio" || t.Kind == "switch" || strings.Contains(strings.ToLower(t.Name), "password")
		return d.Step.Action == browser.Click && !aside || d.Step.Action == browser.Press && d.Step.Value == "Enter"
	}
	end := slices.IndexFunc(deeds[last:], sends)
	if end < 0 {
		return SignIn{}, errors.New("the form was not sent. Sign in fully before you end the recording")
	}
	retried := slices.DeleteFunc(slices.Clone(deeds[first:last]), func(d browser.Deed) bool { return d.Step.Action != browser.Type })
	all := slices.Concat(deeds[:first], retried, deeds[last:last+end+1])

	in := SignIn{Path: "/"}
	start := 0
	for i, d := range all[:slices.IndexFunc(all, func(d browser.Deed) bool { return d.Step.Action == browser.Type })] {
		if name, onSite := nameOf(d.Page); onSite {
			in.Path, start = withoutTokens(name), i
		}
	}
	in.Deeds = slices.DeleteFunc(lastTexts(all[start:]), func(d browser.Deed) bool {
		return d.Step.Action == "" || d.Step.Action == browser.Go || d.Step.Action == browser.Upload || d.Step.Action == browser.Shot || d.Step.Action == browser.Press && d.Step.Value != "Enter"
	})
	return in, nil
}

// withoutTokens drops the parameters that hold for one visit or name a side.
func withoutTokens(name string) string {
	rest, route, hasRoute := strings.Cut(name, "#")
	where, query, _ := strings.Cut(rest, "?")
	kept := slices.DeleteFunc(strings.Split(query, "&"), func(parameter string) bool {
		key, value, _ := strings.Cut(parameter, "=")
		return value == "" || secret.MayBe(key, value) || secret.IsToken(key) || strings.HasPrefix(value, "http")
	})
	if name = strings.TrimSuffix(where+"?"+strings.Join(kept, "&"), "?"); hasRoute {
		name += "#" + route
	}
	return name
}

// Field is one that was typed into.
type Field struct {
	Label, Text string
	Secret      bool
}

// Fields are in the order of their steps.
func (in SignIn) Fields() (fields []Field) {
	for _, d := range in.Deeds {
		if d.Step.Action == browser.Type {
			target := browser.ParseTarget(d.Step.Selector)
			if target.Name == "" {
				target.Name = target.CSS
			}
			fields = append(fields, Field{target.Name, d.Step.Value, d.Secret})
		}
	}
	return fields
}

// Login types the given texts, one for each of the Fields. Each password becomes a ${NAME} that starts with
// some words and is none of those taken. secrets holds their values.
func (in SignIn) Login(texts []string, words string, taken []string) (login *browser.Login, secrets []browser.Pair) {
	login = &browser.Login{Path: project.Escape(in.Path)}
	for _, d := range in.Deeds {
		step := d.Step
		if step.Action == browser.Type {
			if step.Value = project.Escape(texts[0]); d.Secret {
				name := project.NewName(words+" password", taken)
				step.Value, taken, secrets = "${"+name+"}", append(slices.Clone(taken), name), append(secrets, browser.Pair{Name: name, Value: texts[0]})
			}
			texts = texts[1:]
		}
		login.Steps = append(login.Steps, step)
	}
	// What ends the steps is written as the form that it is.
	send := login.Steps[len(login.Steps)-1]
	form := len(login.Steps) - 1
	for form > 0 && login.Steps[form-1].Action == browser.Type {
		form--
	}
	if form == len(login.Steps)-1 {
		return login, secrets
	}
	for _, step := range login.Steps[form : len(login.Steps)-1] {
		login.Fields = append(login.Fields, browser.Pair{Name: step.Selector, Value: step.Value})
	}
	if login.Steps, login.Submit = login.Steps[:form], send.Selector; form == 0 {
		login.Steps = nil
	}
	return login, secrets
}

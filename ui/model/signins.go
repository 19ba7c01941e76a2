package model

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/core/source/flows"
)

// KeyStore is the system's place for passwords. Its calls may wait for the user to unlock it.
type KeyStore interface {
	Get(name string) (string, error)
	Set(name, value string) error
}

// SignIns records logins, and keeps their passwords.
type SignIns struct {
	events     *Events
	background *background
	doc        *Document
	runner     *Runner
	keys       KeyStore
}

// HasKeyStore reports whether passwords can be kept after the program ends.
func (s *SignIns) HasKeyStore() bool { return s.keys != nil }

// keyOf ties a name to the project's sites, so that no other project can have its value sent elsewhere.
// It is empty if those are not written out.
func (s *SignIns) keyOf(name string) string {
	if sites := s.doc.sites(); s.keys != nil && sites != "" && !strings.Contains(sites, "${") {
		return name + " for " + sites
	}
	return ""
}

// Recall gives the names the values that the key store has, and passes on the others.
func (s *SignIns) Recall(names []string, then func(missing []string)) {
	if len(names) == 0 || s.keyOf(names[0]) == "" {
		then(names)
		return
	}
	keys, answer := make([]string, len(names)), s.background.wayBack()
	for i, name := range names {
		keys[i] = s.keyOf(name)
	}
	go func() { // nothing waits for it, since a prompt to unlock cannot be cancelled
		values := make([]string, len(keys))
		for i, key := range keys {
			values[i], _ = s.keys.Get(key) // the tester is then asked
		}
		answer(func() {
			var missing []string
			for i, name := range names {
				if values[i] == "" {
					missing = append(missing, name)
				} else {
					s.doc.SetSecret(name, values[i])
				}
			}
			then(missing)
		})
	}()
}

// Give sets the values of some names. With keep, they go into the key store too.
func (s *SignIns) Give(secrets []browser.Pair, keep bool) {
	var kept []browser.Pair
	for _, secret := range secrets {
		if s.doc.SetSecret(secret.Name, secret.Value); keep && s.keyOf(secret.Name) != "" {
			kept = append(kept, browser.Pair{Name: s.keyOf(secret.Name), Value: secret.Value})
		}
	}
	answer := s.background.wayBack()
	go func() {
		for _, secret := range kept {
			if err := s.keys.Set(secret.Name, secret.Value); err != nil {
				answer(func() {
					s.events.fail("Keeping the passwords", fmt.Errorf("the system's key store did not take them (%w). They work until you quit, and are then asked for again", err))
				})
				return
			}
		}
	}()
}

// Record opens a visible browser until take.Done is closed. take.Tell and ended run on the
// model's goroutine, and ended gets nil if no sign-in was recorded.
func (s *SignIns) Record(take flows.SignInTake, ended func(*flows.SignIn)) {
	const title = "Recording the sign-in"
	tell, answer := take.Tell, s.background.wayBack()
	take.Tell = func(steps []string) { answer(func() { tell(steps) }) }
	s.runner.begin(title, nil, func(ctx context.Context, o run.Options) func() {
		in, err := run.RecordSignIn(ctx, o, take)
		return func() {
			if err == nil {
				ended(&in)
			} else {
				ended(nil)
			}
			s.events.fail(title, err)
		}
	})
}

// NewLogin is a sign-in that was recorded, and what each side gets typed into its fields.
type NewLogin struct {
	Role string
	flows.SignIn
	// Texts has no entry for a side that keeps the login it has.
	Texts map[result.SideName][]string
	// Keep puts the passwords into the key store.
	Keep bool
}

// Add tries a login in a hidden browser, and gives it to the project if it works. ended gets why not.
func (s *SignIns) Add(n NewLogin, ended func(error)) {
	app := s.doc.App().Clone()
	old := app.LoginOf(n.Role)
	all, fresh := project.Logins{Production: old.For(result.Production), Staging: old.For(result.Staging)}, project.Logins{}
	var secrets []browser.Pair
	for side, at := range map[result.SideName][2]**browser.Login{result.Production: {&all.Production, &fresh.Production}, result.Staging: {&all.Staging, &fresh.Staging}} {
		if texts, ok := n.Texts[side]; ok {
			*at[0] = nil // its names are free again
			app.SetLogin(n.Role, all)
			login, own := n.Login(texts, n.Role+" "+string(side), app.Names())
			*at[0], *at[1], secrets = login, login, append(secrets, own...)
		}
	}
	s.runner.begin("Trying the sign-in", nil, func(ctx context.Context, o run.Options) func() {
		known := o.Lookup
		o.Lookup = func(name string) (string, bool) {
			if i := slices.IndexFunc(secrets, func(p browser.Pair) bool { return p.Name == name }); i >= 0 {
				return secrets[i].Value, true
			}
			return known(name)
		}
		err := run.TryLogin(ctx, o, fresh)
		return func() {
			if err == nil {
				s.Give(secrets, n.Keep)
				s.doc.Edit("Record a sign-in", func(app *project.App) { app.SetLogin(n.Role, all) })
				if n.Role == "" {
					s.runner.forgetSignIns(n.Texts)
				}
			}
			ended(err)
		}
	})
}

// forgetSignIns drops those that were made by hand on the sides that now have a login.
func (r *Runner) forgetSignIns(sides map[result.SideName][]string) {
	for side := range sides {
		*r.sessionOf(side) = browser.Session{}
	}
}

package run

import (
	"context"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/source/flows"
	"pagepair/core/store"
	"pagepair/core/visit"
)

// RecordFlow records a flow. The files of its pairs go into o.Out, which gets no result.
func RecordFlow(ctx context.Context, o Options, take flows.Take) (flows.State, error) {
	o.Jobs = max(o.Jobs, 3) // each side keeps a page open, and a sign-in needs another
	return with(o, func(d *driver) (_ flows.State, err error) {
		if d.env.Folder, err = store.Create(o.Out, o.Inputs()); err != nil {
			return flows.State{}, err
		}
		defer d.env.Folder.Close()
		return flows.Record(ctx, d.env, take, func(pair *result.Pair) { d.publish(ctx, pair) })
	})
}

// RecordSignIn is flows.RecordSignIn for a project.
func RecordSignIn(ctx context.Context, o Options, take flows.SignInTake) (flows.SignIn, error) {
	o.App.Login, o.App.Roles, o.App.Pages = project.Logins{}, nil, nil // their passwords are not needed
	return with(o, func(d *driver) (flows.SignIn, error) { return flows.RecordSignIn(ctx, d.env, take) })
}

// TryLogin signs in with some logins, on the sides that the project has.
func TryLogin(ctx context.Context, o Options, login project.Logins) error {
	o.App.Login, o.App.Roles, o.App.Pages, o.Sessions = login, nil, nil, browser.Sessions{}
	o.App.Browsers = o.App.Browsers[:min(len(o.App.Browsers), 1)]
	_, err := with(o, func(d *driver) (*visit.Visitor, error) {
		v, err := d.env.OpenSites(ctx)
		if err == nil {
			v.Close()
		}
		return nil, err
	})
	return err
}

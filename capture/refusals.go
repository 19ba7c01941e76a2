package capture

import (
	"context"
	"fmt"
	"slices"

	"pagepair/capture/engine"
	"pagepair/core/browser"
)

// complaints is what a page shows to be wrong; see page/complaints.js.
type complaints struct {
	Messages, Fields      []string
	AsksPassword, SignOut bool
}

func (c complaints) texts() (all []string) {
	for _, message := range c.Messages {
		all = append(all, fmt.Sprintf("the message “%s”", message))
	}
	for _, field := range c.Fields {
		all = append(all, fmt.Sprintf("the field “%s” being marked as wrong", field))
	}
	return all
}

// refusals is what a flow has seen so far, by which a page that turns a write down is known.
type refusals struct {
	// acted is the number of the latest step that was no wait.
	acted    int
	earlier  []string
	signedIn bool
}

// hearRefusal tells the watch if a flow's page has begun to complain, or has ended the sign-in.
func (t *tab) hearRefusal(ctx context.Context) error {
	if t.request.Halted == nil {
		return nil
	}
	now, err := call[complaints](ctx, t, engine.Top, "complaints", none(nil))
	if err != nil {
		return err
	}
	r := &t.refusals
	fresh := slices.DeleteFunc(now.texts(), func(text string) bool { return slices.Contains(r.earlier, text) })
	r.earlier = append(r.earlier, fresh...)
	// A site may well ask for a new password at once.
	if r.signedIn && !now.SignOut && now.AsksPassword && !slices.ContainsFunc(t.typed, func(typed browser.Typed) bool { return typed.Secret }) {
		fresh = append(fresh, "the sign-in page")
	}
	if r.signedIn = now.SignOut; len(fresh) > 0 {
		t.watch.Complained(r.acted, fresh[0])
	}
	return nil
}

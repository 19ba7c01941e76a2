package capture

import (
	"context"
	"slices"

	"pagepair/capture/engine"
	"pagepair/core/secret"
)

// cover hides the secrets that a frozen frame shows as text.
func (t *tab) cover(ctx context.Context, frame engine.Frame) error {
	secrets := slices.Clone(t.request.Secrets)
	for _, typed := range t.typed {
		if typed.Secret {
			secrets = append(secrets, typed.Text)
		}
	}
	if len(secrets) == 0 {
		return nil
	}
	text, err := call[string](ctx, t, frame, "shownText", none(nil))
	if shown := secret.Of(secrets...).In(text); err == nil && len(shown) > 0 {
		_, err = call[none](ctx, t, frame, "cover", shown)
	}
	return err
}

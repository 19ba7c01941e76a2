package capture

import (
	"context"
	"slices"

	"pagepair/capture/engine"
	"pagepair/core/secret"
)

// cover hides the secrets that a frame shows as text, and spells the site's address as the other side does.
func (t *tab) cover(ctx context.Context, frame engine.Frame) error {
	if len(t.request.Aliases) > 0 {
		if _, err := call[none](ctx, t, frame, "alias", t.request.Aliases); err != nil {
			return err
		}
	}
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

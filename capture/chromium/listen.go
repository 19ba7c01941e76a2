package chromium

import (
	"cmp"
	"context"

	"github.com/go-rod/rod/lib/proto"
)

func (t *tab) Listen(ctx context.Context, function string, hear func(string)) error {
	t.hear.Store(&hear)
	return cmp.Or(proto.RuntimeAddBinding{Name: function}.Call(t.in(ctx)), proto.PageSetInterceptFileChooserDialog{Enabled: true}.Call(t.in(ctx)))
}

func (t *tab) HandOver(ctx context.Context) error {
	return cmp.Or(proto.PageSetInterceptFileChooserDialog{}.Call(t.in(ctx)), proto.PageBringToFront{}.Call(t.in(ctx)))
}

func (t *tab) PathOf(ctx context.Context, expression string) (string, error) {
	file, err := proto.RuntimeEvaluate{Expression: expression}.Call(t.in(ctx))
	if err != nil {
		return "", err
	}
	info, err := proto.DOMGetFileInfo{ObjectID: file.Result.ObjectID}.Call(t.in(ctx))
	if err != nil {
		return "", err
	}
	return info.Path, nil
}

package model

import (
	"context"
	"os"
	"sync"
)

// background runs slow work, and holds files and servers, for as long as one project
// or run is open.
type background struct {
	dispatch func(func())
	workers  sync.WaitGroup
	// ctx ends when what is open is closed. Work holds on to the one that it began
	// under, so a late answer cannot touch what is opened next.
	ctx      context.Context
	cancel   context.CancelFunc
	releases []func()
}

func newBackground(dispatch func(func())) *background {
	b := &background{dispatch: dispatch}
	b.restart()
	return b
}

// do runs work on another goroutine, where it must not touch any part, and then the
// function that it returns on the model's.
func (b *background) do(work func() (then func())) {
	answer := b.wayBack()
	b.workers.Go(func() { answer(work()) })
}

// wayBack lets any goroutine have a function run on the model's, unless something
// else has been opened meanwhile.
func (b *background) wayBack() func(then func()) {
	ctx := b.ctx
	return func(then func()) {
		b.dispatch(func() {
			if ctx.Err() == nil {
				then()
			}
		})
	}
}

// atClose has something freed when what is open is closed, after all work has ended.
func (b *background) atClose(release func()) { b.releases = append(b.releases, release) }

// temporary makes a folder that lasts as long as what is open.
func (b *background) temporary() (string, error) {
	dir, err := os.MkdirTemp("", "pagepair-run-")
	if err == nil {
		b.atClose(func() { _ = os.RemoveAll(dir) })
	}
	return dir, err
}

// stop ends all work and waits for it. Temporary files stay until restart.
func (b *background) stop() {
	b.cancel()
	b.workers.Wait()
}

// restart frees what the stopped work held, and takes work again.
func (b *background) restart() {
	for _, release := range b.releases {
		release()
	}
	b.releases = nil
	b.ctx, b.cancel = context.WithCancel(context.Background())
}

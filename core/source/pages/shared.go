package pages

import (
	"context"
	"sync"

	"pagepair/core/visit"
)

// sharedShots are one page's. A flow is taken once for all its stages, and staging's shots serve the pairs between browsers too.
type sharedShots struct {
	mu    sync.Mutex
	shots map[string]func() []visit.Shot
}

// shoot shares nothing if s is nil.
func (s *sharedShots) shoot(ctx context.Context, v *visit.Visitor, site *visit.Site, view visit.View) visit.Shot {
	if s == nil {
		return v.Shoot(ctx, site, view)
	}
	key := string(site.Side) + viewKey(view.Browser, view.Viewport)
	s.mu.Lock()
	if s.shots == nil {
		s.shots = map[string]func() []visit.Shot{}
	}
	if s.shots[key] == nil {
		s.shots[key] = sync.OnceValue(func() []visit.Shot { return v.ShootAll(ctx, site, view) })
	}
	shots := s.shots[key]
	s.mu.Unlock()
	return shots()[view.Stage]
}

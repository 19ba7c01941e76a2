package pages

import (
	"cmp"
	"context"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/source"
	"pagepair/core/store"
	"pagepair/core/visit"
	"pagepair/core/zone"
)

// A sampler picks a few pages of each template. It groups pages by their addresses, and reads
// the HTML of some in each group until no other structure has turned up for a while.
type sampler struct {
	env *source.Env
	v   *visit.Visitor
	// names are all that were found, and picked those that are to be compared.
	names  []string
	picked map[string]bool
	groups map[string]*group // by shape
}

type group struct {
	templates []*template
	// idle counts the pages that were read since the last new template, and named those that were read for their names.
	idle, named int
}

type template struct {
	structure crawl.Structure
	picked    int
}

const (
	// readAtOnce is also the most pages that are read in vain.
	readAtOnce = 4
	mostNamed  = 200
)

// settled reports whether a template that is as common as the others would have turned up, but for 1 time in 400.
func (g *group) settled() bool { return g.idle >= max(20, 6*len(g.templates)) }

func newSampler(env *source.Env, v *visit.Visitor) *sampler {
	return &sampler{env: env, v: v, picked: map[string]bool{}, groups: map[string]*group{}}
}

// thin takes out of the frontier the waiting pages that others stand for, and returns them.
func (s *sampler) thin(ctx context.Context, frontier *crawl.Frontier) (leftOut []Page, err error) {
	client, err := s.v.Browsers[0].Client(s.v.Sites[0].Now())
	if err != nil {
		return nil, err
	}
	defer client.CloseIdleConnections()
	// A redirect may lead to an action.
	client.Timeout, client.CheckRedirect = s.env.App.Timeout, func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	frontier.Thin(func(waiting []string) []string {
		fresh := slices.DeleteFunc(slices.Clone(waiting), func(name string) bool { return s.picked[name] })
		s.names = append(s.names, fresh...)
		shapes, byShape := crawl.Shapes(s.names), map[string][]string{}
		for _, name := range fresh {
			byShape[shapes[name]] = append(byShape[shapes[name]], name)
		}
		for _, shape := range slices.Sorted(maps.Keys(byShape)) {
			s.pick(ctx, client, shape, byShape[shape])
		}
		return slices.DeleteFunc(waiting, func(name string) bool {
			asked := slices.Contains(s.env.Only, name) || slices.Contains(s.env.Only, zone.Literal(name))
			if s.picked[name] = s.picked[name] || asked; !s.picked[name] {
				page := found(visit.Link{Name: name})
				page.template = shapes[name]
				leftOut = append(leftOut, page)
			}
			return !s.picked[name]
		})
	})
	return leftOut, ctx.Err()
}

func (s *sampler) pick(ctx context.Context, client *http.Client, shape string, names []string) {
	g := s.groups[shape]
	if g == nil && len(names) <= s.env.App.Sample {
		for _, name := range names {
			s.picked[name] = true
		}
		return
	}
	g = cmp.Or(g, &group{})
	s.groups[shape] = g
	s.env.Progress.Doing("Finding the templates of " + shape)
	// By digest, so that a page which comes or goes leaves the others' places as they are.
	order := map[string]string{}
	for _, name := range names {
		order[name] = strconv.FormatBool(!crawl.LooksNamed(name)) + store.Digest([]byte(name))
	}
	slices.SortFunc(names, func(a, b string) int { return strings.Compare(order[a], order[b]) })
	for some := range slices.Chunk(names, readAtOnce) {
		if g.settled() && (!crawl.LooksNamed(some[0]) || g.named >= mostNamed) || ctx.Err() != nil {
			return
		}
		structures := make([]crawl.Structure, len(some))
		var each sync.WaitGroup
		for i, name := range some {
			each.Go(func() { structures[i] = s.read(ctx, client, name) })
		}
		each.Wait()
		for i, name := range some {
			if s.picked[name] = g.takes(structures[i], s.env.App.Sample); crawl.LooksNamed(name) && g.named < mostNamed {
				g.named, g.idle = g.named+1, 0
			}
		}
	}
}

// takes reports whether a page with that structure is to be compared. One that could not be read is.
func (g *group) takes(structure crawl.Structure, sample int) bool {
	if structure == nil {
		return true
	}
	i := slices.IndexFunc(g.templates, func(t *template) bool { return t.structure.Like(structure) })
	if g.idle++; i < 0 {
		i, g.idle, g.templates = len(g.templates), 0, append(g.templates, &template{structure: structure})
	}
	if g.templates[i].picked == sample {
		return false
	}
	g.templates[i].picked, g.idle = g.templates[i].picked+1, 0
	return true
}

// read is nil if the page did not come.
func (s *sampler) read(ctx context.Context, client *http.Client, name string) crawl.Structure {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.v.Sites[0].URL(name), nil)
	if err != nil {
		return nil
	}
	response, err := client.Do(request)
	if err != nil {
		return nil
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return crawl.Structure{response.Status: true}
	}
	return crawl.StructureOf(io.LimitReader(response.Body, browser.MaxHTML))
}

package run

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"pagepair/core/compare"
	"pagepair/core/dom"
	"pagepair/core/picture"
	"pagepair/core/pixeldiff"
	"pagepair/core/probe"
	"pagepair/core/project"
	"pagepair/core/result"
)

// Inspection is a pair with its pictures in memory.
type Inspection struct {
	// Pair carries no approvals.
	Pair result.Pair
	// A side's Image is nil if the side is missing; Comparison is then nil.
	Production, Staging compare.Side
	Comparison          *compare.Comparison
	// Sources is nil if the pair has none.
	Sources *Sources
	// weighed spells the settings under which the HTML oracles last looked.
	weighed string
}

// Inspect loads a pair from the run folder dir and compares it with app's
// settings. It needs no browser.
func Inspect(ctx context.Context, dir string, pair result.Pair, app project.App) (*Inspection, error) {
	production, staging, err := readSides(dir, pair)
	if err != nil {
		return nil, err
	}
	sources, err := ReadSources(dir, pair)
	if err != nil {
		return nil, err
	}
	weigh(&pair, sources, app)
	i, err := inspect(ctx, pair, production, staging, app, picture.Decode)
	if err == nil {
		i.Sources, i.weighed = sources, sourceSettings(app, pair)
	}
	return i, err
}

// Again compares the same pictures with other settings, and leaves i as it is.
func (i *Inspection) Again(ctx context.Context, app project.App) (*Inspection, error) {
	next := &Inspection{Pair: i.Pair, Production: i.Production, Staging: i.Staging, Sources: i.Sources}
	// Dragging a rectangle must not wait for both sources to be parsed.
	if next.weighed = sourceSettings(app, i.Pair); i.Sources != nil && next.weighed != i.weighed {
		weigh(&next.Pair, i.Sources, app)
	}
	if i.Production.Image != nil && i.Staging.Image != nil {
		var err error
		if i.Pair.Kind == result.Browsers {
			next.Comparison, err = compare.Unlike(i.Production, i.Staging, settings(app, i.Pair))
		} else {
			next.Comparison, err = compare.Pair(ctx, i.Production, i.Staging, settings(app, i.Pair))
		}
		if err == nil {
			err = weighLayout(&next.Pair, i.Production, i.Staging, app)
		}
		if err != nil {
			return nil, err
		}
	}
	record(&next.Pair, next.Comparison, app)
	return next, nil
}

// Rejudge is Inspect for the verdict alone. It does not decode equal files.
func Rejudge(ctx context.Context, dir string, pair result.Pair, app project.App) (result.Pair, error) {
	sources, err := ReadSources(dir, pair)
	if err != nil {
		return pair, err
	}
	if weigh(&pair, sources, app); !pixelsCount(pair) || pair.Kind == result.Response {
		record(&pair, nil, app)
		return pair, nil
	}
	production, staging, err := readSides(dir, pair)
	if err != nil {
		return pair, err
	}
	return judge(ctx, pair, production, staging, app)
}

// encoded is a side as it is stored.
type encoded struct {
	picture  []byte // nil if the side is missing
	elements *dom.Snapshot
}

func readSides(dir string, pair result.Pair) (production, staging encoded, err error) {
	read := func(side result.Side) (e encoded, err error) {
		if side.Image == "" {
			return e, nil
		}
		if e.picture, err = readStored(dir, side.Image); err == nil {
			e.elements, err = readElements(dir, side.Elements)
		}
		return e, err
	}
	production, err = read(pair.Production)
	if err != nil || pair.Staging.Image == pair.Production.Image && pair.Staging.Elements == pair.Production.Elements {
		return production, production, err
	}
	staging, err = read(pair.Staging)
	return production, staging, err
}

// judge compares two valid pictures.
func judge(ctx context.Context, pair result.Pair, production, staging encoded, app project.App) (result.Pair, error) {
	if !pixelsCount(pair) {
		record(&pair, nil, app)
		return pair, nil
	}
	// Browsers draw differently, so between them pixels say nothing.
	if pair.Kind == result.Browsers || bytes.Equal(production.picture, staging.picture) {
		err := weighLayout(&pair, compare.Side{Elements: production.elements, Scale: pair.Production.Scale}, compare.Side{Elements: staging.elements, Scale: pair.Staging.Scale}, app)
		record(&pair, &compare.Comparison{}, app)
		return pair, err
	}
	var scratch picture.Scratch
	defer scratch.Release()
	i, err := inspect(ctx, pair, production, staging, app, scratch.Decode)
	if err != nil {
		return pair, err
	}
	return i.Pair, nil
}

func inspect(ctx context.Context, pair result.Pair, production, staging encoded, app project.App, pixels func([]byte) (*image.NRGBA, error)) (*Inspection, error) {
	i := &Inspection{
		Pair:       pair,
		Production: compare.Side{Elements: production.elements, Scale: pair.Production.Scale},
		Staging:    compare.Side{Elements: staging.elements, Scale: pair.Staging.Scale},
	}
	decode := func(data []byte, name string, side *compare.Side) (err error) {
		if data != nil {
			if side.Image, err = pixels(data); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		return nil
	}
	var both errgroup.Group
	both.Go(func() error { return decode(production.picture, pair.Production.Image, &i.Production) })
	equal := bytes.Equal(production.picture, staging.picture)
	if !equal {
		both.Go(func() error { return decode(staging.picture, pair.Staging.Image, &i.Staging) })
	}
	if err := both.Wait(); err != nil {
		return nil, err
	}
	if equal {
		i.Staging.Image = i.Production.Image
	}
	return i.Again(ctx, app)
}

func settings(app project.App, pair result.Pair) compare.Settings {
	return compare.Settings{
		Algorithm: probe.Algorithm(app.Algorithm), Seed: app.Seed, Budget: app.Budget, Tolerance: pixeldiff.Tolerance(app.Tolerance),
		Exclude: app.Exclude, Include: app.Include, Name: pair.Name, Width: pair.Viewport[0],
	}
}

// pixelsCount is false where one side is not the page that was asked for: the
// many differences from an error page would bury the one finding that matters.
func pixelsCount(pair result.Pair) bool {
	return pair.Error == "" && pair.Status != result.Skipped && !slices.ContainsFunc(pair.Changes, func(c result.Change) bool {
		return c.Oracle == result.Path && c.Kind != result.Changed
	})
}

// record replaces what an earlier comparison and approvals left in the pair.
// It shares no list with the pair as it was.
func record(pair *result.Pair, c *compare.Comparison, app project.App) {
	if pair.Error != "" || pair.Status == result.Skipped {
		return
	}
	pair.Warnings = sideWarnings(*pair)
	pair.Changes = append([]result.Change{}, pair.Changes...)
	pair.Oracles = maps.Clone(pair.Oracles)
	if c != nil && pixelsCount(*pair) && pair.Kind != result.Browsers {
		c.Fill(pair)
	}
	if !ForPair(app, *pair).Decides(pair.Kind, result.Pixels) {
		pair.Changes = slices.DeleteFunc(pair.Changes, func(c result.Change) bool { return c.Oracle == result.Pixels })
	}
	pair.Status = result.Same
	for i := range pair.Changes {
		pair.Changes[i].Approved, pair.Status = false, result.Different
	}
}

// sideWarnings says once what both sides warn of.
func sideWarnings(pair result.Pair) []string {
	warnings := []string{}
	for _, w := range pair.Production.Warnings {
		if !slices.Contains(pair.Staging.Warnings, w) {
			w = pair.Production.Label + ": " + w
		}
		warnings = append(warnings, w)
	}
	for _, w := range pair.Staging.Warnings {
		if !slices.Contains(pair.Production.Warnings, w) {
			warnings = append(warnings, pair.Staging.Label+": "+w)
		}
	}
	return warnings
}

// addFinding records something about the whole page or file. Its id covers the
// summary, which must therefore tell it from every other finding.
func addFinding(pair *result.Pair, kind result.ChangeKind, summary string) {
	pair.Oracles[result.Path], pair.Status = result.Different, result.Different
	pair.Changes = append(pair.Changes, result.Change{
		ID: compare.FindingID(result.Path, string(kind), summary), Oracle: result.Path, Kind: kind, Summary: summary,
	})
}

func fail(pair *result.Pair, message string) {
	pair.Status, pair.Error = result.Error, message
	pair.Warnings = sideWarnings(*pair)
}

// judgeInTurn is judge within the pipeline's bound on memory. A failure becomes the pair's.
func (p *pipeline) judgeInTurn(ctx context.Context, pair result.Pair, production, staging encoded) result.Pair {
	p.judging <- struct{}{}
	defer func() { <-p.judging }()
	judged, err := judge(ctx, pair, production, staging, p.app)
	if err != nil {
		fail(&judged, err.Error())
	}
	return judged
}

package run

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"pagepair/core/compare"
	"pagepair/core/picture"
	"pagepair/core/result"
	"pagepair/core/zone"
)

func (p *pipeline) matchFiles() ([]Match, error) {
	matches, err := MatchFiles(p.Dir, p.app.Files)
	if err == nil && matches[0].Kind == result.Response {
		err = p.checkCommands(result.Response)
	}
	return matches, err
}

func fileKey(m Match) string { return "files/" + m.Name }

func (p *pipeline) compareFiles(ctx context.Context) error {
	matches, err := p.matchFiles()
	if err != nil {
		return err
	}
	var work []func() error
	group, ctx := errgroup.WithContext(ctx)
	for _, m := range matches {
		if place, ours := p.enrol(fileKey(m), m.Name); ours {
			work = append(work, func() error {
				if ctx.Err() != nil {
					return nil
				}
				pair, err := p.compareMatch(ctx, m)
				if err == nil && ctx.Err() == nil {
					p.finish(place, pair)
				}
				return err
			})
		}
	}
	p.announce("Comparing")
	group.SetLimit(min(p.Jobs, runtime.GOMAXPROCS(0))) // nothing here waits, and each job holds two pictures
	for _, job := range work {
		group.Go(job)
	}
	return group.Wait()
}

func (p *pipeline) reloadFiles(ctx context.Context, pair result.Pair) (result.Pair, error) {
	matches, err := p.matchFiles()
	if err != nil {
		return pair, err
	}
	i := slices.IndexFunc(matches, func(m Match) bool { return fileKey(m) == pair.Key })
	if i < 0 {
		return pair, fmt.Errorf("%s is no longer on either side; compare all files again", pair.Name)
	}
	return p.compareMatch(ctx, matches[i])
}

// file is one side of a pair of files. Its path is empty if the side is missing.
type file struct {
	path  string
	halve bool
	data  []byte
	image *image.NRGBA
}

// compareMatch returns an error only if the run folder cannot be written.
func (p *pipeline) compareMatch(ctx context.Context, m Match) (result.Pair, error) {
	if m.Kind == result.Response {
		return p.compareSaved(ctx, m)
	}
	halves := func(globs []string) bool { return len(globs) > 0 && zone.Zone{Paths: globs}.AppliesTo(m.Name, 0) }
	production := &file{path: m.Production, halve: halves(p.app.Files.HalveProduction)}
	staging := &file{path: m.Staging, halve: halves(p.app.Files.HalveStaging)}
	pair := newPair(result.Files, fileKey(m), m.Name)

	err := loadFiles(production, staging)
	if err := errors.Join(p.keepFile(m.Name, production, &pair.Production), p.keepFile(m.Name, staging, &pair.Staging)); err != nil {
		return pair, err
	}
	pair.Oracles[result.Path] = result.Same
	switch {
	case err != nil:
		fail(&pair, err.Error())
	case m.Staging == "":
		addFinding(&pair, result.Removed, m.Name+" is missing on staging")
	case m.Production == "":
		addFinding(&pair, result.Inserted, m.Name+" is new on staging")
	}
	loaded := Inspection{Pair: pair, Production: compare.Side{Image: production.image}, Staging: compare.Side{Image: staging.image}}
	judged, err := loaded.Again(ctx, p.app)
	if err != nil {
		fail(&pair, err.Error())
		return pair, nil
	}
	return judged.Pair, nil
}

// loadFiles decodes both sides at once. Equal files are decoded once, which is
// still needed to know that they are pictures.
func loadFiles(a, b *file) error {
	errA, errB := a.read(), b.read()
	if errA == nil && errB == nil && a.path != "" && b.path != "" && a.halve == b.halve && bytes.Equal(a.data, b.data) {
		err := a.decode()
		b.image = a.image
		return err
	}
	var other errgroup.Group
	if errB == nil {
		other.Go(b.decode)
	}
	if errA == nil {
		errA = a.decode()
	}
	return errors.Join(errA, errB, other.Wait())
}

func (f *file) read() (err error) {
	if f.path != "" {
		f.data, err = picture.Read(f.path)
	}
	return err
}

func (f *file) decode() error {
	if f.path == "" {
		return nil
	}
	img, err := picture.Decode(f.data)
	if err != nil {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	if f.image = img; f.halve {
		f.image = picture.Halve(img)
	}
	return nil
}

// keepFile copies a picture into the run folder, as it was compared.
func (p *pipeline) keepFile(name string, f *file, side *result.Side) (err error) {
	if f.image == nil {
		return nil
	}
	side.File = filepath.Base(f.path)
	side.Image, side.Size = f.path, [2]int{f.image.Rect.Dx(), f.image.Rect.Dy()}
	if p.folder == nil {
		return nil
	}
	data, extension := f.data, strings.ToLower(filepath.Ext(f.path))
	if f.halve {
		var halved bytes.Buffer
		if err := picture.Encode(&halved, f.image); err != nil {
			return err
		}
		data, extension = halved.Bytes(), ".png"
	} else if !picture.Supported(f.path) {
		extension = ".png" // a viewer goes by the content, and must not be led to run the file
	}
	side.Image, err = p.folder.Put(strings.TrimSuffix(name, filepath.Ext(name)), extension, data)
	return err
}

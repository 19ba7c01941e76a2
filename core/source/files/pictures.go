package files

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"pagepair/core/picture"
	"pagepair/core/pixeldiff"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/store"
	"pagepair/core/verdict"
	"pagepair/core/zone"
)

// mostFrames is how many frames of an animation become screens. Others that differ are compared by a digest.
const mostFrames = 12

type decoder func([]byte) ([]*image.NRGBA, error)

// file is one side of a pair of pictures. Its path is empty if the side is missing.
type file struct {
	path    string
	halve   bool
	decoder decoder
	data    []byte
	// frames are those that are compared, and numbers their places in the file, from 0.
	frames  []*image.NRGBA
	numbers []int
	// altered is set if the first frame is not what a browser would show of the file.
	altered bool
	rest    string
	// fit is set on staging if fitted, which takes the place of its one frame.
	fit    *result.Fit
	fitted *image.NRGBA
}

func (s *Source) comparePictures(ctx context.Context, pair result.Pair, m Match) (result.Pair, error) {
	var scratch picture.Scratch
	defer scratch.Release()
	frames := picture.Frames // the quicker, for a diff that keeps nothing
	if s.env.Folder != nil {
		frames = scratch.Frames
	}
	both, err := load(s.env.App.Files, m.Name, m.paths(), frames)
	if err != nil && !picture.Supported(m.Production) && !picture.Supported(m.Staging) {
		both, err = digests(m.paths())
	}
	if err != nil {
		verdict.Fail(&pair, err.Error())
	}
	for i, side := range pair.Sides() {
		if err := both[i].keep(s.env.Folder, m.Name, side); err != nil {
			return pair, err
		}
	}
	return verdict.Judge(ctx, s.env.Rules.For(&pair), pair, evidenceOf(both)), nil
}

// Evidence reads the pictures of a pair that was compared with no run folder.
func Evidence(settings project.Files, pair *result.Pair) (verdict.Evidence, error) {
	both, err := load(settings, pair.Name, [2]string{pair.Production.Image, pair.Staging.Image}, picture.Frames)
	return evidenceOf(both), err
}

func evidenceOf(both [2]*file) (e verdict.Evidence) {
	for i, f := range both {
		if f.fitted != nil {
			e.Screens[i] = []verdict.Screen{{Picture: f.fitted}}
			continue
		}
		for _, frame := range f.frames {
			e.Screens[i] = append(e.Screens[i], verdict.Screen{Picture: frame})
		}
	}
	return e
}

// load decodes both sides at once, and makes them comparable.
func load(settings project.Files, name string, paths [2]string, frames decoder) ([2]*file, error) {
	halves := func(globs []string) bool { return len(globs) > 0 && zone.Zone{Paths: globs}.AppliesTo(name, 0) }
	a, b := &file{path: paths[0], halve: halves(settings.HalveProduction), decoder: frames}, &file{path: paths[1], halve: halves(settings.HalveStaging), decoder: frames}
	err := decodeBoth(a, b)
	if err == nil && a.frames != nil && b.frames != nil {
		var converted bool
		if converted, err = picture.Reconcile(a.data, b.data, a.frames, b.frames); err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
		a.altered, b.altered = a.altered || converted, b.altered || converted
	}
	if err == nil && len(a.frames) == 1 && len(b.frames) == 1 {
		err = fitStaging(settings, name, a, b)
	}
	pickFrames(a, b)
	return [2]*file{a, b}, err
}

// decodeBoth decodes equal files once, which is still needed to know that they are pictures.
func decodeBoth(a, b *file) error {
	var other errgroup.Group
	other.Go(b.read)
	errA, errB := a.read(), other.Wait()
	if errA == nil && errB == nil && a.path != "" && b.path != "" && a.halve == b.halve && bytes.Equal(a.data, b.data) {
		err := a.decode()
		b.frames, b.altered = a.frames, a.altered
		return err
	}
	if errB == nil {
		other.Go(b.decode)
	}
	if errA == nil {
		errA = a.decode()
	}
	return errors.Join(errA, other.Wait())
}

func (f *file) read() (err error) {
	if f.path != "" {
		f.data, err = picture.Read(f.path)
	}
	return err
}

func (f *file) decode() (err error) {
	if f.path == "" {
		return nil
	}
	if f.frames, err = f.decoder(f.data); err != nil {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	for i := 0; f.halve && i < len(f.frames); i++ {
		f.frames[i] = picture.Halve(f.frames[i])
	}
	f.altered = f.halve || len(f.frames) > 1 || strings.HasPrefix(strings.ToLower(filepath.Ext(f.path)), ".tif")
	return nil
}

// pickFrames keeps the first frame, and of the others those that are not equal on both sides.
func pickFrames(a, b *file) {
	var picked []int
	for n := range max(len(a.frames), len(b.frames)) {
		lone := n >= min(len(a.frames), len(b.frames))
		if n == 0 || a.frames != nil && b.frames != nil && (lone || a.frames[n].Rect != b.frames[n].Rect || !bytes.Equal(a.frames[n].Pix, b.frames[n].Pix)) {
			picked = append(picked, n)
		}
	}
	for _, f := range []*file{a, b} {
		all, rest := f.frames, ""
		f.frames = nil
		for i, n := range picked {
			if n < len(all) && i < mostFrames {
				f.frames, f.numbers = append(f.frames, all[n]), append(f.numbers, n)
			} else if n < len(all) {
				rest += pixeldiff.Print(all[n], all[n].Rect)
			}
		}
		if rest != "" {
			f.rest = store.Digest([]byte(rest))
		}
	}
}

// keep copies a side's pictures into the run folder, as they were compared. folder may be nil.
func (f *file) keep(folder *store.Folder, name string, side *result.Side) (err error) {
	if f.frames == nil && f.rest == "" {
		return nil
	}
	side.File, side.Rest = filepath.Base(f.path), f.rest
	label := strings.TrimSuffix(name, filepath.Ext(name))
	var screens []result.Screen
	for i, frame := range f.frames {
		screen := result.Screen{Title: fmt.Sprint("Frame ", f.numbers[i]+1), Image: f.path, Size: [2]int{frame.Rect.Dx(), frame.Rect.Dy()}}
		if folder != nil {
			if screen.Image, err = f.put(folder, label, frame); err != nil {
				return err
			}
		}
		screens = append(screens, screen)
	}
	if screens != nil {
		side.SetScreens(screens)
	}
	if f.fit != nil {
		side.Fit, f.fit.Image, side.Size = f.fit, side.Image, [2]int{f.fitted.Rect.Dx(), f.fitted.Rect.Dy()}
		if folder != nil {
			side.Image, err = putPNG(folder, label+"-fitted", f.fitted)
		}
	}
	return err
}

func (f *file) put(folder *store.Folder, label string, frame *image.NRGBA) (string, error) {
	// Only a picture's own extension is kept, so that a viewer is not led to run the file.
	if !f.altered && picture.Supported(f.path) {
		return folder.Put(label, filepath.Ext(f.path), f.data)
	}
	return putPNG(folder, label, frame)
}

func putPNG(folder *store.Folder, label string, frame *image.NRGBA) (string, error) {
	var png bytes.Buffer
	if err := picture.Encode(&png, frame); err != nil {
		return "", err
	}
	return folder.Put(label, ".png", png.Bytes())
}

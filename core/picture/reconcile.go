package picture

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"
)

// Reconcile makes the values of two pictures comparable. a and b are production's
// and staging's files, and the frames are theirs. Where both are in one colour
// space, which is sRGB unless a file says otherwise, it does nothing. Otherwise it
// converts both in place, and the frames then no longer match their files. After
// an error they must not be compared.
func Reconcile(a, b []byte, framesA, framesB []*image.NRGBA) (converted bool, err error) {
	// A damaged profile's tables may fail at a colour that no probe has tried.
	defer func() {
		if cause := recover(); cause != nil {
			converted, err = false, fmt.Errorf("a colour profile cannot be applied (%v); save both pictures with the same profile", cause)
		}
	}()
	tagsA, tagsB := tagsOf(a), tagsOf(b)
	// Each page of a TIFF has its own tag.
	pairAt := func(i int) [2]colourTag {
		return [2]colourTag{tagsA[min(i, len(tagsA)-1)], tagsB[min(i, len(tagsB)-1)]}
	}
	plans := map[[2]colourTag][]conversion{}
	for i := range max(len(framesA), len(framesB)) {
		if tags := pairAt(i); tags[0] != tags[1] {
			if _, known := plans[tags]; !known {
				if plans[tags], err = plan(tags); err != nil {
					return false, err
				}
			}
		}
	}
	for side, frames := range [][]*image.NRGBA{framesA, framesB} {
		for i, frame := range frames {
			if conversions := plans[pairAt(i)]; conversions != nil {
				conversions[side].apply(frame)
				converted = true
			}
		}
	}
	return converted, nil
}

// plan gives a conversion for each side, or nil if the tags mean the same.
func plan(tags [2]colourTag) ([]conversion, error) {
	var spaces [2]space
	for i, side := range []string{"production", "staging"} {
		var err error
		if spaces[i], err = tags[i].space(); err != nil {
			return nil, fmt.Errorf("the pictures' colour profiles differ, and %s's cannot be read (%w); save both with the same profile", side, err)
		}
	}
	if spaces[0].resembles(spaces[1]) {
		return nil, nil
	}
	shared, ok := sharedBy(spaces)
	if !ok {
		return nil, errors.New("the pictures' colour profiles have too few colours in common; save both with the same profile")
	}
	return []conversion{{from: spaces[0], to: shared}, {from: spaces[1], to: shared}}, nil
}

// A target is the space that two pictures are compared in. It has sRGB's curve, for
// which the tolerances are made, and the primaries of the wider picture. The narrower
// would not do: it clips, and the wider picture's rounding grows to ten levels and
// more in the weak channels of a saturated colour.
type target struct {
	fromXYZ matrix
	// fade is the share of grey in every colour. It makes room where neither
	// picture's primaries hold all of the other's colours.
	fade float64
}

func sharedBy(spaces [2]space) (best target, ok bool) {
	const mostFade = 0.5 // more would halve the differences of hue
	best.fade = mostFade
	for _, s := range []space{standardSpace(), spaces[0], spaces[1]} {
		if toXYZ, invertible := balanced(columns(s(1, 0, 0), s(0, 1, 0), s(0, 0, 1)), d50); invertible {
			fromXYZ, err := toXYZ.Inverted()
			if fade := max(fadeToFit(fromXYZ, spaces[0]), fadeToFit(fromXYZ, spaces[1])); err == nil && fade < best.fade {
				best, ok = target{fromXYZ, fade}, true
			}
		}
	}
	return best, ok
}

// fadeToFit is the least share of grey that brings a space within the primaries.
func fadeToFit(fromXYZ matrix, s space) (fade float64) {
	const slack = 0.002 // profiles round their primaries
	for c := range probes {
		colour := s(c[0], c[1], c[2])
		grey := min(max(colour[1], 0), 1)
		for _, v := range times(fromXYZ, colour) {
			// A profile's white may lie a little above 1, where no grey can help.
			if edge := min(max(v, -slack), 1+slack); v != edge && grey < 1-slack {
				fade = max(fade, (v-edge)/(v-grey))
			}
		}
	}
	return fade
}

// A conversion takes one side to the target.
type conversion struct {
	from space
	to   target
}

// apply remembers recent colours, as a screenshot has few.
func (c conversion) apply(img *image.NRGBA) {
	const bits = 14
	recent := make([]struct{ from, to uint32 }, 1<<bits)
	for y := range img.Rect.Dy() {
		for row := img.Pix[y*img.Stride:][:4*img.Rect.Dx()]; len(row) >= 4; row = row[4:] {
			pixel := binary.LittleEndian.Uint32(row)
			if pixel&opaque == 0 {
				continue
			}
			from := pixel | opaque // so that no colour equals an empty entry
			entry := &recent[from*0x9e3779b1>>(32-bits)]
			if entry.from != from {
				entry.from, entry.to = from, c.convert(row[0], row[1], row[2])
			}
			binary.LittleEndian.PutUint32(row, entry.to|pixel&opaque)
		}
	}
}

func (c conversion) convert(r, g, b uint8) (pixel uint32) {
	colour := c.from(float64(r)/255, float64(g)/255, float64(b)/255)
	for i, v := range times(c.to.fromXYZ, colour) {
		v += c.to.fade * (colour[1] - v)
		pixel |= uint32(math.Round(255*encodeSRGB(min(max(v, 0), 1)))) & 0xff << (8 * i)
	}
	return pixel
}

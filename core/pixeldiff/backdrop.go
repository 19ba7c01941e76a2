package pixeldiff

import (
	"image"
	"math/bits"
)

// forgiveBackdrop removes from the production mask, within a view, what differs
// only because a background stayed, or stretched with the page, while the
// content in front of it was pushed.
func (d *Diff) forgiveBackdrop(v view) {
	ha, hb := d.a.Rect.Dy(), d.b.Rect.Dy()
	if v.shift.Y == 0 && ha == hb {
		return
	}
	const (
		tile = 16
		// A stretched gradient differs by little; more is not taken for one.
		gentle = 24
		faint  = 8
	)
	floor := d.tolerance.floor()
	type backdrop struct{ pixels, distance int }
	columns := v.rect.Dx()/tile + 1
	tiles := make([][]backdrop, v.rect.Dy()/tile+1)
	for ya := v.rect.Min.Y; ya < v.rect.Max.Y; ya++ {
		yb, marked := ya+v.shift.Y, d.Production.Row(ya)
		for w := v.rect.Min.X / 64; marked != nil && w*64 < v.rect.Max.X; w++ {
			word := marked[w] & spanBits(w, v.rect.Min.X, v.rect.Max.X)
			var stayed, stretched uint64
			if ya != yb {
				stayed = d.alike(d.alike(word, w, ya, ya), w, yb, yb)
			}
			if word &^= stayed; word != 0 && ha != hb && floor > 0 {
				stretched = d.alike(d.alike(word, w, ya, ya*hb/ha), w, yb*ha/hb, yb)
			}
			for rest := stayed | stretched; rest != 0; rest &= rest - 1 {
				bit := bits.TrailingZeros64(rest)
				p := image.Pt(w*64+bit, ya)
				apart := distance(v.pair(p.X, p.Y))
				if stretched>>bit&1 != 0 && apart > gentle {
					continue
				}
				d.Production.unset(p.X, p.Y)
				at := p.Sub(v.rect.Min).Div(tile)
				if tiles[at.Y] == nil {
					tiles[at.Y] = make([]backdrop, columns)
				}
				t := &tiles[at.Y][at.X]
				t.pixels, t.distance = t.pixels+1, max(t.distance, apart)
			}
		}
	}

	// Where the content covers the background on one side, or blends with it, a
	// pixel may differ by as much as the background beside it does.
	for j := range tiles {
		near := tiles[max(j-1, 0):min(j+2, len(tiles))]
		for i := range columns {
			allowed := 0
			for _, row := range near {
				for k := max(i-1, 0); k <= i+1 && k < len(row); k++ {
					if t := row[k]; t.pixels >= tile*tile/2 || t.pixels > 0 && t.distance <= faint {
						allowed = max(allowed, t.distance+t.distance/4+floor)
					}
				}
			}
			if allowed == 0 {
				continue
			}
			for p := range d.Production.points(image.Rect(i*tile, j*tile, (i+1)*tile, (j+1)*tile).Add(v.rect.Min).Intersect(v.rect)) {
				if distance(v.pair(p.X, p.Y)) <= allowed {
					d.Production.unset(p.X, p.Y)
				}
			}
		}
	}
}

// alike keeps those pixels of a mask's word w that are the same in a row of production and one of staging.
func (d *Diff) alike(word uint64, w, ya, yb int) uint64 {
	if word == 0 || ya >= d.a.Rect.Dy() || yb >= d.b.Rect.Dy() {
		return 0
	}
	end := min(w*64+64, d.a.Rect.Dx(), d.b.Rect.Dx())
	return word &^ unequalBits(rowOf(d.a, ya, w*64, end), rowOf(d.b, yb, w*64, end), d.tolerance.floor())
}

package pixeldiff

import "image"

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
	same := func(x, ya, yb int) bool {
		return ya < ha && yb < hb && distance(pixelAt(d.a, x, ya), pixelAt(d.b, x, yb)) <= floor
	}
	type backdrop struct{ pixels, distance int }
	columns := v.rect.Dx()/tile + 1
	tiles := make([][]backdrop, v.rect.Dy()/tile+1)
	for p := range d.Production.points(v.rect) {
		ya, yb, apart := p.Y, p.Y+v.shift.Y, distance(v.pair(p.X, p.Y))
		stayed := ya != yb && same(p.X, ya, ya) && same(p.X, yb, yb)
		if stayed || ha != hb && floor > 0 && apart <= gentle && same(p.X, ya, ya*hb/ha) && same(p.X, yb*ha/hb, yb) {
			d.Production.unset(p.X, p.Y)
			at := p.Sub(v.rect.Min).Div(tile)
			if tiles[at.Y] == nil {
				tiles[at.Y] = make([]backdrop, columns)
			}
			t := &tiles[at.Y][at.X]
			t.pixels, t.distance = t.pixels+1, max(t.distance, apart)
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

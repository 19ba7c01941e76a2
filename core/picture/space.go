package picture

import (
	"errors"
	"math"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// A space gives the colour that red, green and blue from 0 to 1 stand for, as CIE
// XYZ with its white adapted to d50.
type space func(r, g, b float64) vector

type (
	vector [3]float64
	matrix = icc.Matrix3
	// A curve turns a stored value into light.
	curve func(float64) float64
	// primaries are the chromaticities of white, red, green and blue.
	primaries [4][2]float64
)

var (
	d50           = vector{0.9642, 1, 0.8249}
	d65           = [2]float64{0.3127, 0.329}
	srgbPrimaries = primaries{d65, {0.64, 0.33}, {0.3, 0.6}, {0.15, 0.06}}
)

func standardSpace() space {
	s, _ := srgbPrimaries.space(decodeSRGB) // these span a space
	return s
}

func (p primaries) space(light curve) (space, error) {
	xyz := func(c [2]float64) vector { return vector{c[0], c[1], 1 - c[0] - c[1]} }
	white := xyz(p[0])
	white = vector{white[0] / white[1], 1, white[2] / white[1]}
	toXYZ, ok := balanced(columns(xyz(p[1]), xyz(p[2]), xyz(p[3])), white)
	if !ok {
		return nil, errors.New("its white does not lie between its primaries")
	}
	adapt := adaptation(white)
	toXYZ = adapt.Multiply(toXYZ)
	return func(r, g, b float64) vector { return times(toXYZ, vector{light(r), light(g), light(b)}) }, nil
}

// adaptation leads from a white to d50 by the Bradford transform (ICC.1, annex E).
func adaptation(white vector) matrix {
	cones := matrix{{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}
	back, _ := cones.Inverted() // it has an inverse
	from, to := times(cones, white), times(cones, d50)
	scale := matrix{{to[0] / from[0]}, {0, to[1] / from[1]}, {0, 0, to[2] / from[2]}}
	return back.Multiply(scale.Multiply(cones))
}

// balanced scales the columns, which are primaries, so that they add up to white.
func balanced(m matrix, white vector) (matrix, bool) {
	inverse, err := m.Inverted()
	k := times(inverse, white)
	const most = 1e3 // beyond it the primaries lie on a line
	return m.Multiply(matrix{{k[0]}, {0, k[1]}, {0, 0, k[2]}}), err == nil && min(k[0], k[1], k[2]) > 0 && max(k[0], k[1], k[2]) < most
}

func columns(r, g, b vector) matrix { return (&matrix{r, g, b}).Transpose() }

func times(m matrix, v vector) (product vector) {
	product[0], product[1], product[2] = m.Transform(v[0], v[1], v[2])
	return product
}

// probes are the values at which a space is examined: a grid that has the corners, and the greys.
func probes(yield func(vector) bool) {
	steps := [...]float64{0, 0.1, 0.4, 0.7, 1}
	for i := range 125 {
		if !yield(vector{steps[i%5], steps[i/5%5], steps[i/25]}) {
			return
		}
	}
	for grey := 1.0 / 32; grey < 1 && yield(vector{grey, grey, grey}); {
		grey += 1.0 / 32
	}
}

// resembles tells two descriptions of one space, as the many sRGB profiles are, from two spaces.
func (s space) resembles(other space) bool {
	const unseen = 0.6 // CIE76; a level of grey is about 0.4
	white := icc.XYZType{X: d50[0], Y: d50[1], Z: d50[2]}
	for c := range probes {
		p, q := s(c[0], c[1], c[2]), other(c[0], c[1], c[2])
		l1, a1, b1 := white.XYZ_to_Lab(p[0], p[1], p[2])
		l2, a2, b2 := white.XYZ_to_Lab(q[0], q[1], q[2])
		if distance := math.Hypot(l1-l2, math.Hypot(a1-a2, b1-b2)); distance > unseen || math.IsNaN(distance) {
			return false
		}
	}
	return true
}

func power(exponent float64) curve { return func(v float64) float64 { return math.Pow(v, exponent) } }

// decodeSRGB is from IEC 61966-2-1.
func decodeSRGB(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

func encodeSRGB(light float64) float64 {
	if light <= 0.0031308 {
		return 12.92 * light
	}
	return 1.055*math.Pow(light, 1/2.4) - 0.055
}

// decodeVideo is from ITU-R BT.709.
func decodeVideo(v float64) float64 {
	if v < 0.081 {
		return v / 4.5
	}
	return math.Pow((v+0.099)/1.099, 1/0.45)
}

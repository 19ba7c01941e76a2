// Package pixeldiff finds what differs between two pictures: which pixels are
// beyond a tolerance, which content was only pushed, and which regions remain.
package pixeldiff

import "strings"

// Tolerance says which differences between pixels are forgiven.
type Tolerance string

// The tolerances. The zero value stands for Strict.
const (
	Exact   Tolerance = "exact"
	Strict  Tolerance = "strict"
	Relaxed Tolerance = "relaxed"
)

// Tolerances lists them from the least forgiving to the most.
func Tolerances() []Tolerance { return []Tolerance{Exact, Strict, Relaxed} }

// ParseTolerance finds a tolerance by name, in any case.
func ParseTolerance(text string) (Tolerance, bool) {
	for _, t := range Tolerances() {
		if strings.EqualFold(strings.TrimSpace(text), string(t)) {
			return t, true
		}
	}
	return "", false
}

// About says in one sentence what the tolerance forgives.
func (t Tolerance) About() string {
	switch t {
	case Exact:
		return "Every pixel must have exactly the same colour."
	case Relaxed:
		return "Also forgives JPEG artefacts and photos that were compressed again."
	default:
		return "Forgives smoothed edges and rendering noise, and still sees one digit or a faint colour."
	}
}

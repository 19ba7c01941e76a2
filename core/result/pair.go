package result

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// PairKind says what the two sides of a pair are.
type PairKind string

// The kinds of pair.
const (
	Sites PairKind = "sites"
	Files PairKind = "files"
	// Response is a saved or replayed HTTP response. It has a source and no picture.
	Response PairKind = "response"
	// Browsers is one page in two browsers. The reference stands as production.
	Browsers PairKind = "browsers"
	// State is a state of an application that exploring found.
	State PairKind = "state"
)

// Oracle names a way of telling whether two sides differ.
type Oracle string

// The oracles.
const (
	Pixels Oracle = "pixels"
	Path   Oracle = "path"   // which page or file came back: missing, another status, another redirect
	Layout Oracle = "layout" // the elements' sizes and places among their neighbours
	// Functions compares what an explored state offers, where that leads, and its script errors.
	Functions Oracle = "functions"
	Damage    Oracle = "damage" // what is broken on staging and not on production
	Health    Oracle = "health" // new script errors, failed requests, and what search engines are told

	Raw           Oracle = "raw"   // the source as it is
	Text          Oracle = "text"  // the text, without tags
	Tag           Oracle = "tag"   // the names of the tags
	TagAttributes Oracle = "tag++" // the names of the tags, and chosen attributes
)

// ReadsSource tells the HTML oracles, built in or a user's, from all others.
func (o Oracle) ReadsSource() bool {
	return !slices.Contains([]Oracle{Pixels, Path, Layout, Functions, Damage, Health}, o)
}

// Pair is one page, at one viewport in one browser, or one file, on both sides.
type Pair struct {
	// Key is unique in a run, stable between runs and free of host names.
	Key  string   `json:"key"`
	Kind PairKind `json:"kind"`
	// Name is the path below the base URL, or the file's path in its folder.
	Name  string `json:"name"`
	Title string `json:"title"`
	// Item stands for the item of onlytest that the pair comes from, if any.
	Item string `json:"item,omitempty"`
	// Role is the item's, and Steps the number of its steps that lead to this picture.
	Role  string `json:"role,omitempty"`
	Steps int    `json:"steps,omitempty"`
	// LinkedFrom holds the sides whose links or sitemap lead to the page.
	LinkedFrom []SideName `json:"linked_from,omitempty"`
	// Case names the test case of a response. A case's pairs stand together, in order.
	Case string `json:"case"`
	// Request is what was replayed; it is nil for other pairs.
	Request *Request `json:"request,omitempty"`
	// Viewport is width and height in CSS pixels; it is zero for files.
	Viewport [2]int `json:"viewport,omitzero"`

	Production Side `json:"production"`
	Staging    Side `json:"staging"`

	// Status follows from Error, Skipped and Changes. Only verdict.Settle sets it.
	Status Status `json:"status"`
	Error  string `json:"error"`
	// Skipped is why the pair was not compared. Its warnings repeat it.
	Skipped  string   `json:"skipped,omitempty"`
	Warnings []string `json:"warnings"`
	// HeldBack is set for a pair that was skipped because looking might have done harm.
	HeldBack *HeldBack `json:"held_back,omitempty"`
	// CopyOf is the canonical page, for a pair that was skipped because it only repeats that.
	CopyOf string `json:"copy_of,omitempty"`
	// Template is the pattern of its address, for a pair that was skipped because a sample stands for it.
	Template string `json:"template,omitempty"`

	// Kept is when the pair was captured, if a retest has taken it over without looking again.
	Kept    time.Time `json:"kept,omitzero"`
	History History   `json:"history,omitzero"`

	DifferingPixels int           `json:"differing_pixels"`
	FailureRate     float64       `json:"failure_rate"`
	FirstFailure    *FirstFailure `json:"first_failure"`
	// Sampled is set when a budget of probes, not the full comparison, decided.
	Sampled bool `json:"sampled,omitempty"`
	// MissablePixels is the size of a change that the sample could have missed.
	MissablePixels int `json:"missable_pixels,omitempty"`

	// Zones has the element zones that are for all pages, or for adverts.
	Zones []Sighting `json:"zones,omitempty"`
	// Unsteady is what further captures found. Most pairs get none.
	Unsteady []Unsteady `json:"unsteady,omitempty"`

	Oracles map[Oracle]Status `json:"oracles"`
	Changes []Change          `json:"changes"`
	// Ignored are the changes of the category Content that the project lets pass.
	Ignored []Change `json:"ignored,omitempty"`
}

// Sighting is what a zone's selector found on one pair.
type Sighting struct {
	Selector string `json:"selector"`
	Found    bool   `json:"found"`
	// An advert's slot has a box on each side that fills it.
	Production Box `json:"production,omitzero"`
	Staging    Box `json:"staging,omitzero"`
}

// NewPair is a pair of which nothing is known yet.
func NewPair(kind PairKind, key, name string) Pair {
	return Pair{
		Key: key, Kind: kind, Name: name,
		Production: Side{Label: "Production", Scale: 1}, Staging: Side{Label: "Staging", Scale: 1},
		Warnings: []string{}, Changes: []Change{}, Oracles: map[Oracle]Status{},
	}
}

// Sides are production and staging, in that order.
func (p *Pair) Sides() [2]*Side { return [2]*Side{&p.Production, &p.Staging} }

// Width is the one by which zones apply: the viewport's, or a file's own.
func (p *Pair) Width() int { return cmp.Or(p.Viewport[0], p.Production.Size[0]) }

// IsState reports whether exploring found the pair, which may also be one between browsers.
func (p *Pair) IsState() bool { return strings.HasPrefix(p.Key, "state/") }

// Request is one request of a test case. Its path and query are the pair's name.
type Request struct {
	Method string `json:"method"`
	// Parameters are those of the query and then of the body, with secrets hidden.
	Parameters []Parameter `json:"parameters,omitempty"`
}

// Parameter is a named value of a request.
type Parameter struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// FirstFailure is where the pixel selector first met a difference.
type FirstFailure struct {
	Algorithm string `json:"algorithm"`
	Seed      uint64 `json:"seed"`
	Screen    int    `json:"screen,omitempty"`
	X         int    `json:"x"`
	Y         int    `json:"y"`
	// FMeasure counts the probes up to and including the failing one.
	FMeasure int     `json:"f_measure"`
	MS       float64 `json:"ms"`
	// ScanFMeasure is that of a plain scan, row by row from the top left.
	ScanFMeasure int `json:"scan_f_measure,omitempty"`
}

// BrowserLabel is a browser's name as a heading.
func BrowserLabel(name string) string {
	if name == "webkit" {
		return "WebKit"
	}
	first := min(len(name), 1)
	return strings.ToUpper(name[:first]) + name[first:]
}

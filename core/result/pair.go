package result

// PairKind says what the two sides of a pair are.
type PairKind string

// The kinds of pair.
const (
	Sites PairKind = "sites"
	Files PairKind = "files"
)

// Oracle names a way of telling whether two sides differ.
type Oracle string

// The oracles.
const (
	Pixels Oracle = "pixels"
	Path   Oracle = "path" // which page or file came back: missing, another status, another redirect
)

// Pair is one page, at one viewport in one browser, or one file, on both sides.
type Pair struct {
	// Key is unique in a run, stable between runs and free of host names.
	Key  string   `json:"key"`
	Kind PairKind `json:"kind"`
	// Name is the path below the base URL, or the file's path in its folder.
	Name  string `json:"name"`
	Title string `json:"title"`
	Case  string `json:"case"`
	// Viewport is width and height in CSS pixels; it is zero for files.
	Viewport [2]int `json:"viewport,omitzero"`

	Production Side `json:"production"`
	Staging    Side `json:"staging"`

	Status   Status   `json:"status"`
	Error    string   `json:"error"`
	Warnings []string `json:"warnings"`

	DifferingPixels int           `json:"differing_pixels"`
	FailureRate     float64       `json:"failure_rate"`
	FirstFailure    *FirstFailure `json:"first_failure"`
	// Sampled is set when a budget of probes, not the full comparison, decided.
	Sampled bool `json:"sampled,omitempty"`
	// MissablePixels is the size of a change that the sample could have missed.
	MissablePixels int `json:"missable_pixels,omitempty"`

	Oracles map[Oracle]Status `json:"oracles"`
	Changes []Change          `json:"changes"`
}

// Side is production's or staging's half of a pair.
type Side struct {
	Label string `json:"label"`
	// URL is the final address, after redirects.
	URL        string `json:"url"`
	Browser    string `json:"browser"`
	HTTPStatus int    `json:"http_status"`
	// Image and Elements are slash paths relative to the run folder, or the
	// files' own paths when there is none. Image is empty if the side is missing.
	Image    string `json:"image"`
	Elements string `json:"elements,omitempty"`
	// HTML is the document as the server sent it, stored like Elements.
	HTML string `json:"html,omitempty"`
	Size [2]int `json:"size"`
	// Scale is image pixels per CSS pixel.
	Scale float64 `json:"scale"`
	// Warnings come from capturing this side. The pair's warnings repeat them.
	Warnings []string `json:"warnings,omitempty"`
}

// FirstFailure is where the pixel selector first met a difference.
type FirstFailure struct {
	Algorithm string `json:"algorithm"`
	Seed      uint64 `json:"seed"`
	X         int    `json:"x"`
	Y         int    `json:"y"`
	// FMeasure counts the probes up to and including the failing one.
	FMeasure int     `json:"f_measure"`
	MS       float64 `json:"ms"`
}

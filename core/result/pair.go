package result

import "strings"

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

	Raw           Oracle = "raw"   // the source as it is
	Text          Oracle = "text"  // the text, without tags
	Tag           Oracle = "tag"   // the names of the tags
	TagAttributes Oracle = "tag++" // the names of the tags, and chosen attributes
)

// ReadsSource tells the HTML oracles, built in or a user's, from all others.
func (o Oracle) ReadsSource() bool { return o != Pixels && o != Path && o != Layout && o != Functions }

// Pair is one page, at one viewport in one browser, or one file, on both sides.
type Pair struct {
	// Key is unique in a run, stable between runs and free of host names.
	Key  string   `json:"key"`
	Kind PairKind `json:"kind"`
	// Name is the path below the base URL, or the file's path in its folder.
	Name  string `json:"name"`
	Title string `json:"title"`
	// Case names the test case of a response. A case's pairs stand together, in order.
	Case string `json:"case"`
	// Request is what was replayed; it is nil for other pairs.
	Request *Request `json:"request,omitempty"`
	// Viewport is width and height in CSS pixels; it is zero for files.
	Viewport [2]int `json:"viewport,omitzero"`

	Production Side `json:"production"`
	Staging    Side `json:"staging"`

	Status   Status   `json:"status"`
	Error    string   `json:"error"`
	Warnings []string `json:"warnings"`
	// HeldBack is set for a pair that was skipped because looking might have done harm.
	HeldBack *HeldBack `json:"held_back,omitempty"`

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
	// File is the name of a compared file, without its folder.
	File string `json:"file,omitempty"`
	// Image and Elements are slash paths relative to the run folder, or the
	// files' own paths when there is none. Image is empty if the side is missing.
	Image    string `json:"image"`
	Elements string `json:"elements,omitempty"`
	// HTML is the document as the server sent it, stored like Elements.
	HTML string `json:"html,omitempty"`
	// ContentType is the media type of a response, and Redirect the page's name or
	// the address that it sent the client on to.
	ContentType string `json:"content_type,omitempty"`
	Redirect    string `json:"redirect,omitempty"`
	// Base is the site's address, which is no difference where the source repeats it.
	Base string `json:"base,omitempty"`
	// Filtered is the output of users' oracles, stored like HTML.
	Filtered map[Oracle]string `json:"filtered,omitempty"`
	Size     [2]int            `json:"size"`
	// Scale is image pixels per CSS pixel.
	Scale float64 `json:"scale"`
	// Rest is a digest of the part of the page that did not fit into Image, if any.
	Rest string `json:"rest,omitempty"`
	// Warnings come from capturing this side. The pair's warnings repeat them.
	Warnings []string `json:"warnings,omitempty"`
}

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
	X         int    `json:"x"`
	Y         int    `json:"y"`
	// FMeasure counts the probes up to and including the failing one.
	FMeasure int     `json:"f_measure"`
	MS       float64 `json:"ms"`
}

// BrowserLabel is a browser's name as a heading.
func BrowserLabel(name string) string {
	if name == "webkit" {
		return "WebKit"
	}
	first := min(len(name), 1)
	return strings.ToUpper(name[:first]) + name[first:]
}

package browser

import (
	"cmp"
	"path"
	"strings"
)

// Action is what a step does.
type Action string

// The actions, spelled as in the project file.
const (
	Click  Action = "click"
	Hover  Action = "hover"
	Type   Action = "type"
	Press  Action = "press"
	Select Action = "select"
	Scroll Action = "scroll"
	Wait   Action = "wait"
	Upload Action = "upload"
	Go     Action = "go"
	Shot   Action = "shot"
)

// The values of a Go step that are no pages.
const (
	Back    = "back"
	Forward = "forward"
)

// MaxUpload is the largest file that a step uploads, in bytes.
const MaxUpload = 16 << 20

// Step is one thing done on a page before its screenshot.
type Step struct {
	Action Action `json:"action"`
	// Selector is the element acted on, scrolled to or waited for, as ParseTarget reads
	// it. It is empty for Press, Go and Shot, and for a Wait of a fixed time.
	Selector string `json:"selector,omitempty"`
	// Value is the text to type, the key to press ("Enter", "Control+A"), the option to select,
	// the time to wait ("500ms"), the file to upload, the page to go to, or a shot's title.
	Value string `json:"value,omitempty"`
	// Name, if set, stands for its Words.
	Name string `json:"name,omitempty"`
}

// Words say what the step does, as to a tester.
func (s Step) Words() string {
	if s.Name != "" {
		return s.Name
	}
	target := ParseTarget(s.Selector).Words()
	switch s.Action {
	case Type:
		if s.Value == "" {
			return "Clear " + target
		}
		return "Type “" + s.Value + "” into " + target
	case Select:
		return "Choose “" + s.Value + "” in " + target
	case Upload:
		if ParseTarget(s.Selector).Name == "" { // a file field is mostly hidden, and has no name that a tester would know
			return "Upload " + s.File()
		}
		return "Upload " + s.File() + " to " + target
	case Hover:
		return "Point at " + target
	case Scroll:
		return "Scroll to " + target
	case Wait:
		return "Wait for " + cmp.Or(s.Value, target)
	case Press:
		return "Press " + s.Value
	case Shot:
		return "Compare “" + s.Value + "”"
	case Go:
		if s.InHistory() {
			return "Go " + s.Value
		}
		return "Go to " + s.Value
	}
	return "Click " + target
}

// File is the name of an upload's file, without its folder.
func (s Step) File() string { return path.Base(strings.ReplaceAll(s.Value, `\`, "/")) }

// InHistory reports whether a Go step is the browser's Back or Forward.
func (s Step) InHistory() bool { return s.Action == Go && (s.Value == Back || s.Value == Forward) }

// Repeats reports whether both steps do the same to the same element.
func (s Step) Repeats(other Step) bool {
	a, b := ParseTarget(s.Selector), ParseTarget(other.Selector)
	return s.Action == other.Action && s.Value == other.Value &&
		(a.Name != "" && strings.EqualFold(a.Name, b.Name) && a.Within == b.Within || a.CSS != "" && a.CSS == b.CSS)
}

// Stages has, for each picture that some steps give, the number of steps that lead to it.
// There is one for each Shot, and one at the end unless that is a Shot.
func Stages(steps []Step) (ends []int) {
	for i, step := range steps {
		if step.Action == Shot && i < len(steps)-1 {
			ends = append(ends, i+1)
		}
	}
	return append(ends, len(steps))
}

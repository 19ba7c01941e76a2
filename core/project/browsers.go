package project

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"pagepair/core/lazy"
	"pagepair/core/result"
	"pagepair/core/zone"
)

// CrossBrowser asks for each page to be compared between browsers too.
type CrossBrowser struct {
	// Reference names the browser that the others are compared with. Empty means no such comparison.
	Reference string
	// Slack is how far a size or place may be off, in CSS pixels; 0 takes the project's LayoutSlack.
	Slack int
}

// OneSite reports whether the project only compares one site between browsers.
func (a App) OneSite() bool {
	return a.CrossBrowser.Reference != "" && a.Baseline == "" && (a.URL == "") != (a.StagingURL == "")
}

var crossBrowser = shorthand("reference", object(flow,
	key("reference", word[string](strings.ToLower), func(c *CrossBrowser) *string { return &c.Reference }),
	key("slack", whole, func(c *CrossBrowser) *int { return &c.Slack }),
))

var oracleList = list(flow, word[result.Oracle](strings.ToLower))

// zoneOracles is the "oracles: [layout]" of a zone that pixels alone leave out.
var zoneOracles = codec[bool]{
	read: func(p place) bool {
		oracles := oracleList.read(p)
		if slices.ContainsFunc(oracles, func(o result.Oracle) bool { return o != result.Layout }) {
			p.fail("a zone can only keep the layout oracle; write oracles: [layout], or leave it out")
		}
		return len(oracles) > 0
	},
	write: func(layout bool) *yaml.Node {
		if !layout {
			return nil
		}
		return oracleList.write([]result.Oracle{result.Layout})
	},
}

// capabilities is a mapping of any shape, kept as JSON for a WebDriver server.
var capabilities = codec[string]{
	read: func(p place) string {
		var value map[string]any
		err := p.node.Decode(&value)
		data, unfit := json.Marshal(value)
		if err != nil || unfit != nil {
			p.fail("capabilities takes names with values, such as {platformName: linux}")
			return ""
		}
		return string(data)
	},
	write: func(text string) *yaml.Node {
		var document yaml.Node
		if text == "" || yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 {
			return nil
		}
		return anew(document.Content[0])
	},
}

// anew copies a parsed node without its place, which would be taken for one in the project file.
func anew(node *yaml.Node) *yaml.Node {
	out := &yaml.Node{Kind: node.Kind, Style: node.Style & yaml.FlowStyle, Value: node.Value}
	if node.Tag == "!!str" {
		out = textNode(node.Value)
	}
	for _, child := range node.Content {
		out.Content = append(out.Content, anew(child))
	}
	return out
}

var inJSON = lazy.Compile(`("(?:[^"\\]|\\.)*":\s*)?("(?:[^"\\]|\\.)*")`)

// replaceTexts passes each string of a JSON document through replace, with its key if it has one.
func replaceTexts(document string, replace func(key, text string) string) string {
	return inJSON.ReplaceAllStringFunc(document, func(match string) string {
		m := inJSON.FindStringSubmatch(match)
		var text string
		if json.Unmarshal([]byte(m[2]), &text) != nil {
			return match
		}
		key, _ := strconv.Unquote(strings.TrimRight(m[1], ": ")) // empty for an item of a list
		quoted, _ := json.Marshal(replace(key, text))            // a string always marshals
		return m[1] + string(quoted)
	})
}

func (c *checker) crossBrowser(a App) {
	var names []string
	for i, b := range a.WithDefaults().Browsers {
		key := item("browser", i)
		c.require(!slices.Contains(names, b.Name), key, "%s is listed twice; keep one", b.Name)
		c.require(!strings.Contains(b.Name, "/"), key, "a browser's name has no slash; ask for a version with capabilities: {browserVersion: \"140\"}")
		c.require(b.Capabilities == "" || b.WebDriver != "", key+".capabilities", "capabilities are for a WebDriver server; add webdriver, or remove them")
		c.require(b.Capabilities == "" || json.Valid([]byte(b.Capabilities)) && b.Capabilities[0] == '{', key+".capabilities", `write capabilities like {"platformName": "linux"}`)
		names = append(names, b.Name)
	}
	c.require(a.LayoutSlack >= 0, "layout_slack", "layout_slack must be 1 or more pixels")
	c.require(a.CrossBrowser.Slack >= 0, "cross_browser.slack", "slack must be 1 or more pixels")
	switch reference := a.CrossBrowser.Reference; {
	case a.CrossBrowser == CrossBrowser{}:
	case len(names) < 2:
		c.note("cross_browser", "cross_browser needs two browsers or more, as in browser: [chrome, firefox]")
	case !slices.Contains(names, reference):
		c.note("cross_browser", "the reference must be one of the project's browsers, as in cross_browser: {reference: "+names[0]+"}")
	}
	if i := slices.IndexFunc(a.Include, func(z zone.Zone) bool { return z.Layout }); i >= 0 {
		c.note(item("include", i)+".oracles", "only a zone under exclude can keep the layout oracle; for all that is included, set the project's oracles")
	}
}

// Recorder is the browser in which a tester's steps and requests are heard.
func (a App) Recorder() Browser {
	if i := slices.IndexFunc(a.Browsers, func(b Browser) bool { return b.WebDriver == "" && (b.Name == "chromium" || b.Name == "edge") }); i >= 0 {
		return a.Browsers[i]
	}
	return Browser{Name: "chrome"}
}

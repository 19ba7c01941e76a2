package project

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pagepair/core/result"
)

const onAGrid = `app:
  url: https://shop.example
  browser:
    - chrome
    - name: safari
      webdriver: https://qa:${GRID_KEY}@grid.example/wd/hub
      capabilities:
        browserVersion: "18" # the oldest that we support
        cloud:options: {accessKey: "${CLOUD_KEY}", retries: 2, tags: [shop]}
  cross_browser: {reference: chrome, slack: 12}
  onlytest: [/, {path: /news, oracles: [layout]}]
  exclude: [{selector: .feed, oracles: [layout]}]
`

func validProject(t *testing.T, text string) *Document {
	t.Helper()
	doc, err := Parse(filepath.Join(t.TempDir(), "shop.yml"), []byte(text))
	if err == nil {
		err = doc.Check()
	}
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func savedText(t *testing.T, doc *Document) string {
	t.Helper()
	err := doc.Save(doc.Path)
	text, unread := os.ReadFile(doc.Path)
	if err != nil || unread != nil {
		t.Fatal(err, unread)
	}
	return string(text)
}

func TestBrowserSettingsSurviveSaving(t *testing.T) {
	doc := validProject(t, onAGrid)
	if a := doc.App; !a.OneSite() || a.CrossBrowser.Slack != 12 || !a.Exclude[0].Layout || !slices.Equal(a.Pages[1].Oracles, []result.Oracle{result.Layout}) {
		t.Errorf("got %+v", a)
	}
	doc.App.MaxPages = 3
	if text := savedText(t, doc); !strings.Contains(text, `browserVersion: "18" # the oldest`) {
		t.Errorf("the capabilities were rewritten:\n%s", text)
	}
	fresh := validProject(t, "app: {url: https://a.example, stgurl: https://b.example}")
	fresh.App = doc.App
	if again := validProject(t, savedText(t, fresh)); again.App.Browsers[1] != doc.App.Browsers[1] || !again.App.Equal(doc.App) {
		t.Errorf("got %+v, want %+v", again.App, doc.App)
	}
}

func TestAKeyInCapabilitiesStaysTextAndSecret(t *testing.T) {
	const key = `a", "browserName": "other\`
	lookup := func(string) (string, bool) { return key, true }
	written := validProject(t, onAGrid).App
	app, err := written.Expand(lookup)
	var got struct {
		Options struct{ AccessKey string } `json:"cloud:options"`
	}
	if err != nil || json.Unmarshal([]byte(app.Browsers[1].Capabilities), &got) != nil || got.Options.AccessKey != key {
		t.Errorf("got %s (%v)", app.Browsers[1].Capabilities, err)
	}
	plain := validProject(t, strings.Replace(onAGrid, "${CLOUD_KEY}", "written-out", 1))
	if !slices.Contains(plain.App.Secrets(lookup), "written-out") {
		t.Error("a key that was written out is not among the secrets")
	}
	plain.App, _ = plain.App.Concealed()
	if text := savedText(t, plain); strings.Contains(text, "written-out") || !strings.Contains(text, "${WEBDRIVER_ACCESSKEY}") {
		t.Errorf("the key was saved:\n%s", text)
	}
}

func TestMistakesAboutBrowsersAreNamed(t *testing.T) {
	for keys, want := range map[string]string{
		"cross_browser: chrome":                                        "needs two browsers",
		"browser: [chrome, firefox], cross_browser: webkit":            "one of the project's browsers",
		"browser: [{name: chrome, capabilities: {a: 1}}]":              "add webdriver",
		"browser: [{name: a, webdriver: 'http://g', capabilities: 1}]": "names with values",
		"browser: [chrome, {name: chrome, webdriver: 'http://g'}]":     "listed twice",
		"onlytest: [{path: /, oracles: [layuot]}]":                     `did you mean "layout"`,
		"exclude: [{selector: a, oracles: [text]}]":                    "only keep the layout oracle",
		"include: [{selector: a, oracles: [layout]}]":                  "only a zone under exclude",
	} {
		doc, err := Parse("shop.yml", []byte("app: {url: 'https://a.example', stgurl: 'https://b.example', "+keys+"}"))
		if err == nil {
			err = doc.Check()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
	}
}

func TestLayoutLeavesResponsesTheirOwnOracles(t *testing.T) {
	app := App{Oracles: []result.Oracle{result.Layout}}
	if !app.Decides(result.Response, result.Text) || app.Decides(result.Sites, result.Pixels) || !app.Decides(result.Sites, result.Layout) {
		t.Error("layout alone should decide for pages, and the usual oracles for responses")
	}
}

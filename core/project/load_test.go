package project

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"pagepair/core/browser"
	"pagepair/core/zone"
)

func everyKey(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile("testdata/every-key.yml")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r", "")
}

func loadText(t *testing.T, text string) (*Document, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "shop.yml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func mustLoad(t *testing.T, text string) *Document {
	t.Helper()
	doc, err := loadText(t, text)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestAFileLoadsAlikeHoweverItWasSaved(t *testing.T) {
	clean := everyKey(t)
	want := mustLoad(t, clean).App
	if want.Pages[2].Name != "Café cart" || len(want.Pages[2].Steps) != 7 || want.Replay.Rate != 5 || want.Exclude[0].Rect != image.Rect(40, 120, 768, 210) {
		t.Fatalf("loaded as %+v", want)
	}
	wide := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		return text
	}
	for name, text := range map[string]string{
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16LE": wide(unicode.LittleEndian), "UTF-16BE": wide(unicode.BigEndian),
		"stray spaces": strings.ReplaceAll(clean, "\n", "  \n"), "document marks": "---\n" + clean + "...\n",
		"other spellings": strings.NewReplacer("ignore-paths", "Ignore_Paths", "max_pages", "max-pages", "relaxed", "Relaxed", "mart4b", "MART 4 (B)", "br:", "rb:", "[1600, 900]", "1600x900").Replace(clean),
	} {
		if diff := cmp.Diff(want, mustLoad(t, text).App); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestTheClassicShapeLoads(t *testing.T) {
	doc := mustLoad(t, `app:
  url: http://a.example
  stgurl: http://b.example
  onlytest:
  resize: [1200,1500]
  algorithm: MART9
  exclude:
    - lt: [1, 2]
    - rb:
      - 30
      - 40
    - lt: [5, 9]
    - br: [50, 9]
`)
	want := []zone.Zone{{Rect: image.Rect(1, 2, 30, 40)}, {Rect: image.Rect(5, 9, 50, 9)}}
	if diff := cmp.Diff(want, doc.App.Exclude); diff != "" || doc.App.Algorithm != "mart9" || doc.App.Viewports[0].Height != 1500 {
		t.Errorf("%+v (-want +got):\n%s", doc.App, diff)
	}
	if w := doc.Warnings; len(w) != 1 || w[0].Line != 12 || !strings.Contains(w[0].Message, "empty") {
		t.Errorf("warnings: %v", w)
	}
}

func TestAllMistakesComeAtOnceWithTheirPlaces(t *testing.T) {
	_, err := Parse("shop.yml", []byte(`app:
  url: shop.example
  stagingurl: https://b.example
  algorithm: MRT4
  max_pages: many
  hide: #cookies
  oracles: [txt]
  ignore_text: ["(a"]
  custom_oracles: {text: cat, links: sort | uniq}
  replay: {rate: -1}
  exclude: [{lt: [9, 9], br: [1, 1]}]
`))
	want := []string{
		"2:8: the address must start", `3:3: unknown key "stagingurl"; did you mean "stgurl"?`, `4:14: unknown algorithm "MRT4"; did you mean "mart4"?`,
		"5:14: max_pages takes a whole number", "6:8: # starts a comment", `7:13: unknown oracle "txt"; did you mean "text"?`, "8:17: this is not a regular expression",
		"9:26: there is an oracle named text", "9:38: commands run with no shell", "10:18: rate is in requests a second", "11:13: br must be right of and below lt",
	}
	problems, _ := errors.AsType[Problems](err)
	if !slices.EqualFunc(problems, want, func(p Problem, start string) bool { return strings.HasPrefix(p.Error(), "shop.yml:"+start) }) {
		t.Errorf("got:\n%v", err)
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	bomb := "x-0: &a0 [a, a, a, a, a, a, a, a, a]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("x-%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	for _, c := range [][2]string{
		{bomb + "app: {hide: *a11}", "alias"},
		{"app: &a {hide: *a}", "alias"},
		{"version: 2\napp: {new: 1}", "update pagepair"},
		{"app:\n\turl: a", ":2:1: this is not valid YAML; indent with spaces"},
		{"app:\n  onlytest: [/a, /find?q=1]", ":2:23: this is not valid YAML; between brackets, put an address with ? in quotes"},
		{"url: https://a.example", `belongs under "app:"`},
		{"app: {url: https://a.example, url: https://b.example}", "already set"},
		{"app: {locale: caf\xe9}", "not UTF-8"},
		{`{"scenarios": []}`, "pagepair import"},
		{"app: {}\n---\napp: {}", "second YAML document"},
		{strings.Repeat("#", maxFileSize+1), "limit of 4 MB"},
	} {
		if _, err := loadText(t, c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.40q: got %v, want %s", c[0], err, c[1])
		}
	}
}

func TestSavingChangesOnlyTheLinesThatChanged(t *testing.T) {
	for _, end := range []string{"\n", "\r\n"} {
		before := strings.ReplaceAll(everyKey(t), "\n", end)
		doc := mustLoad(t, before)
		if same, err := doc.Bytes(); err != nil || string(same) != before {
			t.Fatalf("with no edit (%v):\n%s", err, cmp.Diff(before, string(same)))
		}
		doc.App.Tolerance, doc.App.Sitemap = "exact", ""
		doc.App.Exclude = append(doc.App.Exclude, zone.Zone{Name: "a: b # c", Selector: "#clock"})
		if err := doc.Save(doc.Path); err != nil {
			t.Fatal(err)
		}
		want := strings.NewReplacer("relaxed #", "exact   #", "  sitemap: /sitemap.xml"+end, "",
			"  include:", `    - {name: "a: b # c", selector: "#clock"}`+end+"  include:").Replace(before)
		if after, _ := os.ReadFile(doc.Path); string(after) != want {
			t.Errorf("(-want +got):\n%s", cmp.Diff(want, string(after)))
		}
	}
}

func TestSecrets(t *testing.T) {
	app := App{StagingURL: "https://qa:in-address@b.example/?token=in-query"}
	app.Auth.Staging = browser.Auth{User: "qa", Password: "written-out", Headers: []browser.Pair{{Name: "X-Key", Value: "${KEY} $${KEY}"}}}
	concealed, found := app.Concealed()
	if text := fmt.Sprint(concealed); len(found) != 3 || strings.Contains(text, "in-") || strings.Contains(text, "written-out") {
		t.Errorf("concealed as %s", text)
	}
	_, err := app.Expand(func(string) (string, bool) { return "", true })
	if missing, ok := errors.AsType[*MissingError](err); !ok || !slices.Equal(missing.Names, []string{"KEY"}) {
		t.Errorf("an empty value gives %v", err)
	}
	lookup := func(string) (string, bool) { return "from-env", true }
	if expanded, _ := app.Expand(lookup); expanded.Auth.Staging.Headers[0].Value != "from-env ${KEY}" {
		t.Errorf("expanded as %v", expanded.Auth)
	}
	for _, secret := range []string{"in-address", "in-query", "written-out", "from-env"} {
		if !slices.Contains(app.Secrets(lookup), secret) {
			t.Errorf("%s is not among the secrets", secret)
		}
	}
}

// What loads can be edited and saved, and text from the tester comes back as it was.
func FuzzLoadEditSave(f *testing.F) {
	f.Add(everyKey(f), "yes")
	f.Add("x-a: &a [b]\napp: {hide: *a, exclude: [{lt: [1, 1]}, {br: [2, 2]}]}", "a\nb: \"c\" # d")
	f.Add("", "- ${A} 'é' \\ \x7f")
	f.Fuzz(func(t *testing.T, text, name string) {
		doc, err := Parse("a.yml", []byte(text))
		if name = strings.TrimSpace(strings.ToValidUTF8(name, "")); err != nil {
			return
		}
		doc.App.Exclude = append(doc.App.Exclude, zone.Zone{Name: name, Selector: "p"})
		data, err := doc.Bytes()
		if err != nil {
			t.Fatal(err)
		}
		if back, err := Parse("a.yml", data); err != nil || !back.App.Equal(doc.App) {
			t.Errorf("%v; saved as:\n%s", err, data)
		}
	})
}

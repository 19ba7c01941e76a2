package settings_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/zone"
	"pagepair/ui/control"
	"pagepair/ui/settings"
)

const sites = `
  url: https://shop.example
  stgurl: https://staging.shop.example
`

const richSites = sites + `
  onlytest:
    - /
    - {path: /cart, name: Full cart, steps: [{click: "#add"}, {type: {"#note": " two\nlines"}}, {wait: 500ms}]}
    - /about
    - {path: /gone, status: 404, oracles: [layout, text]}
  sitemap: /sitemap.xml
  links: follow
  max_pages: 40
  ignore-paths: [admin, /tags/**]
  resize: [[1600, 900], {width: 390, height: 844, density: 2.5, phone: true, dark: true}]
  browser:
    - {name: safari, webdriver: "http://grid.example:4444", capabilities: {platformName: mac}}
    - chromium
    - firefox
  cross_browser: {reference: firefox, slack: 6}
  locale: de-DE
  timezone: Europe/Berlin
  timeout: 1500ms
  hide: ["#cookies"]
  auth:
    staging: {user: qa, password: "${QA}", headers: {X-Token: "${TOKEN}"}, ca: company.pem}
    production: {cookies: {consent: "yes"}, self_signed: true}
  login: {path: /login, fields: {"#user": qa, "#pass": "${QA}"}, submit: "#go", expect: .account}
  algorithm: fscs
  seed: 10
  budget: 5000
  tolerance: relaxed
  oracles: [pixels, path, alt]
  layout_slack: 3
  exclude: [{selector: .ad}, {lt: [0, 0], br: [20, 10]}]
  attributes: [id, "data-*"]
  ignore_text: ['\d+ ms']
  custom_oracles: {alt: grep alt}
  writes: staging
  replay: {rate: 0.5, pause: 90s, assets: true}
  explore:
    max_states: 30
    time_limit: 2m
    never: [.danger]
    forms: [{form: "#contact", fields: {"#message": "Dear shop,\nhello ", "#name": Ada}}]
  output_path: out
`

const richFiles = `
  files:
    production: live
    staging: next
    url: https://shop.example
    pairs: [{production: home.png, staging: start.png}]
    halve_staging: ["**"]
  oracles: [text]
  output_path: out
`

var (
	siteTabs = []string{"Sites", "Pages", "Screens", "Browsers", "Signing in", "Access", "Comparison", "Oracles", "Exploring", "Replay"}
	fileTabs = []string{"Screenshots", "Comparison", "Oracles"}
)

func parse(t *testing.T, keys string) project.App {
	t.Helper()
	doc, err := project.Parse("shop.yml", []byte("app:"+keys))
	if err != nil || len(doc.Warnings) > 0 {
		t.Fatal(err, doc)
	}
	return doc.App
}

// dialog is the settings dialog, with what it has passed on.
type dialog struct {
	screen
	given    project.App
	used     []project.App
	signedIn []result.SideName
}

func open(t *testing.T, keys string) *dialog {
	d := &dialog{screen: newScreen(t), given: parse(t, keys)}
	settings.Edit(d.host, d.given, settings.Options{
		Verb:   "Apply",
		Use:    func(app project.App) { d.used = append(d.used, app) },
		SignIn: func(side result.SideName) { d.signedIn = append(d.signedIn, side) },
	})
	t.Cleanup(func() {
		// Undo holds on to these settings.
		if !reflect.DeepEqual(d.given, parse(t, keys)) {
			t.Errorf("the dialog wrote into the settings that it was given: %+v", d.given)
		}
	})
	return d
}

// applies checks that Apply passes on the given settings with just that change.
func (d *dialog) applies(change func(*project.App)) {
	d.t.Helper()
	if d.press("Apply"); len(d.used) != 1 || d.host.Top() != nil {
		d.t.Fatalf("passed on %d times, with the message %q", len(d.used), d.complaints())
	}
	want := d.given.Clone()
	if change(&want); !d.used[0].Equal(want) {
		d.t.Errorf("got  %+v\nwant %+v", d.used[0], want)
	}
}

func TestApplyingWithNoEditChangesNothing(t *testing.T) {
	for keys, tabs := range map[string][]string{sites: siteTabs, richSites: siteTabs, richFiles: fileTabs} {
		d := open(t, keys)
		for _, tab := range tabs {
			d.press(tab)
		}
		d.applies(func(*project.App) {})
	}
}

func TestEveryFieldReadsBackWhatItShows(t *testing.T) {
	for keys, tabs := range map[string][]string{richSites: siteTabs, richFiles: fileTabs} {
		d := open(t, keys)
		for _, tab := range tabs {
			d.press(tab)
			for _, o := range d.visible() {
				if field, ok := o.(*control.Entry); ok {
					field.OnChanged(field.Text)
				}
			}
		}
		d.applies(func(*project.App) {})
	}
}

func TestEditsReachTheProject(t *testing.T) {
	for _, c := range []struct {
		name, keys, tab string
		edit            func(*dialog)
		want            func(*project.App)
	}{
		{"sites", richSites, "Sites", func(d *dialog) {
			d.fill("Production's address", " www.example ")
			d.fill("Staging's address", "localhost:8080")
			d.fill("Baseline folder, if you have only one site", "reference")
			d.fill("Hide before every screenshot", "#chat\n\n .ad ")
			d.fill("Folder for results", "")
		}, func(a *project.App) {
			a.URL, a.StagingURL, a.Baseline, a.Hide, a.OutputPath = "https://www.example", "http://localhost:8080", "reference", []string{"#chat", ".ad"}, ""
		}},
		{"pages keep their order", richSites, "Pages", func(d *dialog) {
			d.fill("Pages to compare", "/new\n/about")
			d.fill("404", "410")
			d.tick("Compare this page's layout, not its pixels")
			d.choose("Follow links to more pages", "Never")
			d.fill("Sitemap", "")
			d.fill("Paths to leave out", "shop")
			d.fill("Most pages to capture", "7")
			d.choose("Follow links such as “Delete” on", "Staging and production")
		}, func(a *project.App) {
			a.Pages = append(a.Pages[1:], project.Page{Path: "/new"})
			a.Pages[0].Oracles, a.Pages[2].Status = []result.Oracle{result.Layout, result.Path}, 410
			a.Links, a.Sitemap, a.IgnorePaths, a.MaxPages, a.Writes = project.IgnoreLinks, "", []string{"shop"}, 7, project.BothWrite
		}},
		{"a page with no steps yet stays beside an edited list", sites, "Pages", func(d *dialog) {
			d.fill("Pages to compare", "/")
			d.press("Add a page with steps")
			d.fill("Path, such as /cart", "/cart")
		}, func(a *project.App) { a.Pages = []project.Page{{Path: "/"}, {Path: "/cart"}} }},
		{"screens", richSites, "Screens", func(d *dialog) {
			d.press("Remove")
			d.tick("Dark scheme")
			d.press("Add a size")
			d.fill("Width", "800 px")
			d.fill("Height", "600")
			d.press("Add a size")
			d.fill("Language", "fr-FR")
			d.fill("Time zone", "UTC")
			d.fill("Seconds to wait for a page", "2,5s")
		}, func(a *project.App) {
			a.Viewports = []browser.Viewport{{Width: 390, Height: 844, Density: 2.5, Phone: true}, {Width: 800, Height: 600}}
			a.Locale, a.TimeZone, a.Timeout = "fr-FR", "UTC", 2500*time.Millisecond
		}},
		{"browsers", sites, "Browsers", func(d *dialog) {
			d.tick("Firefox")
			d.press("Add a browser")
			d.fill("Name, such as firefox", "Safari")
			d.fill("Address, such as http://grid.example:4444", "http://grid.example")
			d.choose("Compare the browsers with each other", "Yes, each with Firefox")
			d.fill("Sizes and places may be off by", "9")
		}, func(a *project.App) {
			a.Browsers = []project.Browser{{Name: "chrome"}, {Name: "firefox"}, {Name: "safari", WebDriver: "http://grid.example"}}
			a.CrossBrowser = project.CrossBrowser{Reference: "firefox", Slack: 9}
		}},
		{"a browser on a grid stays the first", richSites, "Browsers", func(d *dialog) {
			d.fill("http://grid.example:4444", "http://other.example")
		}, func(a *project.App) { a.Browsers[0].WebDriver = "http://other.example" }},
		{"signing in", sites, "Signing in", func(d *dialog) {
			d.fill("Sign-in page", "/login")
			d.press("Add a field")
			d.fill("Selector, such as #user", "#user")
			d.fill("What to type", " qa")
			d.fill("Button to press", "#go")
			d.fill("Element that shows it worked", ".me")
		}, func(a *project.App) {
			a.Login.Both = &browser.Login{Path: "/login", Fields: []browser.Pair{{Name: "#user", Value: " qa"}}, Submit: "#go", Expect: ".me"}
		}},
		{"an emptied sign-in goes", richSites, "Signing in", func(d *dialog) {
			for _, label := range []string{"Sign-in page", "Button to press", "Element that shows it worked"} {
				d.fill(label, "")
			}
			d.press("Remove")
			d.press("Remove")
		}, func(a *project.App) { a.Login.Both = nil }},
		{"access is for each side", richSites, "Access", func(d *dialog) {
			d.fill("Password", "opensesame")
			d.fill("X-Token", "X-Key")
			d.fill("company.pem", "")
			d.tick("Accept a self-signed certificate")
			d.fill("Production", "guest")
			d.fill("yes", "no")
		}, func(a *project.App) {
			staging, production := &a.Auth.Staging, &a.Auth.Production
			staging.Password, staging.Headers[0].Name, staging.CA, staging.SelfSigned = "opensesame", "X-Key", "", true
			production.User, production.Cookies[0].Value = "guest", "no"
		}},
		{"comparison", richSites, "Comparison", func(d *dialog) {
			d.tick("Compare the layout, not the pixels")
			d.fill("Pixels by which a layout may be off", "8")
			d.fill("Compare only a sample of this many pixels", "")
			d.fill("Seed of the pixel selector", "42")
		}, func(a *project.App) { a.Oracles[0], a.LayoutSlack, a.Budget, a.Seed = result.Layout, 8, 0, 42 }},
		{"layout takes the place of pixels whatever else is ticked", richSites, "Comparison", func(d *dialog) {
			d.tick("Compare the layout, not the pixels")
			d.press("Oracles")
			d.tick("text")
		}, func(a *project.App) { a.Oracles = []result.Oracle{result.Layout, result.Text, result.Path, "alt"} }},
		{"pixels come back whatever else is ticked", sites + "  oracles: [layout, path]", "Comparison", func(d *dialog) {
			d.tick("Compare the layout, not the pixels")
			d.press("Oracles")
			d.tick("text")
		}, func(a *project.App) {
			a.Oracles = []result.Oracle{result.Pixels, result.Damage, result.Text, result.Path}
		}},
		{"content", sites, "Comparison", func(d *dialog) {
			d.choose("Other content, such as the posts of another database", "Ignore it")
		}, func(a *project.App) { a.Content = zone.IgnoreContent }},
		{"a page's content", sites + "  onlytest: [{path: /blog, content: compare}]", "Pages", func(d *dialog) {
			d.choose("Other content: compare", "Other content: ignore")
		}, func(a *project.App) { a.Pages[0].Content = zone.IgnoreContent }},
		{"oracles", richSites, "Oracles", func(d *dialog) {
			d.tick("raw")
			d.fill("Text to leave out of the source", `\d+`)
			d.fill("Attributes that tag++ compares", "HREF, src")
			d.press("Remove")
		}, func(a *project.App) {
			a.Oracles, a.IgnoreText, a.Attributes, a.CustomOracles = []result.Oracle{result.Pixels, result.Raw, result.Path}, []string{`\d+`}, []string{"href", "src"}, nil
		}},
		{"exploring", richSites, "Exploring", func(d *dialog) {
			d.fill("Most states", "50")
			d.fill("Most minutes", "5")
			d.fill("Never touch", "#delete")
			d.press("Add a form")
			d.fill("#voucher = SPRING10", "#code = a = b\n#note =")
		}, func(a *project.App) {
			a.Explore.MaxStates, a.Explore.TimeLimit, a.Explore.Never = 50, 5*time.Minute, []string{"#delete"}
			a.Explore.Forms = append(a.Explore.Forms, project.Form{Fields: []browser.Pair{{Name: "#code", Value: "a = b"}, {Name: "#note"}}})
		}},
		{"replay", richSites, "Replay", func(d *dialog) {
			d.fill("Most requests a second to each side", "2.5")
			d.fill("Minutes of silence that end a user's test case", "10")
			d.tick("Also replay requests for style sheets, scripts, pictures and fonts")
		}, func(a *project.App) { a.Replay = project.Replay{Rate: 2.5, Pause: 10 * time.Minute} }},
		{"screenshots", richFiles, "Screenshots", func(d *dialog) {
			d.fill("Staging's screenshot or folder", "later")
			d.fill("start.png", "index.png")
			d.fill("Halve these of production's", "home.png")
			d.press("Oracles")
			d.fill("Address that staging's were saved from", "https://next.example")
		}, func(a *project.App) {
			f := &a.Files
			f.Staging, f.Pairs[0].Staging, f.HalveProduction, f.StagingURL = "later", "index.png", []string{"home.png"}, "https://next.example"
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := open(t, c.keys)
			d.press(c.tab)
			c.edit(d)
			d.applies(c.want)
		})
	}
}

func TestAMistakeIsShownOnItsTabAndLosesNothing(t *testing.T) {
	d := open(t, richSites)
	d.fill("Folder for results", "elsewhere")
	for _, c := range []struct{ tab, field, text, message string }{
		{"Sites", "Production's address", "ftp://shop.example", "scheme"},
		{"Sites", "Hide before every screenshot", "div[", "not closed"},
		{"Pages", "Most pages to capture", "-1", "whole number"},
		{"Pages", "404", "99", "not an HTTP status"},
		{"Screens", "1600", "wide", "whole number"},
		{"Screens", "Time zone", "Mars/Olympus", "time zone"},
		{"Browsers", "http://grid.example:4444", "", "needs its server's address"},
		{"Browsers", `{"platformName":"mac"}`, "mac", "capabilities like"},
		{"Signing in", "Sign-in page", "", "path of the sign-in page"},
		{"Access", "X-Token", "X Token", "header's name"},
		{"Comparison", "Seed of the pixel selector", "1.5", "whole number"},
		{"Oracles", "Text to leave out of the source", "(", "regular expression"},
		{"Exploring", "Never touch", "/html", "not a CSS selector"},
		{"Replay", "Most requests a second to each side", "fast", "a number"},
	} {
		d.press(c.tab)
		field := find[*control.Entry](d.screen, c.field)
		good := field.Text
		field.SetText(c.text)
		d.press(siteTabs[(slices.Index(siteTabs, c.tab)+1)%len(siteTabs)])
		// The message stands by the field, and over the buttons.
		if d.press("Apply"); d.used != nil || strings.Count(d.complaints(), c.message) != 2 || field.Text != c.text {
			t.Fatalf("%q in %s: passed on %d times, the field has %q, and the messages are %q", c.text, c.field, len(d.used), field.Text, d.complaints())
		}
		if field.SetText(good); strings.Count(d.complaints(), c.message) > 1 {
			t.Errorf("%s keeps its message once it is put right", c.field)
		}
	}
	d.applies(func(a *project.App) { a.OutputPath = "elsewhere" })
}

func TestAHalfMadeListOfBrowsersIsRefused(t *testing.T) {
	for message, edit := range map[string]func(*dialog){
		"tick a browser": func(d *dialog) { d.tick("Chrome or Chromium") },
		"needs its server's address": func(d *dialog) {
			d.press("Add a browser")
			d.fill(`Capabilities, if any, such as {"platformName": "linux"}`, `{"platformName": "mac"}`)
		},
	} {
		d := open(t, sites)
		d.press("Browsers")
		edit(d)
		if d.press("Apply"); d.used != nil || !strings.Contains(d.complaints(), message) {
			t.Errorf("passed on %d times with the messages %q, want %q", len(d.used), d.complaints(), message)
		}
	}
}

func TestCancelPassesNothingOn(t *testing.T) {
	d := open(t, richSites)
	d.fill("Folder for results", "elsewhere")
	if d.press("Cancel"); d.used != nil || d.host.Top() != nil {
		t.Errorf("passed on %d times, still open %t", len(d.used), d.host.Top() != nil)
	}
}

func TestSigningInByHandWaitsForGoodSettings(t *testing.T) {
	d := open(t, sites)
	signIn := func(address string) {
		d.press("Sites")
		d.fill("Staging's address", address)
		d.press("Signing in")
		d.press("Sign in myself to staging…")
	}
	if signIn(""); d.signedIn != nil || !strings.Contains(d.complaints(), "address is missing") {
		t.Fatalf("signed in to %q, with the messages %q", d.signedIn, d.complaints())
	}
	if signIn("next.example"); !slices.Equal(d.signedIn, []result.SideName{result.Staging}) || len(d.used) != 1 || d.used[0].StagingURL != "https://next.example" {
		t.Errorf("signed in to %q with %+v", d.signedIn, d.used)
	}
}

func TestAddingAPageKeepsTheCrawledOnes(t *testing.T) {
	for links, want := range map[string]project.App{
		"Always": {Links: project.FollowLinks, Pages: []project.Page{{Path: "/"}, {Path: "/offer"}}},
		"Never":  {Links: project.IgnoreLinks, Pages: []project.Page{{Path: "/offer"}}},
	} {
		d := &dialog{screen: newScreen(t), given: parse(t, sites)}
		settings.Edit(d.host, d.given, settings.Options{Verb: "Apply", Run: &result.Run{}, Use: func(app project.App) { d.used = append(d.used, app) }})
		d.press("Pages")
		if d.fill("More pages to compare", "/offer"); links != "Always" {
			d.choose("Follow links to more pages", links)
		}
		d.applies(func(app *project.App) { app.Links, app.Pages = want.Links, want.Pages })
	}
}

package report

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"io"
	"maps"
	"slices"

	assets "pagepair/assets/report"
	"pagepair/core/result"
)

// heading is what both HTML pages start with.
type heading struct {
	Run            *result.Run
	Verdict, Tally string
	Style          template.CSS
}

func headingOf(run *result.Run, style string) heading {
	return heading{run, headline(run), tally(run), template.CSS(asset("base.css") + asset(style))}
}

func asset(name string) string {
	data, _ := assets.Files.ReadFile(name) // embedded
	// A browser hashes the script with plain line feeds, however git checked it out.
	return string(bytes.ReplaceAll(data, []byte("\r"), nil))
}

func render(w io.Writer, name string, data any) error {
	page, err := template.ParseFS(assets.Files, name)
	if err != nil {
		return err
	}
	return page.Execute(w, data)
}

// reportData is what report.js reads.
type reportData struct {
	Pairs  []reportPair  `json:"pairs"`
	Groups []reportGroup `json:"groups"`
	Noun   string        `json:"noun"`
	Grid   *Grid         `json:"grid"`
}

// reportPair has only what the report shows, since a suite has tens of thousands.
type reportPair struct {
	Key     string          `json:"key"`
	Kind    result.PairKind `json:"kind"`
	Name    string          `json:"name"`
	Variant string          `json:"variant,omitempty"`
	Case    string          `json:"case,omitempty"`
	// Place is the pair's in the run, whose order the report does not keep.
	Place int `json:"place"`
	// Titles are those of the screens, if there are several.
	Titles     []string                        `json:"titles,omitempty"`
	Request    *result.Request                 `json:"request,omitempty"`
	Production reportSide                      `json:"production"`
	Staging    reportSide                      `json:"staging"`
	Status     result.Status                   `json:"status"`
	Error      string                          `json:"error,omitempty"`
	Warnings   []string                        `json:"warnings"`
	Oracles    map[result.Oracle]result.Status `json:"oracles"`
	Changes    []result.Change                 `json:"changes"`
	Excerpts   map[result.Oracle]excerpt       `json:"excerpts,omitempty"`

	whole *result.Pair
}

type reportSide struct {
	Label       string         `json:"label"`
	URL         string         `json:"url,omitempty"`
	HTTPStatus  int            `json:"http_status,omitempty"`
	ContentType string         `json:"content_type,omitempty"`
	Redirect    string         `json:"redirect,omitempty"`
	Screens     []reportScreen `json:"screens,omitempty"`
	Scale       float64        `json:"scale"`
	// Unfitted is the picture before it was fitted, with what the fit left out.
	Unfitted string `json:"unfitted,omitempty"`
}

type reportScreen struct {
	Image string `json:"image"`
	Size  [2]int `json:"size"`
}

func reportPairOf(p *result.Pair, place int, variant string) reportPair {
	side := func(i int) reportSide {
		s := *p.Sides()[i]
		if p.HeldBack != nil {
			s.URL = "" // a click on it in the tester's own browser would do what was held back
		}
		var screens []reportScreen
		for n := range p.Screens() {
			screens = append(screens, reportScreen{p.Shown(n)[i].Image, p.Shown(n)[i].Size})
		}
		unfitted := ""
		if s.Fit != nil {
			unfitted = s.Fit.Image
		}
		return reportSide{s.Label, s.URL, s.HTTPStatus, s.ContentType, s.Redirect, screens, s.Scale, unfitted}
	}
	out := reportPair{
		Key: p.Key, Kind: p.Kind, Name: p.Name, Variant: variant, Case: p.Case, Place: place, Request: p.Request,
		Production: side(0), Staging: side(1), Status: p.Status, Error: p.Error, Warnings: warningsOf(p),
		Oracles: map[result.Oracle]result.Status{}, Changes: append([]result.Change{}, p.Changes...), whole: p,
	}
	for n := 0; p.Screens() > 1 && n < p.Screens(); n++ {
		out.Titles = append(out.Titles, p.TitleOf(n))
	}
	maps.Copy(out.Oracles, p.Oracles)
	for i, change := range out.Changes {
		out.Changes[i].Summary = Describe(change)
	}
	return out
}

type reportGroup struct {
	ID   string   `json:"id"`
	Keys []string `json:"keys"`
}

// urgency orders pairs by how much they need a look. Links that were held back come last, as there may be hundreds.
func urgency(pair *result.Pair) int {
	order := []result.Status{result.Error, result.Different, result.Skipped, result.Approved, result.Same}
	if pair.HeldBack != nil {
		return len(order)
	}
	return slices.Index(order, pair.Status)
}

func html(dir string, run *result.Run) ([]byte, error) {
	data := reportData{[]reportPair{}, []reportGroup{}, noun(run), GridOf(run)}
	variant := variants(run)
	for i := range run.Pairs {
		data.Pairs = append(data.Pairs, reportPairOf(&run.Pairs[i], i, variant[run.Pairs[i].Key]))
	}
	slices.SortStableFunc(data.Pairs, func(a, b reportPair) int {
		return cmp.Compare(urgency(&run.Pairs[a.Place]), urgency(&run.Pairs[b.Place]))
	})
	addExcerpts(dir, data.Pairs)
	groups := run.Groups()
	for _, approved := range []bool{false, true} {
		for _, g := range groups {
			if g.Change.Approved == approved {
				data.Groups = append(data.Groups, reportGroup{g.Change.ID, g.Keys})
			}
		}
	}
	script := asset("responses.js") + asset("report.js")
	hash := sha256.Sum256([]byte(script))
	var out bytes.Buffer
	err := render(&out, "report.html", struct {
		heading
		Data       reportData
		Script     template.JS
		ScriptHash string
	}{headingOf(run, "report.css"), data, template.JS(script), base64.StdEncoding.EncodeToString(hash[:])})
	return out.Bytes(), err
}

package report

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"io"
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
	return heading{run, verdict(run), tally(run), template.CSS(asset("base.css") + asset(style))}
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
}

type reportPair struct {
	result.Pair
	Variant string `json:"variant"`
}

type reportGroup struct {
	ID   string   `json:"id"`
	Keys []string `json:"keys"`
}

// urgency orders pairs by how much they need a look.
var urgency = []result.Status{result.Error, result.Different, result.Skipped, result.Approved, result.Same}

func html(run *result.Run) ([]byte, error) {
	data := reportData{[]reportPair{}, []reportGroup{}}
	variant := variants(run)
	for _, pair := range run.Pairs {
		pair.Warnings, pair.Changes = warningsOf(&pair), append([]result.Change{}, pair.Changes...)
		for i, change := range pair.Changes {
			pair.Changes[i].Summary = Describe(change)
		}
		data.Pairs = append(data.Pairs, reportPair{pair, variant[pair.Key]})
	}
	slices.SortStableFunc(data.Pairs, func(a, b reportPair) int {
		return cmp.Compare(slices.Index(urgency, a.Status), slices.Index(urgency, b.Status))
	})
	groups := run.Groups()
	for _, approved := range []bool{false, true} {
		for _, g := range groups {
			if g.Change.Approved == approved {
				data.Groups = append(data.Groups, reportGroup{g.Change.ID, g.Keys})
			}
		}
	}
	script := asset("report.js")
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

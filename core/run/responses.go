package run

import (
	"context"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"pagepair/core/crawl"
	"pagepair/core/markup"
	"pagepair/core/picture"
	"pagepair/core/project"
	"pagepair/core/replay"
	"pagepair/core/result"
)

// Match is two stored files to compare.
type Match struct {
	picture.Pair
	Kind result.PairKind
}

// MatchFiles pairs the project's two files, or what its two folders hold. Beside
// screenshots, other files count as responses only if one of them is HTML.
func MatchFiles(dir string, files project.Files) ([]Match, error) {
	var byHand [][2]string
	for _, pair := range files.Pairs {
		byHand = append(byHand, [2]string{pair.Production, pair.Staging})
	}
	production, staging := project.Resolve(dir, files.Production), project.Resolve(dir, files.Staging)
	found, err := picture.MatchAll(production, staging, byHand)
	if err != nil {
		return nil, err
	}
	var pictures, responses []Match
	for _, m := range found {
		if picture.Supported(m.Production) || picture.Supported(m.Staging) || m.Production == production && isPicture(production) {
			pictures = append(pictures, Match{m, result.Files})
		} else {
			responses = append(responses, Match{m, result.Response})
		}
	}
	if len(pictures) > 0 && !slices.ContainsFunc(responses, func(m Match) bool { return markup.TypeOf(m.Name) == "text/html" }) {
		return pictures, nil
	}
	sortByCase(responses)
	return append(responses, pictures...), nil
}

// isPicture goes by the content, for a file whose name says nothing.
func isPicture(path string) bool {
	response, _ := readResponse(path) // the comparison reports a file that cannot be read
	return strings.HasPrefix(response.Type, "image/")
}

// caseOf is the folder of a saved response.
func caseOf(name string) string {
	folder, _ := path.Split(name)
	return strings.TrimSuffix(folder, "/")
}

// sortByCase keeps each test case together, and puts 2.html before 10.html.
func sortByCase(responses []Match) {
	collator, keys := collate.New(language.Und, collate.Numeric), map[string]string{}
	var buffer collate.Buffer
	key := func(text string) string {
		buffer.Reset()
		return string(collator.KeyFromString(&buffer, text))
	}
	for _, m := range responses {
		folder := caseOf(m.Name)
		keys[m.Name] = key(folder) + "\x00" + folder + "\x00" + key(path.Base(m.Name))
	}
	slices.SortStableFunc(responses, func(a, b Match) int { return strings.Compare(keys[a.Name], keys[b.Name]) })
}

// compareSaved returns an error only if the run folder cannot be written.
func (p *pipeline) compareSaved(ctx context.Context, m Match) (result.Pair, error) {
	pair := newPair(result.Response, fileKey(m), m.Name)
	pair.Case = caseOf(m.Name)
	var s Sources
	for i, side := range sidesOf(&pair) {
		file, site := [2]string{m.Production, m.Staging}[i], [2]string{p.app.Files.URL, p.app.Files.StagingURL}[i]
		if file == "" {
			continue
		}
		var err error
		if s[i], err = readResponse(file); err != nil {
			fail(&pair, err.Error())
			continue
		}
		if base, err := crawl.ParseBase(site); err == nil {
			s[i].Base = p.secrets.Text(base.Root())
		}
		s[i].Source, side.HTML = p.secrets.Text(s[i].Source), file
	}
	return pair, p.judgeResponses(ctx, &pair, &s)
}

// judgeResponses stores and judges a pair's responses. A side with no Type gave
// none. It returns an error only if the run folder cannot be written.
func (p *pipeline) judgeResponses(ctx context.Context, pair *result.Pair, s *Sources) (err error) {
	for i, side := range sidesOf(pair) {
		side.ContentType, side.Base = s[i].Type, s[i].Base
		switch {
		case p.folder == nil || s[i].Type == "":
		case i == 1 && s[0].Type != "" && s[0].Source == s[1].Source:
			side.HTML = pair.Production.HTML
		default:
			// With one label for all, the many visits to one page share a file.
			if side.HTML, err = p.folder.Put("response", ".html.gz", compress([]byte(s[i].Source))); err != nil {
				return err
			}
		}
	}
	if pair.Status != result.Skipped {
		err = p.filter(ctx, pair, s)
	}
	weigh(pair, s, p.app)
	record(pair, nil, p.app)
	return err
}

// weighPath compares which responses came back. One that is missing or failed is a
// change whichever oracles decide, since no other would then have looked.
func weighPath(pair *result.Pair, app project.App) {
	a, b := pair.Production, pair.Staging
	name := pair.Name
	if pair.Request != nil {
		name = pair.Request.Method + " " + destination(name)
	}
	pair.Oracles[result.Path] = result.Same
	statuses := fmt.Sprintf("%s: %s → %s", name, statusName(a.HTTPStatus), statusName(b.HTTPStatus))
	var summary string
	switch failedA, failedB := a.HTTPStatus >= http.StatusBadRequest, b.HTTPStatus >= http.StatusBadRequest; {
	case b.ContentType == "":
		addFinding(pair, result.Removed, name+" is missing on staging")
	case a.ContentType == "":
		addFinding(pair, result.Inserted, name+" is new on staging")
	case failedB && !failedA:
		addFinding(pair, result.Removed, statuses)
	case failedA && !failedB:
		addFinding(pair, result.Inserted, statuses)
	case a.HTTPStatus != b.HTTPStatus:
		summary = statuses
	case leadsTo(a, app) != leadsTo(b, app):
		summary = fmt.Sprintf("%s leads to %s → %s", name, leadsTo(a, app), leadsTo(b, app))
	case pair.Request != nil && a.ContentType != b.ContentType && !replay.IsRedirect(a.HTTPStatus):
		summary = fmt.Sprintf("%s: %s → %s", name, a.ContentType, b.ContentType)
	}
	if summary != "" {
		if pair.Oracles[result.Path] = result.Different; app.Decides(result.Response, result.Path) {
			addFinding(pair, result.Changed, summary)
		}
	}
}

// leadsTo is a side's redirect without the project's patterns.
func leadsTo(side result.Side, app project.App) string {
	if side.Redirect == "" {
		return "no other page"
	}
	for _, pattern := range patternsOf(app) {
		side.Redirect = pattern.ReplaceAllLiteralString(side.Redirect, "…")
	}
	return destination(side.Redirect)
}

// PathText is what the path oracle knows of a side, as lines to show.
func PathText(side result.Side) string {
	var lines []string
	if side.HTTPStatus != 0 {
		lines = append(lines, "Status: "+statusName(side.HTTPStatus))
	}
	if side.Redirect != "" {
		lines = append(lines, "Redirect: "+side.Redirect)
	}
	if side.ContentType != "" {
		lines = append(lines, "Type: "+side.ContentType)
	}
	if lines == nil {
		return "No response"
	}
	return strings.Join(lines, "\n") + "\n"
}

package run

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/crawl"
	"pagepair/core/result"
)

// rule judges what came back on each side, before any pixel is looked at.
// Whatever could make two wrong pages look like a pass is an error here.
func (v *visitor) rule(pair *result.Pair, pg page, production, staging shot) {
	if v.ruleHeld(pair, production, staging) || ruleBlocked(pair, production, staging) {
		return
	}
	if production.err != nil || staging.err != nil {
		ruleFailures(pair, pg, production, staging)
		return
	}
	pair.Oracles[result.Path] = result.Same
	a, b := strings.ToLower(pair.Production.Label), strings.ToLower(pair.Staging.Label)
	if pair.Kind == result.Browsers { // both show staging
		production.crossed = false
	}
	switch goodA, goodB := pg.expects(production.Status), pg.expects(staging.Status); {
	case staging.crossed && production.crossed:
		fail(pair, "each side sent the browser on to the other; check the two addresses")
	case staging.crossed && !production.elsewhere:
		fail(pair, fmt.Sprintf("staging sent the browser on to production (%s), so staging was not seen; check its redirects and sign-in", staging.URL))
	case production.crossed && !staging.elsewhere:
		fail(pair, fmt.Sprintf("production sent the browser on to staging (%s), so production was not seen; check the two addresses", production.URL))
	case pg.found && dead(production.Status) && dead(staging.Status):
		skip(pair, fmt.Sprintf("a link or the sitemap leads here, but both sides answer %s", statusName(staging.Status)))
	case !goodA && !goodB:
		fail(pair, fmt.Sprintf("%s answered %s and %s answered %s; %s", a, statusName(production.Status), b, statusName(staging.Status), statusHint(pg, staging.Status)))
	case v.atSignIn(pair.Name, production) && v.atSignIn(pair.Name, staging):
		fail(pair, fmt.Sprintf("both sides show a sign-in page (%s) instead of this one; add a login to the project, or check that it still works", staging.URL))
	case !goodA || !goodB:
		kind := result.Removed
		if goodB {
			kind = result.Inserted
		}
		addFinding(pair, kind, fmt.Sprintf("%s: %s → %s", pair.Name, statusName(production.Status), statusName(staging.Status)))
	case production.FailedStep != "" && staging.FailedStep != "":
		fail(pair, "a step failed on both sides: "+staging.FailedStep)
	case pg.found && production.elsewhere && staging.elsewhere && destination(production.arrived) == destination(staging.arrived):
		skip(pair, "a link leads here, but both sides send it on to another site: "+staging.URL)
	case production.elsewhere && staging.elsewhere && destination(production.arrived) == destination(staging.arrived):
		fail(pair, fmt.Sprintf("both sides sent the browser on to %s, so neither was seen; check the two addresses", staging.URL))
	case production.FailedStep != "":
		addFinding(pair, result.Inserted, fmt.Sprintf("%s: on %s, %s", pair.Name, a, production.FailedStep))
	case staging.FailedStep != "":
		addFinding(pair, result.Removed, fmt.Sprintf("%s: on %s, %s", pair.Name, b, staging.FailedStep))
	default:
		v.ruleRoute(pair, production, staging)
		v.ruleRest(pair, production.Rest, staging.Rest)
	}
}

// ruleRest compares what lies beyond the pictures of a very large page.
func (v *visitor) ruleRest(pair *result.Pair, production, staging string) {
	if production != staging && ForPair(v.app, *pair).Decides(pair.Kind, result.Pixels) {
		addFinding(pair, result.Changed, fmt.Sprintf("%s differs in the part that is too large for its picture (digest %s → %s)",
			pair.Name, cmp.Or(production, "none"), cmp.Or(staging, "none")))
	}
}

// ruleRoute compares how two good pages were reached.
func (v *visitor) ruleRoute(pair *result.Pair, production, staging shot) {
	var findings []string
	if production.Status != staging.Status {
		findings = append(findings, fmt.Sprintf("%s: %s → %s", pair.Name, statusName(production.Status), statusName(staging.Status)))
	}
	if from, to := destination(production.ended), destination(staging.ended); from != to {
		findings = append(findings, fmt.Sprintf("%s leads to %s → %s", pair.Name, from, to))
	}
	for _, summary := range findings {
		if pair.Oracles[result.Path] = result.Different; ForPair(v.app, *pair).Decides(result.Sites, result.Path) {
			addFinding(pair, result.Changed, summary)
		}
	}
}

// ruleFailures judges a pair of which a side gave no page.
func ruleFailures(pair *result.Pair, pg page, production, staging shot) {
	downloadA, downloadB := errors.Is(production.err, browser.ErrDownload), errors.Is(staging.err, browser.ErrDownload)
	unknown := errors.Is(production.err, errNotInBaseline)
	switch {
	case errors.Is(staging.err, browser.ErrUnsupported) || errors.Is(production.err, browser.ErrUnsupported):
		skip(pair, cmp.Or(staging.err, production.err).Error())
	case pg.found && (downloadA || unknown) && downloadB:
		skip(pair, browser.ErrDownload.Error())
	case unknown && staging.err == nil && pg.found && (dead(staging.Status) || staging.elsewhere):
		skip(pair, "a link or the sitemap leads here, but it is dead or leaves the site, and the baseline does not have it")
	case unknown && staging.err == nil && !pg.expects(staging.Status):
		fail(pair, fmt.Sprintf("the page is not in the baseline and answered %s; %s", statusName(staging.Status), statusHint(pg, staging.Status)))
	case unknown && staging.err == nil:
		addFinding(pair, result.Inserted, pair.Name+" is not in the baseline")
	case downloadA && staging.err == nil:
		addFinding(pair, result.Removed, fmt.Sprintf("%s: a download → %s", pair.Name, statusName(staging.Status)))
	case downloadB && production.err == nil:
		addFinding(pair, result.Inserted, fmt.Sprintf("%s: %s → a download", pair.Name, statusName(production.Status)))
	default:
		var messages []string
		if production.err != nil {
			messages = append(messages, pair.Production.Label+": "+production.err.Error())
		}
		if staging.err != nil {
			messages = append(messages, pair.Staging.Label+": "+staging.err.Error())
		}
		fail(pair, strings.Join(messages, ". "))
	}
}

func skip(pair *result.Pair, why string) {
	pair.Status, pair.Warnings = result.Skipped, []string{why}
}

func (pg page) expects(status int) bool {
	return status == pg.status || pg.status == 0 && status < http.StatusBadRequest
}

func dead(status int) bool { return status == http.StatusNotFound || status == http.StatusGone }

func statusName(status int) string {
	return strings.TrimSpace(fmt.Sprintf("%d %s", status, http.StatusText(status)))
}

func statusHint(pg page, status int) string {
	switch {
	case pg.status != 0:
		return fmt.Sprintf("the project expects %d", pg.status)
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return "check the project's auth and login"
	default:
		return fmt.Sprintf("if that is right, give the page status: %d", status)
	}
}

var signInWord = regexp.MustCompile(`(?i)(^|[/._-])((log|sign)[-_]?(in|on)|sso|o?auth2?|authori[sz]e|authenticate|saml2?|sessions?/new)($|[/._-])`)

// atSignIn reports whether a sign-in page came instead of the page of that name.
func (v *visitor) atSignIn(name string, s shot) bool {
	where := func(name string) string {
		name, _, _ = strings.Cut(name, "?")
		return strings.TrimRight(name, "/")
	}
	asked, got := where(name), where(s.arrived)
	if form := v.app.Login; form != nil {
		login, _ := crawl.Listed(form.Path, v.bases()...) // checked when signing in
		if asked != where(login) && (got == where(login) && got != "" || s.AsksPassword && hasFields(s, form.Fields)) {
			return !signInWord.MatchString(asked)
		}
	}
	return asked != got && !signInWord.MatchString(asked) && (s.AsksPassword || signInWord.MatchString(got))
}

// hasFields finds the login form shown in place, with no redirect. A capture
// with no elements looks just like the other side, whose answer then counts.
func hasFields(s shot, fields []browser.Pair) bool {
	return s.Elements == nil || !slices.ContainsFunc(fields, func(field browser.Pair) bool {
		boxes, _ := s.Elements.Match(field.Name) // a selector that only the browser knows matches nothing
		return len(boxes) == 0
	})
}

var (
	// volatile matches parameter values that differ on every visit or name a
	// side: tokens, time stamps and return addresses.
	volatile   = regexp.MustCompile(`(?i)=(https?(:|%3A)[^&#]*|[^&#]*\d{9}[^&#]*|[^&#]*[a-z0-9]{16}[^&#]*)`)
	finalSlash = regexp.MustCompile(`([^/])/($|[?#])`)
)

// destination is a page's name or address without what would differ between two
// sides that lead to the same place.
func destination(name string) string {
	return finalSlash.ReplaceAllString(volatile.ReplaceAllString(name, "=…"), "$1$2")
}

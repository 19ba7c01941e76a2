package verdict

import (
	"slices"
	"strings"
	"unicode/utf8"

	"pagepair/core/dom"
	"pagepair/core/lazy"
)

// A page that says more than this many characters has content of its own.
// A vendor's mark allows more, since the vendors' pages explain themselves at length.
const (
	nearlyEmpty  = 500
	vendorsPage  = 1500
	onlyAWidget  = 200
	fewLinks     = 8
	longestWords = 160
)

// The signs of a bot check. None holds by itself on a page with content.
var (
	pageTitle = lazy.Compile(`(?is)<title[^>]*>\s*(.*?)\s*</title>`)
	botTitle  = lazy.Compile(`(?i)^(just a moment|one moment,? please|human verification|bot verification|robot check|(vercel )?security checkpoint|pardon our interruption|ddos-guard|attention required! \| cloudflare|access to this page has been denied|(are you|making sure you.{1,6}re not) a (ro)?bot|are you (a )?human|checking your browser.*)[.…!?]*$`)
	botWords  = lazy.Compile(`(?i)^(please |let.s |we need to )?((verify|confirm|prove)(ing)? (that )?you( are|.re) (a human|human|not a (ro)?bot)|checking (your browser|if the site connection is secure)|press (&|and) hold to confirm|our systems have detected unusual traffic|enable javascript and cookies to continue|complete the security check|making sure you.re not a bot)`)
	// botMarks are in the source of the checks of Cloudflare, DataDome, HUMAN, Imperva, AWS WAF and Anubis, and not in the pages that they let through.
	botMarks      = lazy.Compile(`(?i)<script[^>]*>[^<]*(_cf_chl_opt|captcha-delivery\.com|window\.gokuProps)|\bid=["']?(px-captcha|anubis_challenge|cf-error-details["']?[\s\S]*you have been blocked)|<iframe[^>]*_Incapsula_Resource`)
	captchaWidget = lazy.Compile(`\b(g-recaptcha|h-captcha|cf-turnstile)\b`)
)

// BotCheck says by what a page shows that it is a check for robots, and is empty for any other.
// header names the one that said so, if any did. The answer repeats nothing of the page.
func BotCheck(header string, source []byte, elements *dom.Snapshot) string {
	if header != "" {
		return "by its header " + header
	}
	page := substanceOf(elements)
	if page.hasPurpose || page.letters > vendorsPage || page.links > fewLinks {
		return ""
	}
	title := pageTitle.FindSubmatch(source)
	switch {
	case botMarks.Match(source):
		return "by its vendor's code"
	case page.letters > nearlyEmpty:
	case title != nil && botTitle.Match(title[1]):
		return "by its title"
	case page.asksForProof:
		return "by its words"
	case page.hasCaptcha && page.letters <= onlyAWidget:
		return "a captcha and little else"
	}
	return ""
}

// substance is how much a page has to say and to do.
type substance struct {
	letters, links int
	// hasPurpose is set for an article, or a form that asks for more than a captcha's answer.
	hasPurpose               bool
	asksForProof, hasCaptcha bool
}

func substanceOf(elements *dom.Snapshot) (o substance) {
	if elements == nil {
		return substance{hasPurpose: true}
	}
	for _, e := range elements.Elements {
		if e.Box == (dom.Box{}) {
			continue
		}
		attribute := func(name string) string {
			if i := slices.IndexFunc(e.Attributes, func(a [2]string) bool { return a[0] == name }); i >= 0 {
				return strings.ToLower(e.Attributes[i][1])
			}
			return ""
		}
		switch e.Tag {
		case "a":
			o.links++
		case "article", "textarea", "select":
			o.hasPurpose = true
		case "input":
			typed := !slices.Contains([]string{"hidden", "submit", "button", "checkbox", "image"}, attribute("type"))
			o.hasPurpose = o.hasPurpose || typed && !strings.Contains(attribute("name")+attribute("id"), "captcha")
		}
		if o.letters += utf8.RuneCountInString(e.Text); o.letters > vendorsPage {
			break
		}
		o.asksForProof = o.asksForProof || len(e.Text) <= longestWords && botWords.MatchString(e.Text)
		o.hasCaptcha = o.hasCaptcha || captchaWidget.MatchString(attribute("class"))
	}
	return o
}

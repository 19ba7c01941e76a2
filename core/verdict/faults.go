package verdict

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"pagepair/core/browser"
	"pagepair/core/lazy"
	"pagepair/core/result"
)

// Loss is a file or a script's request that did not come, though all was asked again that may be.
type Loss struct {
	browser.Loss
	// Name is the same for one file on both sides. It has no query and no secret.
	Name string
	// Host is set if it is a third party's.
	Host string
}

const styleSheet = "style sheet"

// Slight reports whether it is what statistics and adverts meet with every day: a stranger that cannot
// be reached from here, that cuts off scripts, or that turns a report down. It fails nothing by itself.
func (l Loss) Slight() bool {
	return l.Host != "" && (l.Unreachable || l.Write != "" || l.Status == 0 && (l.Kind == "script" || l.Kind == "request"))
}

// String says what happened to which file.
func (l Loss) String() string {
	what := fmt.Sprintf("the %s %s", l.Kind, l.Name)
	if l.Write != "" {
		what = fmt.Sprintf("the %s to %s, which is never sent twice,", l.Write, l.Name)
	}
	switch {
	case l.Status != 0:
		return what + " was lost: its server answered " + statusName(l.Status)
	case l.Unreachable:
		return what + " was lost: its server could not be reached"
	}
	return what + " was lost: its server dropped the connection"
}

var digits = lazy.Compile(`\d+`)

// Gap is what a page lacks for the loss. Numbers are left out of its name, as they are mostly those of records.
func (l Loss) Gap() result.Gap {
	return result.Gap{What: "lost " + digits.ReplaceAllString(strings.TrimPrefix(l.Name, l.Host), ""), Why: l.String() + "; " + l.hint()}
}

const (
	throttledHint = "pagepair slowed down and asked again in vain, so exempt this computer from the rate limit, or raise timeout"
	botHint       = "let pagepair past it, by a rule for this computer's address or for a header that you send with auth"
	blankHint     = "check that its scripts load, that block and hide leave it something to show, and whether it needs a sign-in or a wait step"
)

func (l Loss) hint() string {
	if l.Status == http.StatusTooManyRequests && l.Host == "" && l.Write == "" {
		return throttledHint
	}
	return "run again once that works, or add it to block if the page does not need it"
}

// sides names those that something holds for. It is empty if neither does.
func (t table) sides(a, b bool) string {
	switch {
	case a && b:
		return "both sides"
	case a:
		return strings.ToLower(t.labelA)
	case b:
		return strings.ToLower(t.labelB)
	}
	return ""
}

// turnedAway has the rows for a side that would not let us see the page. That is no change of the site, whatever the other did.
func (t table) turnedAway() ruling {
	throttled := func(x Arrival) bool { return x.Status == http.StatusTooManyRequests && !t.expects(x.Status) }
	switch a, b := t.a, t.b; {
	case t.Excused != "" || t.Replayed != nil || t.Found && a.Elsewhere && b.Elsewhere:
	case a.BotCheck != "" || b.BotCheck != "":
		return fails("%s showed a bot check (%s) instead of the page; %s", t.sides(a.BotCheck != "", b.BotCheck != ""), cmp.Or(b.BotCheck, a.BotCheck), botHint)
	case throttled(a) || throttled(b):
		return fails("%s answered 429 Too Many Requests; %s", t.sides(throttled(a), throttled(b)), throttledHint)
	}
	return ruling{}
}

// spoiling is the first loss that keeps a side from being compared with the other: the page would
// differ for a fault of the network, or we were throttled. What both have lost is only a gap.
func spoiling(side, other Arrival) (loss Loss, shared, found bool) {
	for _, l := range side.Lost {
		shared := slices.ContainsFunc(other.Lost, func(o Loss) bool { return o.Name == l.Name })
		// A stranger counts where it shapes the whole page, or has shown that it can be reached.
		counts := !l.Slight() || !other.Stored && l.Write == "" && (l.Kind == styleSheet || slices.Contains(other.Reached, l.Host))
		if counts && (!shared || l.Status == http.StatusTooManyRequests) {
			return l, shared, true
		}
	}
	return Loss{}, false, false
}

// lost has the rows for two pages that came without some of their files.
func (t table) lost() ruling {
	if l, shared, found := spoiling(t.b, t.a); found {
		return fails("on %s, %s", t.sides(shared, true), l.Gap().Why)
	}
	if l, shared, found := spoiling(t.a, t.b); found {
		return fails("on %s, %s", t.sides(true, shared), l.Gap().Why)
	}
	return ruling{}
}

// unfit is why a page that came cannot be a reference for a fault of its server, or is empty.
func (q Asked) unfit(a Arrival) string {
	lost := slices.IndexFunc(a.Lost, func(l Loss) bool { return !l.Slight() })
	switch {
	case q.Found && a.Elsewhere:
	case a.BotCheck != "":
		return fmt.Sprintf("it showed a bot check (%s) instead of the page; %s", a.BotCheck, botHint)
	case a.Status == http.StatusTooManyRequests && !q.expects(a.Status):
		return "it answered 429 Too Many Requests; " + throttledHint
	case !q.expects(a.Status) || a.SignIn || a.Elsewhere:
	case lost >= 0:
		return a.Lost[lost].Gap().Why
	case a.Blank:
		return "it is blank; " + blankHint
	}
	return ""
}

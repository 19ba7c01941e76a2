package verdict_test

import (
	"fmt"
	"strings"
	"testing"

	"pagepair/core/result"
	"pagepair/core/verdict"
)

type arrival = verdict.Arrival

func TestTheTableOfArrivals(t *testing.T) {
	var (
		listed, found = verdict.Asked{}, verdict.Asked{Found: true}
		ok, gone      = arrival{Status: 200, Ended: "/a"}, arrival{Status: 404}
		down, refused = arrival{Status: 500}, arrival{Fate: verdict.Failed, Why: "refused"}
		signIn, away  = arrival{Status: 200, SignIn: true}, arrival{Status: 200, Elsewhere: true, Arrived: "http://other.test/"}
		crossed       = arrival{Status: 200, Crossed: true, Elsewhere: true}
		stuck         = arrival{Status: 200, FailedStep: "no button"}
		download      = arrival{Fate: verdict.Download, Why: "a download"}
		unknown       = arrival{Fate: verdict.NotStored}
		held          = arrival{Fate: verdict.HeldBack, Held: &result.HeldBack{Name: "/a", Reason: "it deletes"}}
		onward        = arrival{Fate: verdict.LedToHeld, Held: &result.HeldBack{Name: "/delete"}}
		blocked       = arrival{Status: 200, Blocked: "POST /cart"}
		replayed      = func(r verdict.Replayed) verdict.Asked { return verdict.Asked{Replayed: &r} }
		get, post     = replayed(verdict.Replayed{Method: "GET", Status: 200}), replayed(verdict.Replayed{Method: "POST", Writes: true, Status: 200})
	)
	for i, c := range []struct {
		asked               verdict.Asked
		production, staging arrival
		want                string
	}{
		{listed, ok, ok, "same"},
		{listed, ok, down, "different removed /a: 200 OK → 500"},
		{get, gone, ok, "different inserted /a: 404 Not Found → 200"},
		{listed, gone, gone, "error production answered 404"},
		{verdict.Asked{Status: 404}, gone, gone, "same"},
		{verdict.Asked{Status: 404}, gone, ok, "different removed"},
		{found, gone, gone, "skipped a link"},
		{found, down, down, "error production answered 500"},
		{get, gone, gone, "skipped it was recorded"},
		{post, gone, gone, "error production answered 404"},
		{replayed(verdict.Replayed{Status: 404}), gone, gone, "same"},
		{replayed(verdict.Replayed{Status: 500}), down, down, "error"},
		{get, ok, arrival{Status: 429}, "error a side answered 429"},
		{listed, signIn, signIn, "error both sides show a sign-in page"},
		{get, signIn, signIn, "error both sides show a sign-in page"},
		{listed, ok, crossed, "error staging sent the browser on to production"},
		{get, crossed, ok, "error production sent the request on to staging"},
		{listed, away, away, "error both sides sent the browser on"},
		{get, away, away, "error both sides sent the request on"},
		{found, away, away, "skipped a link leads here"},
		{listed, stuck, stuck, "error a step failed on both sides"},
		{listed, ok, stuck, "different removed /a: on staging, no button"},
		{listed, stuck, ok, "different inserted /a: on production, no button"},
		{listed, ok, refused, "error Staging: refused"},
		{found, download, download, "skipped a download"},
		{listed, download, download, "error"},
		{found, ok, download, "different inserted /a: 200 OK → a download"},
		{found, unknown, ok, "different inserted /a is not in the baseline"},
		{found, unknown, gone, "skipped"},
		{found, unknown, down, "error the page is not in the baseline"},
		{listed, ok, arrival{Fate: verdict.Missing}, "different removed /a is missing on staging"},
		{found, held, held, "skipped held back, as it deletes"},
		{found, held, down, "error staging answered 500"},
		{post, held, down, "error staging answered 500"},
		{post, held, refused, "error Staging: refused"},
		{post, held, ok, "skipped sent to staging only"},
		{post, held, held, "skipped not sent"},
		{found, onward, onward, "skipped it leads on to /delete"},
		{found, ok, onward, "different removed /a leads to /a → /delete"},
		{found, blocked, blocked, "skipped this state lies behind a write"},
		{found, blocked, stuck, "different removed /a: on staging"},
		{replayed(verdict.Replayed{After: "POST /cart"}), ok, gone, "skipped it depends on POST /cart"},
		{replayed(verdict.Replayed{After: "POST /cart"}), ok, down, "different removed"},
		{verdict.Asked{Excused: "not this time"}, ok, down, "skipped not this time"},
	} {
		pair := result.NewPair(result.Sites, "key", "/a")
		verdict.Arrive(&pair, c.asked, c.production, c.staging)
		got := fmt.Sprint(pair.Status, " ", pair.Error, pair.Skipped)
		for _, change := range pair.Changes {
			got += fmt.Sprint(change.Kind, " ", change.Summary)
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("row %d: got %q, want %q", i, got, c.want)
		}
	}
}

func TestOneSideIsUsableWhereTwoWouldBeCompared(t *testing.T) {
	for want, a := range map[string]arrival{
		"true <nil>":                   {Status: 200},
		"false <nil>":                  {Status: 404},
		"false it answered 500":        {Status: 500},
		"false it shows a sign-in":     {Status: 200, SignIn: true},
		"false no button":              {Status: 200, FailedStep: "no button"},
		"false refused":                {Fate: verdict.Failed, Why: "refused"},
		"false it sent the browser on": {Status: 200, Crossed: true},
	} {
		usable, err := verdict.Usable(verdict.Asked{Found: true}, a)
		if got := fmt.Sprint(usable, " ", err); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhatCountsAsASignInPage(t *testing.T) {
	for signs, want := range map[verdict.SignInSigns]bool{
		{Asked: "/account", Arrived: "/login?next=/account"}:                                      true,
		{Asked: "/account", Arrived: "/door/", Login: "/door"}:                                    true,
		{Asked: "/account", Arrived: "/gate", AsksPassword: true}:                                 true,
		{Asked: "/account", Arrived: "/account", Login: "/", AsksPassword: true, HasFields: true}: true,
		{Asked: "/account", Arrived: "/account", Login: "/door", AsksPassword: true}:              false,
		{Asked: "/sign-in", Arrived: "/login"}:                                                    false,
		{Asked: "/old", Arrived: "/", Login: "/"}:                                                 false,
		{Asked: "/old", Arrived: "/authors"}:                                                      false,
	} {
		if signs.Shown() != want {
			t.Errorf("%+v: want %t", signs, want)
		}
	}
}

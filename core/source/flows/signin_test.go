package flows

import (
	"fmt"
	"strings"
	"testing"

	"pagepair/core/browser"
	"pagepair/core/project"
)

// deedsOf reads steps, between which a line that is a path says where the browser has come to.
func deedsOf(t *testing.T, lines string) (deeds []browser.Deed) {
	t.Helper()
	for line := range strings.SplitSeq(lines, "; ") {
		if strings.HasPrefix(line, "/") {
			deeds = append(deeds, browser.Deed{Page: line})
			continue
		}
		steps, err := project.ParseSteps(line)
		if err != nil {
			t.Fatal(err)
		}
		deeds = append(deeds, browser.Deed{Step: steps[0], Secret: strings.Contains(line, "#pass"), Once: strings.Contains(line, "#code")})
	}
	return deeds
}

func TestALoginIsWhatLeadsFromItsPageToTheSentPassword(t *testing.T) {
	const user, password = "type: #user = ann", "type: #pass = hunter22"
	for name, c := range map[string]struct{ deeds, want string }{
		"what comes before and after": {"/; click: #in; /login?next=http://a/&lang=de; " + user + "; " + password + "; click: #go; /admin; click: #delete",
			"/login?lang=de: type: #user = ann; type: #pass = ${QA_PASSWORD}; click: #go"},
		"a wrong password": {"/login; " + user + "; type: #pass = wrong; press: Enter; /login; " + password + "; press: Enter",
			"/login: type: #user = ann; type: #pass = ${QA_PASSWORD}; press: Enter"},
		"two forms and a tick": {"/login; " + user + "; click: #next; " + password + `; click: checkbox "Remember me"; click: #go`,
			`/login: type: #user = ann; click: #next; type: #pass = ${QA_PASSWORD}; click: checkbox "Remember me"; click: #go`},
		"no password":   {"/login; " + user + "; click: #go", "no password was typed"},
		"not sent":      {"/login; " + password, "the form was not sent"},
		"one-time code": {"/login; " + password + "; click: #go; type: #code = 123456", "this sign-in needs a code"},
	} {
		in, err := signInOf(deedsOf(t, c.deeds), func(page string) (string, bool) { return page, page != "" })
		got := fmt.Sprint(err)
		if err == nil {
			var texts []string
			for _, field := range in.Fields() {
				texts = append(texts, field.Text)
			}
			login, secrets := in.Login(texts, "qa", nil)
			if got = login.Path + ": " + strings.ReplaceAll(project.FormatSteps(login.AllSteps()), "\n", "; "); fmt.Sprint(secrets) != "[{QA_PASSWORD hunter22}]" {
				t.Errorf("%s: the secrets are %v", name, secrets)
			}
		}
		if got != c.want && (err == nil || !strings.HasPrefix(got, c.want)) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

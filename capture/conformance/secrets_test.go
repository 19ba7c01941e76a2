package conformance

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pagepair/capture"
	"pagepair/core/browser"
	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/run"
)

func TestAShownSecretIsCovered(t *testing.T) {
	inEach(t, func(t *testing.T, s *subject) {
		t.Parallel()
		var heard journal
		shoot := func(shown string, secrets ...string) []byte {
			r := page(t, strings.NewReplacer("KEY", shown, "HEAD", shown[:3], "TAIL", shown[3:]).Replace(`<p>Your key is KEY, as ever.<p><b>HEAD</b>TAIL<p><input value=KEY><input placeholder=KEY>`)+
				framed("", "In a frame: "+shown)+inShadow("open", shown)+script(`
				const indexOf = String.prototype.indexOf;
				String.prototype.indexOf = function (part, ...more) { if (part === 'not-shown') fetch('`+serve(t, routes{"/": heard.note})+`'); return indexOf.call(this, part, ...more) }`))
			r.Secrets = secrets
			return s.shoot(t, r).Screens[0].PNG
		}
		covered := shoot("key-of-production", "key-of-production", "not-shown")
		if !bytes.Equal(covered, shoot("WWWWWW", "WWWWWW")) || bytes.Equal(covered, shoot("key-of-production")) {
			t.Error("two secrets should look alike, and unlike a text that is none")
		}
		if len(heard.sorted()) > 0 {
			t.Error("the page learnt a secret that it did not show")
		}
	})
}

func TestWhatAPageKeepsSecretIsInNoFile(t *testing.T) {
	site := func(side string) string {
		return serve(t, routes{"/": func(w http.ResponseWriter, r *http.Request) {
			http.SetCookie(w, &http.Cookie{Name: "visitor", Value: "HUSHcookie-" + side, HttpOnly: true})
			html(`<meta name=csrf-token content=HUSH1234`+side+`><input type=password value=HUSHfilled><p data-who=HUSHcookie-`+side+`>
				<input id=new1 type=password><input id=city><p id=echo>`+script(`
				const token = 'HU' + 'SH9f8e7d6c5b4a' + location.port;
				localStorage.app = JSON.stringify({user: {t: token}});
				document.body.append(Object.assign(new Image, {src: '/_/green.svg?t=' + token}));
				new1.oninput = () => echo.textContent = new1.value`))(w, r)
		}})
	}
	out := t.TempDir()
	got, err := run.Run(t.Context(), run.Options{Browsers: capture.NewLauncher(), Out: out, App: project.App{
		URL: site("prod"), StagingURL: site("stag"), Oracles: []result.Oracle{result.Pixels, result.Raw},
		Browsers: []project.Browser{choiceOf(t, "chrome")}, Viewports: []browser.Viewport{{Width: width, Height: height}},
		Pages: []project.Page{
			{Path: "/", Name: "Typed", Steps: []browser.Step{{Action: browser.Type, Selector: "#city", Value: "Springfield"}, {Action: browser.Type, Selector: "#new1", Value: "HUSHtyped"}}},
			{Path: "/other", Name: "Not reached", Steps: []browser.Step{{Action: browser.Type, Selector: "#new1", Value: "HUSHunknown"}}},
		},
	}, Only: []string{"/"}})
	if err != nil || got.Status != result.Same {
		t.Fatalf("got %+v and %v", got.Pairs, err)
	}
	wantNoSecrets(t, out, "HUSH")
	if settings, err := os.ReadFile(filepath.Join(out, "result-settings.yml")); err != nil || !bytes.Contains(settings, []byte("Springfield")) {
		t.Errorf("what was typed into an ordinary field is lost: %s (%v)", settings, err)
	}
}

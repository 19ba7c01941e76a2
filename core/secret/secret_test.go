package secret

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"testing"

	"pagepair/core/browser"
)

func TestEverySpellingIsHidden(t *testing.T) {
	s := Of(`p@ss w/"d"&`, "qa").With("token", "token-and-more")
	for text, want := range map[string]string{
		`p@ss w/"d"&`: Hidden, "?p=p%40ss+w%2F%22d%22%26": "?p=" + Hidden, "p%40ss%20w%2F%22d%22%26": Hidden, "p@ss w/&quot;d&quot;&amp;": Hidden,
		`p@ss w\/\"d\"\u0026`: Hidden, "token-and-more": Hidden, "qa": "qa",
	} {
		if got := s.Text(text); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
	if err := s.Error(fmt.Errorf("no token: %w", fs.ErrExist)); err.Error() != "no -secret-: file already exists" || !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
}

func TestHidingTwiceChangesNothing(t *testing.T) {
	s := Of("secret", "hunter2")
	if once := s.Text("my secret is hunter2"); once != "my -secret- is -secret-" || s.Text(once) != once {
		t.Errorf("got %q, and then %q", once, s.Text(once))
	}
}

func wantFound(t *testing.T, got []string, want ...string) {
	t.Helper()
	if got, want = Of(got...).Values(), Of(want...).Values(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheKeysOfASession(t *testing.T) {
	keys := InSession(browser.Session{
		Cookies: []browser.Cookie{
			{Name: "session", Value: "session-of-production"}, {Name: "k", Value: "Zk39dLq02mXa"}, {Name: "who", Value: "admin%7Cforever", HTTPOnly: true},
			{Name: "last_seen", Value: "blue-widget-2000"}, {Name: "session_kind", Value: "plain"}, {Name: "zone", Value: "Europe/Berlin"},
		},
		Storage: []browser.Storage{{
			Local:   [][2]string{{"app", `{"user":{"name":"Ada Lovelace","t":"Qm7xT2vL9pRa","projectId":"9f8e7d6c5b4a3f2e","tokens":[{"accessToken":"tok-of-the-day"}]}}`}, {"theme", "solarized-dark"}},
			Session: [][2]string{{"persist", `{"auth":"{\"jwt\":\"Bearer eyJhbGciOi.eyJzdWIi.c2ln\"}"}`}},
		}},
	})
	wantFound(t, keys.Likely, "Qm7xT2vL9pRa")
	if got := keys.HideIn("/Qm7xT2vL9pRa?id=Qm7xT2vL9pRa&t=Qm7xT2vL9pRa"); got != "/Qm7xT2vL9pRa?id=Qm7xT2vL9pRa&t=-secret-" {
		t.Errorf("got %s", got)
	}
	wantFound(t, keys.Sure, "session-of-production", "Zk39dLq02mXa", "admin%7Cforever", "admin|forever", "tok-of-the-day", "eyJhbGciOi.eyJzdWIi.c2ln")
}

func TestSecretsInHTML(t *testing.T) {
	wantFound(t, InHTML(`<meta name=csrf-param content=authenticity_token><meta name=csrf-token content="meta+tok/en=="><meta name=description content="About 12345678">
		<input type=PASSWORD name=x value="plain words"><input type=hidden name=_wpnonce value=abcdefabcd><input name=city value=Springfield1>
		<a href="/x?post=12345678&amp;_wpnonce=9f8e7d6c5b">x</a><img src="/a.png?v=20240101&access_token=a%2Bb12345678"><div data-api-key=data1234567 data-id=12345678></div>
		<script nonce=n0ncen0nce>var s = {"ajax_nonce":"1a2b3c4d5e", password: "Password", csrfToken : 'in\/script1'}; go("/y?token=inurl12345")</script>
		<script type=text/html><input type=hidden name=_token value=intemplate1></script><script>s = {"nonces":{"add":"0a1b2c3d4e","by":"header"},"build":"20240101"}</script>
		<p>password: "shown12345"</p>`),
		"intemplate1", "0a1b2c3d4e", "meta+tok/en==", "plain words", "abcdefabcd", "9f8e7d6c5b", "a+b12345678", "data1234567", "n0ncen0nce", "1a2b3c4d5e", "in/script1", "inurl12345")
}

func TestSecretsInAnAddress(t *testing.T) {
	const address = "/item/0f1e2d3c4b5a6978/password-reset/9f8e7d6c5b4a3f2e;jsessionid=A1B2C3D4E5F6?key=Adm1nKey12345&sort=name2024x&key2=x&code=SKU12345#access_token=abc%2F12345"
	wantFound(t, InAddress(address, Is), "9f8e7d6c5b4a3f2e", "A1B2C3D4E5F6", "abc/12345")
	wantFound(t, InAddress(address, MayBe), "9f8e7d6c5b4a3f2e", "A1B2C3D4E5F6", "abc/12345", "Adm1nKey12345")
}

func FuzzInHTML(f *testing.F) {
	f.Add(`<a href="?token=abc12345678">é=<script>x_token='abc12345678'</script>`)
	f.Fuzz(func(t *testing.T, source string) {
		s := Of(InHTML(source)...).With(InText(source)...)
		if got := s.Text(source); len(s.In(source)) > 0 && got == source {
			t.Errorf("%q is still in %q", s.In(source), got)
		}
	})
}

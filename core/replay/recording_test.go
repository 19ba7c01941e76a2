package replay

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pagepair/core/browser"
	"pagepair/core/result"
	"pagepair/core/secret"
)

func posting(contentType, body string) Request {
	return Request{Method: "POST", Name: "/in", Headers: []browser.Pair{{Name: "Content-Type", Value: contentType}}, Body: body}
}

const multipartBody = "--b\r\nContent-Disposition: form-data; name=\"user\"\r\n\r\nann\r\n--b\r\nContent-Disposition: form-data; name=\"x1\"\r\n\r\ncorrect horse&\r\n--b--\r\n"

func TestARecordingKeepsNoSecretAndReplaysWithItsNames(t *testing.T) {
	for contentType, body := range map[string]string{
		"application/x-www-form-urlencoded": "user=ann&x1=correct+horse%26",
		"multipart/form-data; boundary=b":   multipartBody,
		"application/json":                  `{"form": {"user": "ann", "x1": "correct horse\u0026"}}`,
	} {
		headers := append(posting(contentType, "").Headers, browser.Pair{Name: "Cookie", Value: "s=COOKIE"}, browser.Pair{Name: "Authorization", Value: "BEARER"}, browser.Pair{Name: "X-CSRF-Token", Value: "FORGERY"})
		saved, err := Save(browser.Recording{Passwords: []string{"correct horse&"}, Exchanges: []browser.Exchange{
			{Method: "POST", URL: "https://qa:BASIC@shop.example/in?csrf=FORGERY&k=PROJECT", Headers: headers, Body: body, Status: 302, Location: "/?access_token=BEARER"},
			{Method: "POST", URL: "https://sso.example/", Body: "ELSEWHERE"},
		}}, baseOf(t, "https://shop.example"), secret.Of("PROJECT"))
		if err != nil {
			t.Fatal(err)
		}
		for _, secret := range []string{"horse", "COOKIE", "BEARER", "FORGERY", "BASIC", "PROJECT", "ELSEWHERE"} {
			if strings.Contains(string(saved.HAR), secret) {
				t.Errorf("%s: the file has %s:\n%s", contentType, secret, saved.HAR)
			}
		}
		if diff := cmp.Diff([]string{"RECORDED_K", "RECORDED_X1"}, saved.Names); diff != "" {
			t.Errorf("%s (-want +got):\n%s", contentType, diff)
		}
		suite, err := readText(t, "a.har", string(saved.HAR))
		if err != nil {
			t.Fatal(err)
		}
		if got := suite.Cases[0].Requests[0].Expanded(func(string) (string, bool) { return "correct horse&", true }); got.Body != body {
			t.Errorf("%s: replays as %q", contentType, got.Body)
		}
	}
}

func TestAFileReadsNoOtherVariable(t *testing.T) {
	r := posting("application/json", `{"a": "${HOME}"}`)
	if got := r.Expanded(func(string) (string, bool) { return "read", true }); got.Body != r.Body || r.Names() != nil {
		t.Errorf("got %s", got.Body)
	}
}

func TestShownHidesPasswordsAndTokens(t *testing.T) {
	r := posting("application/json", `{"note": "\"password\": \"a\"", "user[password]": "p", "passengers": 2, "_token": "t"}`)
	r.Name += "?q=a%20b&api_key=k"
	want := []result.Parameter{
		{Name: "q", Value: "a b"}, {Name: "api_key", Value: secret.Hidden}, {Name: "note", Value: `"password": "a"`},
		{Name: "user[password]", Value: secret.Hidden}, {Name: "passengers", Value: "2"}, {Name: "_token", Value: secret.Hidden},
	}
	if diff := cmp.Diff(want, r.Shown(secret.Set{}).Parameters); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if got := HideIn(r.Name); got != "/in?q=a%20b&api_key=-secret-" {
		t.Errorf("got %s", got)
	}
}

func FuzzAnEditThatChangesNothingKeepsEveryByte(f *testing.F) {
	f.Add("/a?b=%zz&&c", "application/x-www-form-urlencoded", "a=%20+b&=&c")
	f.Add("/", "multipart/form-data; boundary=b", multipartBody)
	f.Add("/?", "", `[{"a" : 1e3, "b":"\ud800"}, "c"]`)
	f.Fuzz(func(t *testing.T, name, contentType, body string) {
		r := posting(contentType, body)
		r.Name = name
		if got := r.edited(func(_, value string) string { return value }); got.Name != name || got.Body != body {
			t.Errorf("became %q with %q", got.Name, got.Body)
		}
	})
}

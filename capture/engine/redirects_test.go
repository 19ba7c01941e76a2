package engine

import (
	"slices"
	"strings"
	"testing"
)

func TestRedirectsAreThoseOfThePagesStyleSheetsAndScripts(t *testing.T) {
	const moved = "css c top; answer c 302; css c top at http://live/c; "
	for name, c := range map[string]struct{ events, want string }{
		"a style sheet":                   {moved + "finish c", "c>http://live/c"},
		"the end of a chain":              {"js j top; js j top at http://site/k; js j top at http://live/j; finish j", "j>http://live/j"},
		"one that fails there":            {moved + "fail c x", "c>http://live/c"},
		"one that was remembered":         {"css c top; answer c 200 at http://live/c", "c>http://live/c"},
		"one from another origin":         {"js j top at http://cdn/j; js j top at http://live/j", "http://cdn/j>http://live/j"},
		"a frame's, from the site":        {"css c f; css c f at http://live/c", "c>http://live/c"},
		"not a frame's from elsewhere":    {"js j f at http://site:81/j; js j f at http://live/j", ""},
		"not one that is answered":        {"css c top; answer c 200 at http://site/c; finish c", ""},
		"not one that comes back":         {moved + "css c top", ""},
		"not pictures, fonts or frames":   {"img i top; img i top at http://live/i; font f top; answer f 200 at http://live/f; go g f; go g f at http://live/g", ""},
		"not the last page's":             {moved + "go b top; commit b top", ""},
		"nor one that it began late":      {"go b top; " + moved + "answer b 200; commit b top", ""},
		"nor one that names the last":     {"go b top; answer b 200; css c top a; css c top a at http://live/c; commit b top", ""},
		"one told before the commit":      {"go b top; answer b 200; " + moved + "commit b top", "c>http://live/c"},
		"one that goes on across it":      {"go b top; css c top b; commit b top; css c top b at http://live/c", "c>http://live/c"},
		"those of a page that has stayed": {moved + "go b top; cancel b", "c>http://live/c"},
	} {
		var got []string
		for _, r := range play(t, shown+c.events).Activity().Redirects {
			got = append(got, strings.TrimPrefix(r.From, site)+">"+r.To)
		}
		if slices.Sort(got); strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

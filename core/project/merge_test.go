package project_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pagepair/core/project"
	"pagepair/core/zone"
)

func TestASaveKeepsWhatWasEditedMeanwhile(t *testing.T) {
	const loaded = "app:\n  url: https://a.example\n  stgurl: https://b.example\n  exclude:\n    - {selector: .ad}\n"
	addZone := func(a *project.App) { a.Exclude = append(a.Exclude, zone.Zone{Selector: ".clock"}) }
	for name, c := range map[string]struct {
		meanwhile string
		edit      func(*project.App)
		want      []string // in the file; nil if it must be left alone
	}{
		"a comment":        {"# Mine\n" + loaded, addZone, []string{"# Mine", ".clock"}},
		"another setting":  {loaded + "  seed: 7 # lucky\n", addZone, []string{"seed: 7 # lucky", ".ad", ".clock"}},
		"another zone":     {loaded + "    - {selector: .feed}\n", addZone, []string{".ad", ".feed", ".clock"}},
		"the zone removed": {strings.Split(loaded, "  exclude")[0], addZone, []string{"exclude:\n    - {selector: .clock}\n"}},
		"the same edit":    {loaded + "  seed: 7\n", func(a *project.App) { a.Seed = 7 }, []string{"seed: 7"}},
		"the same setting": {loaded + "  seed: 7\n", func(a *project.App) { a.Seed = 8 }, nil},
		"the same zone":    {strings.Replace(loaded, ".ad", ".advert", 1), func(a *project.App) { a.Exclude[0].Selector = ".ads" }, nil},
		"half typed":       {loaded + "  hide: [\n", addZone, nil},
	} {
		path := filepath.Join(t.TempDir(), "shop.yml")
		errFirst := os.WriteFile(path, []byte(loaded), 0o600)
		doc, err := project.Load(path)
		if err := errors.Join(errFirst, err, os.WriteFile(path, []byte(c.meanwhile), 0o600)); err != nil {
			t.Fatal(err)
		}
		c.edit(&doc.App)
		err = doc.Save(path)
		text, _ := os.ReadFile(path)
		if refused := err != nil && strings.Contains(err.Error(), path) && string(text) == c.meanwhile; refused != (c.want == nil) {
			t.Errorf("%s: got %v and\n%s", name, err, text)
		}
		for _, want := range c.want {
			if !strings.Contains(string(text), want) {
				t.Errorf("%s: want %q in\n%s", name, want, text)
			}
		}
	}
}

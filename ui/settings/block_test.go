package settings_test

import (
	"testing"

	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/ui/settings"
)

func TestThirdPartiesAreTickedToBlock(t *testing.T) {
	d := &dialog{screen: newScreen(t), given: parse(t, sites+"  block: [chat.example, cdn.example/ads/**]\n")}
	settings.Edit(d.host, d.given, settings.Options{
		Verb: "Apply", Use: func(app project.App) { d.used = append(d.used, app) },
		Run: &result.Run{ThirdParties: []string{"chat.example", "fonts.example", "stats.example"}},
	})
	d.press("Blocking")
	d.tick("chat.example")
	d.tick("stats.example")
	d.applies(func(a *project.App) { a.Block = []string{"cdn.example/ads/**", "stats.example"} })
}

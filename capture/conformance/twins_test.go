package conformance

import (
	"slices"
	"strings"
	"testing"
)

// A long page's elements take their styles from a twin. Each odd one here looks like the others until it is asked.
func TestOnALongPageEachElementHasItsOwnStyles(t *testing.T) {
	many := strings.Repeat(`<p><span>a</span></p>`, 520)
	cases(t, map[string]string{
		"rules": `<style>p:nth-child(3) span{color:red} .in{color:red} [lang=de]{color:red}</style><div>` + many + `<p class=in><span>a</span></p><p><span lang=de>a</span></p>` +
			`<p><span style="color:red">a</span></p><p><span id=m>a</span></p></div>` + script(`m.animate({color:'red'},{fill:'forwards'})`),
		"containers": `<style>@container (width < 50px){span{color:red}} p{container-type:inline-size} div{display:flex;width:200px}</style>` +
			`<div>` + strings.Repeat(`<p style="flex:1"><span>a</span></p>`, 5) + `</div>` + many,
	}, func(t *testing.T, s *subject, body string) {
		snapshot, red := s.shoot(t, page(t, body)).Screens[0].Elements, 0
		for _, e := range snapshot.Elements {
			if e.Tag == "span" && snapshot.Styles[e.Style][slices.Index(snapshot.Properties, "color")] == "rgb(255, 0, 0)" {
				red++
			}
		}
		if red != 5 {
			t.Errorf("%d spans are red, want 5", red)
		}
	})
}

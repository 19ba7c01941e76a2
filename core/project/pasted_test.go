package project

import (
	"fmt"
	"strings"
	"testing"
)

func TestAPastedProjectIsRefusedByItsCause(t *testing.T) {
	const sites = "app:\n  url: https://a.example\n  stgurl: https://b.example\n"
	for text, want := range map[string]string{
		"```yaml\n" + sites + "```\n":                       "p.yml:1:1: this line is a Markdown code fence",
		sites + "```\n":                                     "p.yml:4:1: this line is a Markdown code fence",
		strings.ReplaceAll(sites, ": ", ":\u00a0"):          "p.yml:2:7: this is a no-break space",
		strings.ReplaceAll(sites, "  ", "\u00a0 "):          "p.yml:2:1: this is a no-break space",
		sites + "  onlytest:\n    -\u00a0/a\n":              "p.yml:5:6: this is a no-break space",
		sites + "  onlytest:\n    - path:\u00a0/a\n":        "p.yml:5:12: this is a no-break space",
		sites + "x-note: |\n  ```\n  Prix:\u00a05\n  ```\n": "<nil>",
		sites + "x-note: 5\u00a0km # a:\u00a0b\n":           "<nil>",
	} {
		doc, err := Parse("p.yml", []byte(text))
		if err == nil && len(doc.Warnings) > 0 {
			err = Problems(doc.Warnings)
		}
		if !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

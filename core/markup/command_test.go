//go:build unix

package markup

import (
	"context"
	"strings"
	"testing"
	"time"
)

func TestCommands(t *testing.T) {
	for line, want := range map[string]string{
		`grep -o 'href=[^>]*'`:           "href=/a\n",
		`grep nothing`:                   "",
		`echo $HOME "a | b" *`:           "$HOME a | b *\n",
		`sort | uniq`:                    "error: no shell",
		`grep 'a`:                        "error: not closed",
		``:                               "error: empty",
		`no-such-program`:                "error: not found",
		`sh -c 'echo broken >&2;exit 3'`: "error: broken",
		`yes`:                            "error: limit of 32 MB",
	} {
		var got string
		command, err := ParseCommand(line)
		if err == nil {
			got, err = command.Run(t.Context(), t.TempDir(), "<a href=/a>")
		}
		if message, fails := strings.CutPrefix(want, "error: "); fails && (err == nil || !strings.Contains(err.Error(), message)) || !fails && (err != nil || got != want) {
			t.Errorf("%s gave %q, %v; want %s", line, got, err, want)
		}
	}
}

func TestACommandEndsWithItsDeadline(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := (Command{"sleep", "3600"}).Run(ctx, "", ""); err == nil || !strings.Contains(err.Error(), "deadline") {
		t.Errorf("got %v", err)
	}
}

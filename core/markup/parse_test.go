package markup

import (
	"slices"
	"testing"
)

func TestOnWindowsACommandKeepsItsBackslashes(t *testing.T) {
	for line, want := range map[string]Command{
		`C:\tools\filter.exe .\rules\ -x`:           {`C:\tools\filter.exe`, `.\rules\`, `-x`},
		`"C:\Program Files\f.exe" "\\server\share"`: {`C:\Program Files\f.exe`, `\\server\share`},
		`findstr 'a\.b' "say \"hi\""`:               {`findstr`, `a\.b`, `say "hi"`},
	} {
		if got, err := parseCommand(line, "windows"); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gave %q, %v", line, got, err)
		}
	}
	if got, _ := parseCommand(`my\ filter`, "linux"); !slices.Equal(got, Command{"my filter"}) {
		t.Errorf("elsewhere a backslash must escape, but gave %q", got)
	}
}

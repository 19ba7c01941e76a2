//go:build linux

package chromium

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"pagepair/capture/engine"
)

// standIn writes a program that prints its arguments.
func standIn(t *testing.T, dir, name string) string {
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte("#!/bin/sh\necho \"$@\" > \"$0.args\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEdgeIsNeverTheChromeThatTheVariableNames(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	chrome, edge, beta := standIn(t, dir, "google-chrome"), standIn(t, dir, "microsoft-edge"), standIn(t, dir, "Microsoft Edge Beta")
	for variable, want := range map[string]string{"": edge, chrome: edge, beta: beta} {
		t.Setenv(pathVariable, variable)
		if got, err := Find("edge"); got != want {
			t.Errorf("with %q, edge is %q (%v)", variable, got, err)
		}
	}
}

func TestABrowserStartsSoThatWindowsAndMacOSComeToNoHarm(t *testing.T) {
	program := standIn(t, t.TempDir(), "chrome")
	p, err := startProcess(program, engine.Options{Visible: true}, false)
	if err != nil {
		t.Fatal(err)
	}
	defer p.stop()
	<-p.Ended
	args, _ := os.ReadFile(program + ".args")
	for _, want := range []string{"--edge-skip-compat-layer-relaunch", "--do-not-de-elevate", ",MacAppCodeSignClone"} {
		if !strings.Contains(string(args), want) {
			t.Errorf("%s lacks %s", args, want)
		}
	}
	var state struct {
		Passwords struct {
			Checked string `json:"os_password_last_changed"`
		} `json:"password_manager"`
	}
	text, _ := os.ReadFile(filepath.Join(p.Dir, "Local State"))
	err = json.Unmarshal(text, &state)
	micros, _ := strconv.ParseInt(state.Passwords.Checked, 10, 64)
	if checked := time.Unix(time.Date(1601, 1, 1, 0, 0, 0, 0, time.UTC).Unix()+micros/1e6, 0); err != nil || checked.Before(time.Now()) {
		t.Errorf("the password counts as checked on %v (%v)", checked, err)
	}
}

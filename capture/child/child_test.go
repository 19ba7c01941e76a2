package child

import (
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// TestMain lets the test program stand in for a browser that starts itself again and leaves.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "launcher":
		_ = exec.Command(os.Args[0], os.Args[1], "browser").Start() // the test then hears from nobody
	case "browser":
		if conn, err := net.Dial("tcp", os.Args[1]); err == nil {
			_, _ = io.Copy(io.Discard, conn)
		}
	default:
		m.Run()
	}
}

func TestStopEndsWhatAProgramStartedAndRemovesItsFolder(t *testing.T) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	p, err := Start(func(string) (*exec.Cmd, error) {
		return exec.Command(os.Args[0], listener.Addr().String(), "launcher"), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	_ = listener.SetDeadline(time.Now().Add(time.Minute))
	conn, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	<-p.Ended
	p.Stop()
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	if _, err := conn.Read(make([]byte, 1)); os.IsTimeout(err) {
		t.Error("the second process lives on")
	}
	if _, err := os.Stat(p.Dir); err == nil {
		t.Error("the folder is still there")
	}
}

func TestASnapGetsItsProfileWhereItCanSeeIt(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	defer func(usual string) { snapCommands = usual }(snapCommands)
	snapCommands = t.TempDir()
	if err := os.WriteFile(filepath.Join(snapCommands, "chromium"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	own := filepath.Join(home, "snap", "chromium", "common")
	for program, want := range map[string]string{"/usr/bin/chromium-browser": own, "/snap/bin/chromium": own, "/usr/bin/google-chrome": "", "/usr/bin/firefox": ""} {
		if got := ProfilesFolder(program); got != want {
			t.Errorf("%s gets %q, want %q", program, got, want)
		}
	}
}

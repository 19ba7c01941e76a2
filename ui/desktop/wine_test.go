//go:build cgo && linux

package desktop_test

import (
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestUnderWineTheWindowsBuildShowsTwoPicturesAndSavesADecision(t *testing.T) {
	program := os.Getenv("PAGEPAIR_TEST_WINDOWS")
	if program == "" {
		t.Skip(`"make test-windows" runs it`)
	}
	s, dir := newScreen(t, "PAGEPAIR_REVIEWER=QA"), t.TempDir()
	page(t, filepath.Join(dir, "shots", "live.png"), color.Black)
	page(t, filepath.Join(dir, "shots", "next.png"), color.White)
	drive := "Z:" + strings.ReplaceAll(dir, "/", `\`)
	write(t, filepath.Join(dir, "shop.yml"), []byte("app:\r\n  files: {production: 'shots\\live.png', staging: '"+drive+"\\shots\\next.png'}\r\n"))
	window := s.command("../../scripts/wine", program, drive+`\shop.yml`)
	if err := window.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = window.Wait() })
	s.await("the pair is shown", func() bool { return !find(s.shot(), green).Empty() })
	s.do("search --onlyvisible --name ^shop.yml windowfocus --sync mousemove 600 400 click 1")
	s.await("the change is accepted", func() bool {
		s.do("key n sleep 0.5 key a")
		decisions, _ := os.ReadFile(filepath.Join(dir, "shop.approvals"))
		return strings.Contains(string(decisions), "QA")
	})
}

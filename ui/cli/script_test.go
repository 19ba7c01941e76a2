package cli_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"pagepair/ui/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"pagepair": func() { os.Exit(cli.Main(os.Args[1:], nil)) }})
}

// The scripts run the real command, with no browser, display or network.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "draw": drawPNG, "json": isJSON, "find": find},
		Setup: func(env *testscript.Env) error {
			env.Setenv("PAGEPAIR_REVIEWER", "QA")
			return nil
		},
	})
}

// exits CODE ARG... runs pagepair. Unlike "! exec" it tells a difference from an error.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) == 0 {
		ts.Fatalf("usage: exits CODE ARG...")
	}
	code, err := 0, ts.Exec("pagepair", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d, want %s", code, args[0])
	}
}

// draw FILE [LEFT,TOP,RIGHT,BOTTOM=RRGGBB]... writes a white PNG of 200 by 120 pixels with boxes on it.
func drawPNG(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) == 0 {
		ts.Fatalf("usage: draw FILE [LEFT,TOP,RIGHT,BOTTOM=RRGGBB]...")
	}
	img := image.NewRGBA(image.Rect(0, 0, 200, 120))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	for _, text := range args[1:] {
		box, ink := image.Rectangle{}, color.RGBA{A: 255}
		_, err := fmt.Sscanf(text, "%d,%d,%d,%d=%2x%2x%2x", &box.Min.X, &box.Min.Y, &box.Max.X, &box.Max.Y, &ink.R, &ink.G, &ink.B)
		ts.Check(err)
		draw.Draw(img, box, image.NewUniform(ink), image.Point{}, draw.Src)
	}
	var file bytes.Buffer
	path := ts.MkAbs(args[0])
	ts.Check(errors.Join(png.Encode(&file, img), os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, file.Bytes(), 0o600)))
}

// json FILE checks that a file, or stdout, holds one JSON value and nothing else.
func isJSON(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: json FILE")
	}
	if !json.Valid([]byte(ts.ReadFile(args[0]))) {
		ts.Fatalf("%s is not JSON", args[0])
	}
}

// find NAME PATTERN sets a variable to what the pattern's group matches in stdout.
func find(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: find NAME PATTERN")
	}
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if len(match) < 2 {
		ts.Fatalf("stdout has no %s", args[1])
	}
	ts.Setenv(args[0], match[1])
}

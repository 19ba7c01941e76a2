//go:build linux

package ui

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"fyne.io/fyne/v2/test"

	"pagepair/core/project"
	"pagepair/core/report"
	"pagepair/core/result"
	"pagepair/core/run"
	"pagepair/ui/cli"
	"pagepair/ui/model"
)

// The size of the suite in the paper on WebVizOr.
const suiteCases, suiteResponses = 1800, 22129

// suitePage is about 12 KB of a shop's listing with some 400 elements. No two are
// equal. The sides always differ in a comment and a token, "next" has a fault on one
// page in forty, and "redesign" also has another heading on every page.
func suitePage(number int, side string) string {
	staging := side != "live"
	random := rand.New(rand.NewPCG(uint64(number), 0))
	words := strings.Fields("hall ticket evening strings brass harbour season row balcony family late show with and for the")
	var page strings.Builder
	fmt.Fprintf(&page, "<!doctype html>\n<html><head><title>Page %d</title></head>\n<body><!-- built on %s -->\n<h1>Redesigned: %t</h1><main><ul>\n", number, side, side == "redesign")
	for i := range 56 {
		price, link := random.IntN(90), "events"
		if staging && number%50 == 7 && i == 20 {
			price++
		}
		if staging && number%200 == 9 && i == 30 {
			link = "event"
		}
		fmt.Fprintf(&page, "<li class=\"card wide\"><a href=\"/%s/%d\"><img src=\"/art/%[2]d.png\" alt=\"\"></a>\n<div><h3>Show %[2]d</h3><p>", link, random.IntN(9999))
		for range 12 {
			page.WriteString(words[random.IntN(len(words))] + " ")
		}
		fmt.Fprintf(&page, "</p><b class=\"price\">$%d.00</b></div></li>\n", price)
	}
	return page.String() + "</ul></main><input name=csrf value=" + side + "></body></html>\n"
}

func writeSuite(b *testing.B, dir, staging string) run.Options {
	for number := range suiteResponses {
		for _, side := range []string{"live", staging} {
			path := filepath.Join(dir, side, fmt.Sprint("case ", number*suiteCases/suiteResponses+1), fmt.Sprint(number, ".html"))
			_ = os.MkdirAll(filepath.Dir(path), 0o700) // the write reports it
			if err := os.WriteFile(path, []byte(suitePage(number, side)), 0o600); err != nil {
				b.Fatal(err)
			}
		}
	}
	return run.Options{Dir: dir, Out: filepath.Join(dir, "out"), App: project.App{Files: project.Files{Production: "live", Staging: staging}}}
}

// suiteWindow is the real window on Fyne's test driver, which lays out but does not paint.
type suiteWindow struct {
	*Window
	calls chan func()
}

func newSuiteWindow(b *testing.B) suiteWindow {
	w := suiteWindow{calls: make(chan func(), 1000)}
	w.Window = New(test.NewTempApp(b), Options{Env: model.Env{Dispatch: func(call func()) { w.calls <- call }, Memory: model.LoadMemory(b.TempDir())}})
	return w
}

// settle returns once the selected response's texts are in the widgets.
func (w suiteWindow) settle() {
	for w.model.Texts.Text() == nil {
		(<-w.calls)()
	}
}

// BenchmarkSuite needs 1 GB of disk. For their peak memory, run its two parts one at a time:
// go test ./ui -run - -bench Suite/next -benchtime 1x
func BenchmarkSuite(b *testing.B) {
	cli.CollectRarely() // as diff and replay do
	for _, c := range []struct {
		side   string
		faults int
	}{{"next", 554}, {"redesign", suiteResponses}} {
		b.Run(c.side, func(b *testing.B) {
			options := writeSuite(b, b.TempDir(), c.side)
			benchmarkOracles(b, options, c.faults)
			benchmarkWindow(b, options)
		})
	}
}

// reportUsage adds the processor time of each of an iteration's steps, which holds on a
// busy machine too, and the peak memory of the process so far.
func reportUsage(b *testing.B, steps int) (report func()) {
	read := func() (u syscall.Rusage) {
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // it fails only for a bad argument
		return u
	}
	before := read()
	return func() {
		after := read()
		spent := after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano()
		b.ReportMetric(float64(spent)/1e6/float64(b.N*steps), "cpu-ms")
		b.ReportMetric(float64(after.Maxrss)/1e3, "peak-MB")
	}
}

func benchmarkOracles(b *testing.B, options run.Options, faults int) {
	b.Run("oracles", func(b *testing.B) {
		defer reportUsage(b, 1)()
		for b.Loop() {
			r, err := run.Run(b.Context(), options)
			if err == nil {
				err = report.Write(options.Out, r)
			}
			if n := r.Count(); err != nil || n != (result.Counts{Same: suiteResponses - faults, Different: faults}) {
				b.Fatal(n, err)
			}
		}
	})
}

func benchmarkWindow(b *testing.B, options run.Options) {
	b.Run("open", func(b *testing.B) {
		defer reportUsage(b, 1)()
		for b.Loop() {
			w := newSuiteWindow(b)
			w.Open(options.Out)
			w.settle()
			b.StopTimer()
			w.End()
			b.StartTimer()
		}
	})
	w := newSuiteWindow(b)
	defer w.End()
	w.Open(options.Out)
	w.settle()
	for name, move := range map[string]func(int){
		"response": w.model.View.StepPage, "case": w.model.View.StepCase, "change": w.model.View.StepChange, "oracle": func(int) { w.model.Texts.StepOracle() },
	} {
		b.Run("next "+name, func(b *testing.B) {
			const switches = 100
			defer reportUsage(b, switches)()
			var slowest time.Duration
			for b.Loop() {
				for range switches {
					start := time.Now()
					move(1)
					w.settle()
					slowest = max(slowest, time.Since(start))
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*switches), "mean-ms")
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
		})
	}
}

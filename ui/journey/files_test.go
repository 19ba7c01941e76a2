package journey

import (
	"fmt"
	"image"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"pagepair/core/store"
	"pagepair/ui/model"
)

// shots is a desk with the project p.yml, whose one picture has a change.
func shots(t *testing.T) desk {
	d := newDesk(t)
	d.draw("live/home.png")
	d.draw("next/home.png", box)
	d.write("p.yml", "app:\n  files: {production: live, staging: next}\n")
	return d
}

func (d desk) line(code int, line string) output {
	d.Helper()
	return d.pagepair(code, strings.Fields(line)...)
}

// atOnce runs command lines side by side; each must end with 0 or 1.
func (d desk) atOnce(lines ...string) {
	var all sync.WaitGroup
	for _, line := range lines {
		all.Go(func() {
			cmd := d.command(binary, strings.Fields(line)...)
			if said, err := cmd.CombinedOutput(); err != nil && cmd.ProcessState.ExitCode() != 1 {
				d.Errorf("%s: %v\n%s", line, err, said)
			}
		})
	}
	all.Wait()
}

// contents holds every regular file of the desk, by name.
func (d desk) contents() map[string]string {
	files := map[string]string{}
	d.must(fs.WalkDir(os.DirFS(d.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name] = d.read(name)
		}
		return err
	}))
	return files
}

// refuses checks that a command fails with those words and touches no file.
func (d desk) refuses(line string, words ...string) {
	d.Helper()
	before := d.contents()
	if d.wantIn(d.line(2, line).stderr, words...); !maps.Equal(before, d.contents()) {
		d.Errorf("%s: it changed files", line)
	}
}

func TestApprovalsAtOnceAllHold(t *testing.T) {
	d := shots(t)
	var lines []string
	for n := range 8 {
		d.draw(fmt.Sprintf("live/%d.png", n))
		d.draw(fmt.Sprintf("next/%d.png", n), box.Add(image.Pt(n, 0)))
		lines = append(lines, fmt.Sprintf("approve p.yml --all --only %d.png", n))
	}
	d.line(1, "run p.yml")
	d.atOnce(lines...)
	if got := open(d.result(1, "run", "p.yml")); len(got) != 1 {
		t.Errorf("still open: %q", got)
	}
}

func TestASecondWriterOfARunFolderIsRefusedByName(t *testing.T) {
	t.Parallel()
	d := shots(t)
	d.line(1, "run p.yml --shard 1/1 --out shard")
	d.line(1, "run p.yml")
	first, err := store.Create(d.path("pagepair-out"), nil)
	d.must(err)
	defer first.Close()
	before := d.contents()
	var all sync.WaitGroup
	for _, line := range []string{"run p.yml", "diff live next --out pagepair-out", "merge shard", "explore p.yml", "approve p.yml --all"} {
		all.Go(func() {
			said, _ := d.command(binary, strings.Fields(line)...).CombinedOutput()
			d.wantIn(string(said), "pagepair-out is being written by another pagepair")
		})
	}
	all.Wait()
	before["p.approvals"] = d.read("p.approvals") // the decision needs no run folder
	if !maps.Equal(before, d.contents()) {
		t.Error("a second writer changed the folder")
	}
}

func TestTwoUpdatesOfABaselineKeepEachOthersPages(t *testing.T) {
	t.Parallel()
	needChromium(t)
	d := newDesk(t)
	d.write("p.yml", "app:\n  url: "+serve(t, handbook()).url+"\n  baseline: base\n  resize: [400, 300]\n  onlytest: [/fares, /stops]\n")
	d.atOnce("baseline p.yml --only /fares", "baseline p.yml --only /stops")
	d.line(0, "run p.yml")
	for name := range d.contents() {
		if strings.HasPrefix(name, "base/") && strings.Contains(name, "/.") {
			t.Errorf("the baseline has %s", name)
		}
	}
}

func TestAnEditDuringAWriteOfTheProjectIsKept(t *testing.T) {
	t.Parallel()
	needChromium(t)
	for command, added := range map[string]string{"suggest": "#draw", "explore": "onlytest"} {
		d := newDesk(t)
		var edit func()
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			edit()
			fmt.Fprint(w, `<!doctype html><link rel=icon href="data:,"><h1>News</h1><p id=draw></p>`)
			if command == "suggest" {
				fmt.Fprint(w, `<script>draw.textContent = crypto.randomUUID()</script>`)
			}
		}))
		t.Cleanup(server.Close)
		text := fmt.Sprintf("app:\n  url: %s\n  stgurl: %[1]s/?next\n  resize: [400, 300]\n", server.URL)
		d.write("p.yml", text)
		edit = sync.OnceFunc(func() {
			_ = os.WriteFile(d.path("p.yml"), []byte(text+"  exclude: [{selector: .mine}] # by hand\n"), 0o600)
		})
		d.line(0, command+" p.yml --write")
		d.wantIn(d.read("p.yml"), ".mine", "# by hand", added)
	}
}

// forgetProject makes a stored run one of release 1.
func (d desk) forgetProject(dir string) {
	d.write(dir+"/result.json", regexp.MustCompile(`"project": \{[^}]*\},`).ReplaceAllString(d.read(dir+"/result.json"), ""))
}

func TestAnotherProjectsRunIsNotTaken(t *testing.T) {
	for name, c := range map[string]struct {
		file, text string
		released   bool
	}{
		"other files":            {"q.yml", "files: {production: live, staging: live}", false},
		"other zones":            {"q.yml", "files: {production: live, staging: next}\n  exclude: [{lt: [0, 0], br: [200, 200]}]", false},
		"a namesake":             {"sub/p.yml", "files: {production: ../live, staging: ../next}\n  tolerance: exact\n  output_path: ../pagepair-out", false},
		"other files, release 1": {"q.yml", "files: {production: live, staging: live}", true},
		"other zones, release 1": {"q.yml", "files: {production: live, staging: next}\n  exclude: [{lt: [0, 0], br: [200, 200]}]", true},
	} {
		t.Run(name, func(t *testing.T) {
			d := shots(t)
			d.line(1, "run p.yml")
			d.line(0, "approve p.yml --all")
			d.write(c.file, "app:\n  "+c.text+"\n")
			if d.atOnce("run " + c.file); c.released {
				d.forgetProject("pagepair-out")
			}
			for _, line := range []string{"approve p.yml --prune", "approve p.yml --all", "signoff p.yml"} {
				d.refuses(line, "pagepair-out", "not of p.yml")
			}
			window := model.New(model.Env{Dispatch: func(func()) {}, Memory: model.LoadMemory(t.TempDir())})
			defer window.Close()
			if d.must(window.Open(d.path("p.yml"))); window.Review.Run() != nil {
				t.Error("the window shows the other project's run")
			}
			d.line(0, "approve "+c.file+" --all --prune")
		})
	}
}

func TestAProjectsRunIsTakenWhereverItWasMade(t *testing.T) {
	for _, released := range []bool{false, true} {
		d, outside := shots(t), shots(t)
		d.write("p.yml", fmt.Sprintf("app:\n  files: {production: %q, staging: next}\n", outside.path("live")))
		d.wantIn(d.line(0, "export p.yml --ci gitlab --binary https://files.example/pagepair").stdout, "p.ci.yml")
		ci := newDesk(t)
		ci.must(os.CopyFS(ci.dir, os.DirFS(d.dir)))
		ci.line(1, "run p.ci.yml --approvals p.approvals --shard 1/2 --out one")
		ci.line(0, "run p.ci.yml --approvals p.approvals --shard 2/2 --out two")
		if ci.line(1, "merge one two"); released {
			ci.forgetProject("pagepair-out")
		}
		d.line(0, "approve p.yml --all --prune --from "+ci.path("pagepair-out"))
		d.must(os.CopyFS(d.path("pagepair-out"), os.DirFS(ci.path("pagepair-out"))))
		d.line(0, "approve p.yml --prune")
		d.line(0, "run p.yml")
	}
}

func TestNoOutputReplacesAnInput(t *testing.T) {
	d := shots(t)
	d.line(1, "run p.yml --shard 1/1")
	d.write("ca.pem", "certificate")
	d.write("base/baseline.json", `{"version": 1, "pages": []}`)
	d.write("site.yml", "app:\n  url: https://a.example\n  baseline: base\n  auth: {production: {ca: ca.pem}}\n")
	d.write("wraith.yaml", "imports: shared.yaml\npaths: {home: /}\n")
	d.write("shared.yaml", "domains: {live: 'https://a.example', next: 'https://b.example'}\n")
	d.write("logs/summary.md", "a log")
	d.draw("elsewhere.png")
	d.must(os.Link(d.path("p.yml"), d.path("hard")))
	d.must(os.Link(d.path("live/home.png"), d.path("hard.png")))
	for link, target := range map[string]string{"soft": "p.yml", "door": "live", "live/linked.png": "../elsewhere.png", "deep": "pagepair-out/captures"} {
		if err := os.Symlink(target, d.path(link)); err != nil {
			t.Skip(err)
		}
	}
	for _, line := range []string{
		"signoff p.yml --out p.yml", "signoff p.yml --out ./live/../p.yml", "signoff p.yml --out soft", "signoff p.yml --out hard",
		"signoff p.yml --out p.approvals", "signoff p.yml --out door/home.png", "signoff p.yml --out elsewhere.png",
		"signoff p.yml --out pagepair-out/result.json", "signoff p.yml --out deep/../result.json",
		"diff live/home.png next/home.png --overlay hard.png", "diff live/home.png next/home.png --project p.yml --overlay p.yml",
		"diff live next --overlay door", "diff live next --overlay next/overlays", "diff live next --out door/out",
		"diff pagepair-out/captures next --out pagepair-out",
		"study live next --csv hard.png", "study live/home.png next/home.png --csv door/home.png",
		"record site.yml --out ca.pem", "record site.yml --out site.approvals", "record site.yml --out base/baseline.json",
		"import wraith.yaml --out wraith.yaml --force", "import wraith.yaml --out shared.yaml --force",
		"run p.yml --out live", "run site.yml --out base/out", "replay site.yml logs/summary.md --out logs",
		"merge pagepair-out --out pagepair-out", "merge pagepair-out --out pagepair-out/whole",
	} {
		d.refuses(line, "input")
	}
	d.refuses("run p.yml --out base", "baseline")
	for range 2 {
		d.line(0, "signoff p.yml --out pagepair-out/sign-off.html")
	}
}

func TestAnExportLosesNoFileAndNoDecision(t *testing.T) {
	d, repository := shots(t), newDesk(t)
	export := "export p.yml --ci gitlab --binary https://files.example/pagepair --out " + repository.dir
	d.write("p.approvals", "version 1\n")
	d.line(0, export)
	repository.line(1, "run p.yml")
	repository.line(0, "approve p.yml --all")
	d.wantIn(d.line(0, export).stdout, "keeps decisions")
	repository.line(0, "run p.yml")

	copied := repository.path(".pagepair/p/production/live")
	d.write("p.yml", fmt.Sprintf("app:\n  files: {production: next, staging: %q}\n", copied))
	d.wantIn(d.line(2, export).stderr, "input")
	repository.read(".pagepair/p/production/live/home.png")
}

func TestARunInTheUsersFolderOverwritesNothing(t *testing.T) {
	for _, name := range []string{"result.json", "result-settings.yml", "previous-result.json", "report.html", "junit.xml", "summary.md"} {
		d := shots(t)
		d.write("mine/"+name, "mine")
		d.refuses("run p.yml --out mine", name)
	}
	d := shots(t)
	d.write("model.json", "mine")
	d.line(1, "run p.yml --out .")
	d.line(1, "run p.yml --out .")
	d.refuses("explore p.yml --out .", "model.json")
	d.write("report.html", "mine")
	d.refuses("run p.yml --out .", "report.html")
}

func TestGitAddsTheUsersFilesAndNoneOfARun(t *testing.T) {
	need(t, "git")
	for _, c := range []struct{ out, ignore string }{{"pagepair-out", ""}, {".", ""}, {".", "*.log\n"}, {"my[1]", "*.log\n"}} {
		d := shots(t)
		d.exits(0, d.command("git", "init"))
		for _, name := range []string{"notes.md", "model.json", "captures/logo.png", "captures/logo-0123456789abcdef0123.png"} {
			d.write(c.out+"/"+name, "mine")
		}
		if c.ignore != "" {
			d.write(c.out+"/.gitignore", c.ignore)
		}
		staged := func() string {
			d.exits(0, d.command("git", "read-tree", "--empty"))
			d.exits(0, d.command("git", "add", "-A"))
			return d.exits(0, d.command("git", "ls-files", "--stage")).stdout
		}
		before := staged()
		d.line(1, "run p.yml --out "+c.out)
		d.line(2, "run p.yml --shard 1/1 --only nothing --out "+c.out)
		d.line(1, "run p.yml --out "+c.out)
		if after := staged(); after != before {
			t.Errorf("%+v: git had\n%s\nand now has\n%s", c, before, after)
		}
	}
}

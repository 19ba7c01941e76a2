package handover

import (
	"bytes"
	"compress/gzip"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"pagepair/core/project"
	"pagepair/core/result"
	"pagepair/core/store"
)

const (
	twoSites   = "app:\n  url: https://a.example\n  stgurl: https://b.example\n"
	twoFolders = "app:\n  files: {production: live, staging: next}\n"
	download   = "https://files.example/pagepair"
)

// export writes a project, and exports it to the folder repo.
func export(t *testing.T, path, text string, o ExportOptions) (Exported, error) {
	t.Helper()
	doc, err := project.Load(put(t, path, text))
	must(t, err)
	if o.Dir = "repo"; o.Binary == "" {
		o.Binary = download
	}
	return Export(doc, o)
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func TestEveryJobIsYAMLAndQuotesItsProject(t *testing.T) {
	for _, ci := range Systems() {
		for _, shards := range []int{0, 3} {
			t.Chdir(t.TempDir())
			e, err := export(t, "repo/-it's #1.yml", twoSites, ExportOptions{CI: ci, Shards: shards})
			must(t, err)
			var job map[string]any
			must(t, yaml.Unmarshal([]byte(read(t, "repo/"+e.Files[1])), &job))
			mentions(t, fmt.Sprint(job), `run './-it'\''s #1.yml'`, download)
			same(t, shards > 1, strings.Contains(fmt.Sprint(job), "pagepair merge"))
		}
	}
}

func TestAnExportReplacesOnlyItsOwnFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "repo/.gitlab-ci.yml", "theirs")
	for range 2 {
		e, err := export(t, "repo/shop.yml", twoSites, ExportOptions{CI: "gitlab"})
		must(t, err)
		same(t, []string{"shop.yml", ".gitlab/pagepair-shop.yml"}, e.Files)
		mentions(t, fmt.Sprint(e.Notes), "include: [{local: .gitlab/pagepair-shop.yml}]")
	}
	put(t, "repo/.gitlab/pagepair-shop.yml", "theirs")
	put(t, "repo/cart.yml", "theirs")
	for path, want := range map[string]string{"repo/shop.yml": "is not this project's", "cart.yml": "is not a copy from an earlier export"} {
		_, err := export(t, path, twoSites, ExportOptions{CI: "gitlab"})
		mentions(t, fmt.Sprint(err), want)
	}
	for _, path := range []string{".gitlab-ci.yml", ".gitlab/pagepair-shop.yml", "cart.yml"} {
		same(t, "theirs", read(t, "repo/"+path))
	}
}

func TestNoSecretIsExported(t *testing.T) {
	t.Chdir(t.TempDir())
	e, err := export(t, "repo/shop.yml", twoSites+"  # still opensesame\n  auth: {staging: {user: qa, password: opensesame}}\n", ExportOptions{CI: "github"})
	must(t, err)
	same(t, []string{"shop.ci.yml", ".github/workflows/pagepair.yml"}, e.Files)
	same(t, 1, len(e.Secrets))
	for _, file := range e.Files {
		text := read(t, "repo/"+file)
		mentions(t, text, e.Secrets...)
		same(t, false, strings.Contains(text, "opensesame"))
	}
	mentions(t, read(t, "repo/"+e.Files[1]), "run shop.ci.yml --approvals shop.approvals")
}

func TestInputsFromOutsideAreCopiedAfresh(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"live/a.png", "live/gone.png", "live/.cache/x.png", "next/a.png"} {
		put(t, "own/"+name, name)
	}
	for range 2 {
		_, err := export(t, "own/shop.yml", twoFolders, ExportOptions{CI: "github"})
		must(t, err)
		must(t, os.RemoveAll("own/live/gone.png"))
	}
	copied, err := project.Load("repo/shop.yml")
	must(t, err)
	entries, err := os.ReadDir("repo/" + copied.App.Files.Production)
	must(t, err)
	same(t, 1, len(entries))
	same(t, "next/a.png", read(t, "repo/"+copied.App.Files.Staging+"/a.png"))
}

func TestTheCopyOfTheApprovalsKeepsItsOwnAndFollowsAWithdrawal(t *testing.T) {
	t.Chdir(t.TempDir())
	decide := func(path, id string, verdict store.Verdict) (notes string) {
		_, err := store.UpdateApprovals(path, func(now *store.Approvals) *store.Approvals {
			return now.Decide(store.Decision{ID: id, Keys: []string{"home"}, Verdict: verdict})
		})
		must(t, err)
		e, err := export(t, "shop.yml", twoSites, ExportOptions{CI: "github"})
		must(t, err)
		return fmt.Sprint(e.Notes)
	}
	decide("shop.approvals", "1", store.Accepted)
	same(t, false, strings.Contains(decide("shop.approvals", "1", ""), "keeps decisions"))
	mentions(t, decide("repo/shop.approvals", "2", store.Accepted), "keeps decisions")
	copied, err := store.LoadApprovals("repo/shop.approvals")
	must(t, err)
	_, first := copied.Lookup(result.Change{ID: "1"}, "home")
	_, second := copied.Lookup(result.Change{ID: "2"}, "home")
	same(t, []bool{false, true}, []bool{first, second})
}

func TestALinuxProgramIsPackedIntoTheRepository(t *testing.T) {
	t.Chdir(t.TempDir())
	for machine, arm := range map[elf.Machine]bool{elf.EM_X86_64: false, elf.EM_AARCH64: true} {
		header, err := binary.Append(nil, binary.LittleEndian, elf.Header64{Ident: [16]byte{0x7f, 'E', 'L', 'F', 2, 1, 1}, Machine: uint16(machine), Version: 1})
		must(t, err)
		e, err := export(t, "repo/shop.yml", twoSites, ExportOptions{CI: "github", Binary: put(t, "build", string(header))})
		must(t, err)
		packed, err := gzip.NewReader(strings.NewReader(read(t, "repo/"+program+".gz")))
		must(t, err)
		unpacked, err := io.ReadAll(packed)
		if err != nil || !bytes.Equal(unpacked, header) || !slices.Contains(e.Files, program+".gz") || strings.Contains(fmt.Sprint(e.Notes), "Arm") != arm {
			t.Errorf("%v: got %+v, %v", machine, e, err)
		}
	}
}

func TestCommandsRunInCIOnlyIfAllowed(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, allow := range []bool{false, true} {
		e, err := export(t, "repo/shop.yml", twoSites+"  custom_oracles: {mine: ./judge}\n", ExportOptions{CI: "github", AllowCommands: allow})
		must(t, err)
		same(t, allow, strings.Contains(read(t, "repo/"+e.Files[1]), "--allow-commands"))
	}
}

func TestAnExportThatCannotWorkWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for want, o := range map[string]ExportOptions{
		"say which CI system":        {},
		`unknown CI system "travis"`: {CI: "travis"},
		"from 1 to 200, not 201":     {CI: "github", Shards: 201},
		"hold no password":           {CI: "github", Binary: "https://qa:opensesame@files.example/pagepair"},
		"cannot read gone":           {CI: "github", Binary: "gone"},
		"cannot be put in a CI file": {CI: "github", Binary: "https://files.example/${{ secrets.X }}"},
	} {
		_, err := export(t, "repo/shop.yml", twoSites, o)
		mentions(t, fmt.Sprint(err), want)
	}
	entries, err := os.ReadDir("repo")
	must(t, err)
	same(t, 1, len(entries))
}

func TestASecondExportWorksAfterACheckoutWithCRLF(t *testing.T) {
	t.Chdir(t.TempDir())
	for range 2 {
		_, err := export(t, "own/shop.yml", twoSites, ExportOptions{CI: "github"})
		must(t, err)
		for _, path := range []string{"repo/shop.yml", "repo/.github/workflows/pagepair.yml"} {
			put(t, path, "\uFEFF"+strings.ReplaceAll(read(t, path), "\n", "\r\n"))
		}
	}
}

func TestAGitLabJobHasAStageThatItsPipelineHas(t *testing.T) {
	for theirs, want := range map[string]string{"": "test", "stages: [build, deploy]\n": ".post"} {
		t.Chdir(t.TempDir())
		if theirs != "" {
			put(t, "repo/.gitlab-ci.yml", theirs)
		}
		e, err := export(t, "repo/shop.yml", twoSites, ExportOptions{CI: "gitlab", Shards: 2})
		must(t, err)
		var jobs map[string]struct{ Stage string }
		must(t, yaml.Unmarshal([]byte(read(t, "repo/"+e.Files[1])), &jobs))
		same(t, []string{want, want}, []string{jobs["pagepair-shop-shard"].Stage, jobs["pagepair-shop"].Stage})
	}
}

func TestAGitHubJobNamesAProgramForChromiumAloneAndNothingThatMoves(t *testing.T) {
	for browsers, want := range map[string]bool{"[chrome, edge]": false, "chromium": true} {
		t.Chdir(t.TempDir())
		e, err := export(t, "repo/shop.yml", twoSites+"  browser: "+browsers+"\n", ExportOptions{CI: "github", Shards: 2})
		must(t, err)
		job := read(t, "repo/"+e.Files[1])
		same(t, want, strings.Contains(job, "PAGEPAIR_CHROME"))
		same(t, false, strings.Contains(job, "-latest") || strings.Contains(job, "@v4"))
	}
}

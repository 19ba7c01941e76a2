package handover

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"unicode"

	"gopkg.in/yaml.v3"

	"pagepair/core/lazy"
	"pagepair/core/project"
	"pagepair/core/store"
)

//go:embed *.tmpl
var templates embed.FS

// maxShards is GitLab's limit on parallel jobs, the lower of the two systems'.
const maxShards = 200

// Systems lists the CI systems that Export writes for.
func Systems() []string { return []string{"github", "gitlab"} }

// ExportOptions say which CI system to write for, and where.
type ExportOptions struct {
	// CI is "github" or "gitlab".
	CI string
	// Dir is the top of the repository. If empty, it is the git work tree that
	// holds the project, or else the project's folder.
	Dir string
	// Shards is the number of parallel jobs; 0 means 1.
	Shards int
	// Binary is the path or address of the static Linux build. If empty, the
	// running program, or such a build beside it, is copied.
	Binary string
	// AllowCommands lets the job run the commands of the project's own oracles.
	AllowCommands bool
}

// Exported is what an export leaves for the user to do.
type Exported struct {
	// Files are to be committed. They are slash paths from the repository's top.
	Files []string
	// Secrets are the names to set in the CI system.
	Secrets []string
	Notes   []string
}

type exporter struct {
	Exported
	root   string // absolute
	inputs store.Inputs
}

// job is what the templates fill in.
type job struct {
	Marker, Title, Job string
	Secrets            []string
	Shards             int
	// Install, Browser and Run are shell commands. Browser is empty if none is needed.
	Install      []string
	Browser, Run string
	// These are set if the project names them. GitHub's runners have Chrome, Edge and Firefox.
	Chromium, WebKit bool
	Stage            string
}

func (j job) Program() string { return program }
func (j job) Sharded() bool   { return j.Shards > 1 }

func (j job) Matrix() string {
	numbers := make([]string, j.Shards)
	for i := range numbers {
		numbers[i] = fmt.Sprint(i + 1)
	}
	return "[" + strings.Join(numbers, ", ") + "]"
}

// Export writes a CI job for a saved project, with all that the job needs to run
// in a fresh checkout. It replaces only files that an earlier export wrote.
func Export(doc *project.Document, o ExportOptions) (Exported, error) {
	if err := o.Check(doc); err != nil {
		return Exported{}, err
	}
	root, err := filepath.Abs(cmp.Or(o.Dir, store.GitRoot(doc.Dir()), doc.Dir()))
	if err != nil {
		return Exported{}, err
	}
	e := &exporter{root: root, inputs: store.InputsOf(doc.Path, doc.Dir(), doc.App, os.LookupEnv).With(o.Binary)}
	j := job{Shards: o.Shards, Stage: "test"}
	if j.Install, err = e.addProgram(o.Binary); err != nil {
		return Exported{}, err
	}
	path, approvals, err := e.addProject(doc)
	if err != nil {
		return Exported{}, err
	}
	j.Run = program + " run " + shellPath(path)
	if approvals != store.ApprovalsPath(path) {
		j.Run += " --approvals " + shellPath(approvals)
	}
	if len(doc.App.CustomOracles) > 0 && o.AllowCommands {
		j.Run += " --allow-commands"
		e.Notes = append(e.Notes, "The job runs the commands of custom_oracles, including any that are added later.")
	} else if len(doc.App.CustomOracles) > 0 {
		e.Notes = append(e.Notes, "The job may not run the commands of custom_oracles, and fails if they decide. If you trust them, export again with --allow-commands, or after allowing them in the window.")
	}
	if doc.App.Files.Production == "" {
		j.Browser = "command -v chromium || " + aptInstall("chromium ca-certificates fonts-liberation fonts-noto-color-emoji")
		uses := func(name string) bool { return slices.Contains(doc.App.Browsers, project.Browser{Name: name}) }
		j.Chromium = uses("chromium")
		if uses("edge") && o.CI == "gitlab" {
			e.Notes = append(e.Notes, "The job's image has no Edge. Name one that has it in the CI file, or give edge a webdriver address.")
		}
		if uses("safari") {
			e.Notes = append(e.Notes, "The job runs on Linux, which has no Safari. Give safari a webdriver address.")
		}
		if uses("firefox") {
			j.Browser += "; command -v firefox || " + aptInstall("firefox-esr")
		}
		if j.WebKit = uses("webkit"); j.WebKit {
			j.Browser += "; command -v WebKitWebDriver || " + aptInstall("webkit2gtk-driver xvfb")
		}
	}
	j.Secrets = e.Secrets
	e.noteSignIns(doc.App)
	e.noteLocalSites(doc.App)
	err = e.addJob(o.CI, j, strings.TrimSuffix(approvals, ".approvals"))
	return e.Exported, err
}

// Check gives the options their usual spelling and defaults, and says what is wrong with them.
func (o *ExportOptions) Check(doc *project.Document) error {
	o.CI, o.Shards = strings.ToLower(strings.TrimSpace(o.CI)), cmp.Or(o.Shards, 1)
	switch {
	case o.CI == "":
		return errors.New("say which CI system to export for: --ci github or --ci gitlab")
	case !slices.Contains(Systems(), o.CI):
		return errors.New(project.Unknown("CI system", o.CI, Systems()))
	case o.Shards < 1 || o.Shards > maxShards:
		return fmt.Errorf("the number of shards must be from 1 to %d, not %d", maxShards, o.Shards)
	case doc.Path == "":
		return errors.New("save the project before exporting it")
	}
	return doc.Check()
}

var notInJobName = lazy.Compile(`[^a-z0-9]+`)

// addJob writes the CI file under the usual name, or under one of its own where
// that is taken by something else.
func (e *exporter) addJob(ci string, j job, name string) error {
	// GitHub evaluates ${{ }} before any shell sees the quotes around it.
	if text := j.Run + strings.Join(j.Install, ""); strings.Contains(text, "${{") || strings.ContainsFunc(text, unicode.IsControl) {
		return errors.New("a path or address with ${{ or a line break cannot be put in a CI file; rename it and export again")
	}
	j.Marker, j.Title = fmt.Sprintf("# Written by pagepair export for %q.", name), "pagepair"
	j.Job = strings.TrimSuffix("pagepair-"+strings.Trim(notInJobName.ReplaceAllString(strings.ToLower(name), "-"), "-"), "-")
	paths := []string{".github/workflows/pagepair.yml", ".github/workflows/" + j.Job + ".yml"}
	if ci == "gitlab" {
		paths = []string{".gitlab-ci.yml", ".gitlab/" + j.Job + ".yml"}
	}
	i := slices.IndexFunc(paths, func(path string) bool { return e.mayWrite(path, j.Marker) })
	switch {
	case i < 0:
		return fmt.Errorf("%s is there already and is not this project's; move it and export again", paths[1])
	case i > 0 && ci == "gitlab":
		j.Stage = ".post" // every pipeline has it, whatever its own stages are, and staging is deployed by then
		e.Notes = append(e.Notes, fmt.Sprintf("Your .gitlab-ci.yml was left as it is. Add this to it: include: [{local: %s}]", paths[i]))
	case i > 0:
		j.Title = j.Job
	}
	layout, err := template.New(ci+".yml.tmpl").Delims("[[", "]]").Funcs(template.FuncMap{"yaml": yamlText}).ParseFS(templates, ci+".yml.tmpl")
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := layout.Execute(&text, j); err != nil {
		return err
	}
	return e.write(paths[i], text.Bytes())
}

func yamlText(text string) (string, error) {
	out, err := yaml.Marshal(text)
	return strings.TrimSpace(string(out)), err
}

var plainInShell = lazy.Compile(`^[\w./:-]+$`)

func shellText(text string) string {
	if plainInShell.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// shellPath keeps a name from being read as a flag.
func shellPath(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return shellText(path)
}

func (e *exporter) noteSignIns(app project.App) {
	app, _ = app.Concealed()
	uses := app.Uses()
	for _, name := range slices.Sorted(maps.Keys(uses)) {
		e.Notes = append(e.Notes, fmt.Sprintf("The job cannot sign in until %s is set to %s.", name, uses[name]))
	}
}

func (e *exporter) noteLocalSites(app project.App) {
	for _, address := range []string{app.URL, app.StagingURL} {
		if u := webAddress(address); u != nil {
			if ip, _ := netip.ParseAddr(u.Hostname()); ip.IsLoopback() || ip.IsPrivate() || u.Hostname() == "localhost" {
				e.Notes = append(e.Notes, fmt.Sprintf("%s is a local address. The job must start that site first, or run on a machine that reaches it.", u.Host))
			}
		}
	}
	if app.Baseline != "" {
		e.Notes = append(e.Notes, "Text is drawn differently on each system, so store the baseline on one like the job's.")
	}
}

func (e *exporter) full(path string) string { return filepath.Join(e.root, filepath.FromSlash(path)) }

// mayWrite reports whether the file is absent or starts with the marker, whatever a checkout has made of its line ends.
func (e *exporter) mayWrite(path, marker string) bool {
	old, err := os.ReadFile(e.full(path))
	return os.IsNotExist(err) || strings.HasPrefix(strings.TrimPrefix(string(old), "\uFEFF"), strings.TrimSpace(marker))
}

func (e *exporter) write(path string, data []byte) error {
	_ = os.MkdirAll(filepath.Dir(e.full(path)), 0o755) // the write reports it
	e.Files = append(e.Files, path)
	return e.inputs.Write(e.full(path), data)
}

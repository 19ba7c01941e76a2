// Package store keeps what outlives a run: run folders and approvals.
//
// A capture's file name includes a hash of its content, so a new run never
// overwrites the last one's pictures. The run takes the last one's place only
// when result.json is replaced, which is atomic.
package store

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"pagepair/core/atomicfile"
	"pagepair/core/project"
	"pagepair/core/result"
)

const (
	resultFile   = "result.json"
	settingsFile = "result-settings.yml"
	capturesDir  = "captures"
	// previous prefixes the two files of a finished run that an unfinished one displaced.
	previous = "previous-"
)

// Folder is a run folder. Put may be called from several goroutines.
type Folder struct {
	dir    string
	prefix string // of resultFile and settingsFile
	temp   string // where a ZIP was unpacked
	// running is set from Create until the first SaveResult, and settings wait for that.
	running  bool
	settings []byte
}

// Create starts a new run in dir. The run that is there stays whole until SaveResult.
func Create(dir string) (*Folder, error) {
	f := &Folder{dir: dir, running: true}
	if _, err := f.Result(); err != nil {
		if errors.Is(err, errNewer) {
			return nil, err
		}
		// A damaged result beside our own settings file is still ours to replace.
		if !exists(filepath.Join(dir, settingsFile)) {
			for _, name := range []string{resultFile, "report.html", "junit.xml", "summary.md"} {
				if exists(filepath.Join(dir, name)) {
					return nil, fmt.Errorf("%s holds a %s that pagepair did not write; move it or choose another output folder", dir, name)
				}
			}
		}
	}
	if err := writable(filepath.Join(dir, capturesDir)); err != nil {
		return nil, fmt.Errorf("cannot write to %s: %w; choose another output folder", dir, atomicfile.Cause(err))
	}
	return f, nil
}

func writable(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, ".pagepair-*.tmp")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Open opens a stored run: its folder, its result.json, or a ZIP of the folder.
func Open(path string) (*Folder, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w; check the path", path, atomicfile.Cause(err))
	}
	f := &Folder{dir: path}
	if !info.IsDir() {
		prefix, isResult := strings.CutSuffix(filepath.Base(path), resultFile)
		if !isResult {
			return openZIP(path)
		}
		f = &Folder{dir: filepath.Dir(path), prefix: prefix}
	}
	if !exists(f.own(resultFile)) {
		return nil, fmt.Errorf(`%s is not a run folder: it has no %s; "pagepair run" makes one`, path, resultFile)
	}
	return f, nil
}

// IsRun reports whether path looks like something that Open takes.
func IsRun(path string) bool {
	return strings.EqualFold(filepath.Ext(path), ".zip") || strings.HasSuffix(path, resultFile) || exists(filepath.Join(path, resultFile))
}

// Close removes a ZIP's temporary copy.
func (f *Folder) Close() error {
	if f.temp == "" {
		return nil
	}
	return os.RemoveAll(f.temp)
}

// Dir is the folder that the result's paths start from.
func (f *Folder) Dir() string { return f.dir }

func (f *Folder) own(name string) string { return filepath.Join(f.dir, f.prefix+name) }

var (
	unsafeInName = regexp.MustCompile(`[^a-z0-9]+`)
	ourCapture   = regexp.MustCompile(`^[a-z0-9-]+-[0-9a-f]{20}\.[a-z0-9.]+$|^\.pagepair-\d+\.tmp$`)
)

// Put stores a capture and returns its slash path within the folder. The label
// is any text that helps a person find the file, such as the pair's name, and
// ext is like ".png". Equal captures with equal labels share one file.
func (f *Folder) Put(label, ext string, data []byte) (string, error) {
	label = unsafeInName.ReplaceAllString(strings.ToLower(label), "-")
	if label = strings.Trim(label[:min(len(label), 60)], "-"); label == "" {
		label = "page"
	}
	sum := sha256.Sum256(data)
	rel := path.Join(capturesDir, fmt.Sprintf("%s-%x%s", label, sum[:10], strings.ToLower(ext)))
	full := filepath.Join(f.dir, filepath.FromSlash(rel))
	if info, err := os.Stat(full); err == nil && info.Size() == int64(len(data)) {
		return rel, nil
	}
	// If this fails, so does the write, with the better message.
	_ = os.MkdirAll(filepath.Dir(full), 0o755)
	return rel, atomicfile.Create(full, data)
}

// SaveSettings records what the run is judged with, leaving out secrets. In a
// new run they reach the disk together with its result.
func (f *Folder) SaveSettings(app project.App) error {
	app, _ = app.Concealed()
	app.Auth, app.Login = project.SideAuth{}, nil
	doc := project.New()
	doc.App = app
	data, err := doc.Bytes()
	if err != nil {
		return err
	}
	if f.running {
		f.settings = data
		return nil
	}
	return atomicfile.Write(f.own(settingsFile), data)
}

// Settings are what the run was judged with; they are empty if it recorded none.
func (f *Folder) Settings() (project.App, error) {
	if !exists(f.own(settingsFile)) {
		return project.App{}, nil
	}
	doc, err := project.Load(f.own(settingsFile))
	if err != nil {
		return project.App{}, err
	}
	return doc.App, nil
}

// SaveResult writes result.json. After Create it ends the run, and captures of
// earlier runs are deleted; but if this run is unfinished, the last finished one
// is kept as previous-result.json.
func (f *Folder) SaveResult(run *result.Run) error {
	data, err := run.JSON()
	if err != nil {
		return err
	}
	if !f.running {
		return atomicfile.Write(f.own(resultFile), data)
	}
	kept := &Folder{dir: f.dir, prefix: previous}
	if last, err := f.Result(); err == nil && last.Finished && !run.Finished {
		if err := f.copyTo(kept); err != nil {
			return err
		}
	}
	if err := atomicfile.Write(f.own(resultFile), data); err != nil {
		return err
	}
	if err := atomicfile.Write(f.own(settingsFile), f.settings); err != nil {
		return err
	}
	f.running = false
	if run.Finished {
		_, _ = os.Remove(kept.own(resultFile)), os.Remove(kept.own(settingsFile))
	}
	earlier, _ := kept.Result()
	f.sweep(run, earlier)
	return nil
}

func (f *Folder) copyTo(other *Folder) error {
	for _, name := range []string{settingsFile, resultFile} {
		data, err := os.ReadFile(f.own(name))
		if err == nil {
			err = atomicfile.Write(other.own(name), data)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// sweep deletes captures that Put named and none of the runs uses. What cannot
// be deleted only takes room, and the next run tries again.
func (f *Folder) sweep(runs ...*result.Run) {
	used := map[string]bool{}
	for _, run := range runs {
		for _, file := range filesOf(run) {
			used[file] = true
		}
	}
	entries, _ := os.ReadDir(filepath.Join(f.dir, capturesDir))
	for _, entry := range entries {
		if ourCapture.MatchString(entry.Name()) && !used[path.Join(capturesDir, entry.Name())] {
			_ = os.Remove(filepath.Join(f.dir, capturesDir, entry.Name()))
		}
	}
}

func filesOf(run *result.Run) []string {
	if run == nil {
		return nil
	}
	var files []string
	for i := range run.Pairs {
		p := &run.Pairs[i]
		files = append(files, p.Production.Image, p.Production.Elements, p.Production.HTML, p.Staging.Image, p.Staging.Elements, p.Staging.HTML)
		files = slices.AppendSeq(slices.AppendSeq(files, maps.Values(p.Production.Filtered)), maps.Values(p.Staging.Filtered))
	}
	return files
}

var errNewer = errors.New("was written by a newer pagepair")

// Result reads result.json. Every path in it lies within the folder, since an
// artifact may come from anyone.
func (f *Folder) Result() (*result.Run, error) {
	file := f.own(resultFile)
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w; run the project first", file, atomicfile.Cause(err))
	}
	var run result.Run
	err = json.Unmarshal(data, &run) // encoding/json takes over a second for a large suite
	switch {
	case run.Version > result.Version:
		return nil, fmt.Errorf("%s %w (format %d); update pagepair", file, errNewer, run.Version)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged (%w); run the project again", file, err)
	case run.Version < 1 || run.Pairs == nil:
		return nil, fmt.Errorf("%s is not a result of pagepair; check the path", file)
	}
	for _, name := range filesOf(&run) {
		if name != "" && !filepath.IsLocal(filepath.FromSlash(name)) {
			return nil, fmt.Errorf("%s names %q, which is outside its folder; run the project again", file, name)
		}
	}
	return &run, nil
}

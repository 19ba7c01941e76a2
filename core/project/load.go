package project

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"gopkg.in/yaml.v3"

	"pagepair/core/atomicfile"
	"pagepair/core/lazy"
)

const (
	formatVersion = 1
	maxFileSize   = 4 << 20
)

// Document is a project file: its settings, and the text that they came from.
type Document struct {
	// App may be edited freely; Save writes what has changed.
	App App
	// Path is empty until the document has been loaded or saved.
	Path     string
	Warnings []Problem

	source
}

// source is a file's text and what it said.
type source struct {
	lines   []string
	crlf    bool
	root    *yaml.Node // a mapping, with aliases expanded
	written App
	nodes   map[string]*yaml.Node // by Problem.Key
	// stored is set if the text was read from the file at Path, or written to it.
	stored bool
}

// New returns an empty project.
func New() *Document {
	d, _ := Parse("", []byte("version: 1\napp:\n"))
	return d
}

// Dir is the folder that the project's relative paths start from.
func (d *Document) Dir() string { return filepath.Dir(d.Path) }

// Load reads a project file. Its error is Problems, with all the file's mistakes.
// A project that names nothing to compare loads; Check reports that.
func Load(path string) (*Document, error) {
	data, err := ReadText(path)
	if err != nil {
		return nil, Problems{{File: path, Message: err.Error()}}
	}
	d, err := Parse(path, data)
	if err == nil {
		d.stored = true
	}
	return d, err
}

// ReadText reads a settings file of at most 4 MB as UTF-8. Its errors do not name the file.
func ReadText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf(`%w; check the path, or start a project with "pagepair init"`, atomicfile.Cause(err))
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err != nil {
		return nil, fmt.Errorf("%w; give the path of a settings file", atomicfile.Cause(err))
	}
	if len(data) > maxFileSize {
		return nil, errors.New("it is over the limit of 4 MB; check that this is the right file")
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return data, err
}

// Parse reads a project from UTF-8 text, as if it stood at path.
func Parse(path string, data []byte) (*Document, error) {
	content := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	r := &reader{lines: strings.Split(strings.TrimSuffix(content, "\n"), "\n"), nodes: map[string]*yaml.Node{}, failed: map[string]bool{}}
	d := &Document{Path: path, source: source{lines: r.lines, crlf: strings.Contains(string(data), "\r\n"), nodes: r.nodes}}
	root, problem := parseTree(content, r.lines)
	pasted := pasteProblem(r.lines, root)
	if problem != nil {
		return nil, d.locate([]Problem{*cmp.Or(pasted, problem)})
	}
	d.root = root
	if app, readable := readRoot(place{r, root, ""}); readable {
		d.App = app
		r.add(app.checkValues())
		if len(r.problems) > 0 && (app.URL != "" || app.StagingURL != "") {
			r.add(app.checkSources())
		}
	}
	switch {
	case len(r.problems) > 0 && pasted != nil: // the others may only follow from it
		return nil, d.locate([]Problem{*pasted})
	case len(r.problems) > 0:
		return nil, d.locate(r.problems)
	case pasted != nil:
		r.warnings = append(r.warnings, *pasted)
	}
	d.written = d.App.Clone()
	_, exposed := d.App.Concealed()
	for _, c := range exposed {
		r.warnings = append(r.warnings, Problem{Key: c.Key, Message: fmt.Sprintf(`anyone who can read this file sees this secret; write "${%s}" and set that variable instead`, c.Name)})
	}
	d.Warnings = d.locate(r.warnings)
	return d, nil
}

// add takes the problems of values that were read without one.
func (r *reader) add(problems []Problem) {
	for _, p := range problems {
		known := false
		for key := p.Key; key != "" && !known; key = parentKey(key) {
			known = r.failed[key]
		}
		for _, size := range []string{".width", ".height"} {
			known = known || r.failed[p.Key+size]
		}
		if !known {
			r.problems = append(r.problems, p)
		}
	}
}

func parentKey(key string) string { return key[:max(strings.LastIndexByte(key, '.'), 0)] }

// Check is App.Check with positions in the file, or nil if all is well.
func (d *Document) Check() error {
	if problems := d.App.Check(); len(problems) > 0 {
		return d.locate(problems)
	}
	return nil
}

// locate gives each problem the position of its key, or of the nearest key above
// it that the file has.
func (d *Document) locate(problems []Problem) Problems {
	for i := range problems {
		p := &problems[i]
		p.File = d.Path
		for key := p.Key; p.Line == 0 && d.root != nil; key = parentKey(key) {
			if node := d.nodes[key]; node != nil {
				p.Line, p.Column = node.Line, node.Column
			}
			if key == "" {
				break
			}
		}
	}
	slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return problems
}

// readRoot reads version and app. It gives up on a newer version, whose keys
// would all look like mistakes.
func readRoot(p place) (app App, readable bool) {
	if node := lookup(p.node, "version"); node != nil {
		if at := (place{p.reader, node, "version"}); !at.empty() {
			if version := whole.read(at); version > formatVersion {
				at.fail("the project has version %d, and this pagepair reads up to version %d; update pagepair", version, formatVersion)
				return app, false
			}
		}
	}
	seen := false
	for name, node := range entries(p.node) {
		switch word := fold(name.Value); {
		case word == "version" || strings.HasPrefix(name.Value, "x-"):
		case word == "app" && seen:
			p.at(name).fail("app is already set above; join the two")
		case word == "app":
			seen = true
			joinCorners(lookup(node, "exclude"))
			joinCorners(lookup(node, "include"))
			if at := p.child("app", node); !at.empty() {
				app = appCodec.read(at)
			}
		case word == "scenarios" || word == "domains":
			p.problems = Problems{p.at(name).problem(`this looks like another tool's config; convert it with "pagepair import"`)}
			return app, false
		case slices.ContainsFunc(appFields, func(f field[App]) bool { return fold(f.name) == word }):
			p.at(name).fail(`%s belongs under "app:"; indent it below that line`, name.Value)
			p.failed[name.Value] = true
		default:
			p.unknownKey(name, []string{"version", "app"})
		}
	}
	return app, true
}

func parseTree(content string, lines []string) (*yaml.Node, *Problem) {
	if !utf8.ValidString(content) || strings.ContainsRune(content, 0) {
		line := slices.IndexFunc(lines, func(s string) bool { return !utf8.ValidString(s) || strings.ContainsRune(s, 0) })
		return nil, &Problem{Line: line + 1, Column: 1, Message: "this is not UTF-8 text; check that it is the project file, and save it as UTF-8"}
	}
	var doc, next yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(content))
	err := decoder.Decode(&doc)
	if errors.Is(err, io.EOF) {
		return mapping(block), nil
	}
	if err == nil {
		err = decoder.Decode(&next)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, syntaxProblem(err, lines)
	}
	if len(next.Content) > 0 && next.Content[0].ShortTag() != "!!null" {
		return nil, &Problem{Line: next.Line, Column: 1, Message: "a second YAML document starts here; a project file holds one"}
	}
	if err := expandAliases(&doc, new(maxAliased)); err != nil {
		return nil, &Problem{Message: err.Error()}
	}
	root := doc.Content[0]
	if root.Kind != yaml.MappingNode {
		return nil, &Problem{Line: root.Line, Column: root.Column, Message: `a project starts with "app:" and has its settings below; "pagepair init" writes an example`}
	}
	root.HeadComment = strings.TrimSpace(doc.HeadComment + "\n" + root.HeadComment)
	root.FootComment = strings.TrimSpace(root.FootComment + "\n" + doc.FootComment)
	return root, nil
}

var (
	yamlError = lazy.Compile(`^yaml: (?:line (\d+): )?(.*)`)
	// syntaxHints are the usual slips. The group marks the column.
	syntaxHints = []struct {
		pattern *lazy.Regexp
		hint    string
	}{
		{lazy.Compile(`^ *(\t)`), "indent with spaces, not tabs"},
		{lazy.Compile(`^[^#]*[\[{](?:[^"'#\]}]|"[^"]*"|'[^']*')*?(#)`), "# starts a comment; put the selector in quotes"},
		{lazy.Compile(`^[^#"']*[\[{](?:[^"'#\]}]|"[^"]*"|'[^']*')*?(\?)`), "between brackets, put an address with ? in quotes"},
		{lazy.Compile(`^[^#]*[\[{][^"'#]*(\$\{)`), `put the value in quotes, like "${NAME}"`},
		{lazy.Compile(`^[^#"']*[:,\[-] *([*@%])`), "put a value that starts with *, @ or % in quotes"},
		{lazy.Compile(`^[^#"]*"[^"]*(\\)[^"\\]`), `write the path with / or in 'single quotes'`},
		{lazy.Compile(`^[^#"]*(?:"[^"]*"[^#"]*)*(")[^"]*$`), "close the quote"},
		{lazy.Compile(`^[^#]*(\[)[^\]]*$`), "close the bracket with ]"},
		{lazy.Compile(`^[^#]*(\{)[^}]*$`), "close the brace with }"},
		{lazy.Compile(`^ *[\w-]+(:)[^\s]`), "put a space after the colon"},
	}
)

// syntaxProblem looks near the line that yaml.v3 names, which is often one off
// and has no column, for the slip that caused the error.
func syntaxProblem(err error, lines []string) *Problem {
	p := &Problem{Line: 1, Column: 1, Message: err.Error()}
	from, to := 0, len(lines)
	if m := yamlError.FindStringSubmatch(err.Error()); m != nil {
		p.Message = m[2]
		if line, err := strconv.Atoi(m[1]); err == nil {
			p.Line, from = min(line, len(lines)), max(line-2, 0)
		}
	}
	for i := from; i < to; i++ {
		for _, h := range syntaxHints {
			if at := h.pattern.FindStringSubmatchIndex(lines[i]); at != nil {
				return &Problem{Line: i + 1, Column: utf8.RuneCountInString(lines[i][:at[2]]) + 1, Message: "this is not valid YAML; " + h.hint}
			}
		}
	}
	p.Message = fmt.Sprintf("this is not valid YAML (%s); check the indentation and quotes from here on", p.Message)
	return p
}

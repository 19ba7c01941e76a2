package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pagepair/core/atomicfile"
	"pagepair/core/filelock"
)

// The file is built for git. Every line starts with its change's id and verdict,
// so it means the same wherever a merge puts it, and git may be told to keep
// both sides' lines. Where that setting is not honoured, the lines are still
// spread over sixteen fixed sections, so that two additions seldom touch.
const (
	approvalsVersion = 1
	approvalsHeader  = `# Decisions on visual changes, kept by pagepair. Commit this file.
# Each holds only for that exact change, on the pages listed under it.
`
	sections  = "0123456789abcdef"
	mergeRule = "*.approvals merge=union"
)

// ApprovalsPath is the file beside a project that holds its decisions.
func ApprovalsPath(projectPath string) string {
	return strings.TrimSuffix(projectPath, filepath.Ext(projectPath)) + ".approvals"
}

// UpdateApprovals replaces the file's decisions by what change makes of them, and
// returns those. Other writers wait meanwhile, so none loses another's decision.
func UpdateApprovals(path string, change func(*Approvals) *Approvals) (*Approvals, error) {
	lock, err := filelock.File(path)
	if err != nil {
		return nil, err
	}
	defer lock.Release()
	before, err := LoadApprovals(path)
	if err != nil {
		return nil, err
	}
	after := change(before)
	if after.Equal(before) {
		return before, nil
	}
	return after, after.save(path)
}

// save writes the file atomically. When it creates the file in a git work tree,
// it also adds the merge rule to the .gitattributes beside it.
func (a *Approvals) save(path string) error {
	fresh := !exists(path)
	if err := atomicfile.Write(path, a.format()); err != nil {
		return err
	}
	if fresh && GitRoot(filepath.Dir(path)) != "" {
		return addMergeRule(filepath.Join(filepath.Dir(path), ".gitattributes"))
	}
	return nil
}

// GitRoot is the top of the git work tree that holds dir, or "" if there is none.
func GitRoot(dir string) string {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return ""
	}
	for !exists(filepath.Join(dir, ".git")) {
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
	return dir
}

func addMergeRule(path string) error {
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if bytes.Contains(old, []byte(mergeRule)) {
		return nil
	}
	if len(old) > 0 && !bytes.HasSuffix(old, []byte("\n")) {
		old = append(old, '\n')
	}
	return atomicfile.Write(path, append(old, mergeRule+"\n"...))
}

// An entry is a heading line of the file.
type entry struct {
	id     string
	scheme int
	ruling
}

func (e entry) heading() string {
	line := fmt.Sprintf("%s %s %q by %q at %s scheme %d", e.id, e.verdict, e.description, e.by, time.Unix(e.when, 0).UTC().Format(time.RFC3339), e.scheme)
	if e.note != "" {
		line += fmt.Sprintf(" note %q", e.note)
	}
	return line
}

// remarks are the comment lines that people wrote into the file.
type remarks struct {
	top, end string
	above    map[string]string // by the id on the next line
}

func (a *Approvals) format() []byte {
	keys := map[entry][]string{}
	for s, r := range a.all() {
		e := entry{s.id, s.scheme, r}
		keys[e] = append(keys[e], s.key)
	}
	entries := slices.SortedFunc(maps.Keys(keys), func(a, b entry) int {
		return cmp.Or(strings.Compare(a.id, b.id), strings.Compare(a.heading(), b.heading()))
	})
	out := fmt.Appendf(nil, "%s%sversion %d\n", approvalsHeader, a.remarks.top, approvalsVersion)
	// A remark outlasts its decision, and then stands above the next.
	remarked := slices.Sorted(maps.Keys(a.remarks.above))
	for i := range len(sections) {
		out = fmt.Appendf(out, "# %c\n", sections[i])
		for len(entries) > 0 && (i+1 == len(sections) || entries[0].id < sections[i+1:i+2]) {
			e := entries[0]
			for ; len(remarked) > 0 && remarked[0] <= e.id; remarked = remarked[1:] {
				out = append(out, a.remarks.above[remarked[0]]...)
			}
			out = fmt.Appendln(out, e.heading())
			for _, key := range slices.Sorted(slices.Values(keys[e])) {
				out = fmt.Appendf(out, "%s %s   on %q\n", e.id, e.verdict, key)
			}
			entries = entries[1:]
		}
	}
	for _, id := range remarked {
		out = append(out, a.remarks.above[id]...)
	}
	return append(out, a.remarks.end...)
}

const quoted = `("(?:[^"\\]|\\.)*")`

var (
	conflictLine = regexp.MustCompile(`^(<{7}|={7}|>{7}|\|{7})`)
	versionLine  = regexp.MustCompile(`^version\s+(\d+)$`)
	keyLine      = regexp.MustCompile(`^(\S+)\s+(accepted|rejected)\s+on\s+` + quoted + `$`)
	headingLine  = regexp.MustCompile(`^(\S+)\s+(accepted|rejected)\s+` + quoted + `\s+by\s+` + quoted + `\s+at\s+(\S+)\s+scheme\s+(\d{1,6})(?:\s+note\s+` + quoted + `)?$`)
	sectionLine  = regexp.MustCompile(`^# [` + sections + `]$`)
	lineEnd      = regexp.MustCompile(`\r\n?|\n`)
	errUnread    = errors.New("this line is not a decision; restore it from git, or delete it and decide again")
)

// LoadApprovals reads the file; one that does not exist is empty.
func LoadApprovals(path string) (*Approvals, error) {
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read %s: %w; check its permissions", path, atomicfile.Cause(err))
	}
	p := approvalsParser{&Approvals{map[subject]ruling{}, remarks{above: map[string]string{}}}, map[[2]string]entry{}}
	for i, line := range lineEnd.Split(string(data), -1) {
		if err := p.read(strings.TrimSpace(line)); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
	}
	return p.Approvals, nil
}

type approvalsParser struct {
	// Its remarks gather in end, until a line follows that they belong to.
	*Approvals
	headings map[[2]string]entry // the latest, by id and verdict
}

func (p approvalsParser) read(line string) error {
	if line == "" || sectionLine.MatchString(line) || strings.Contains("\n"+approvalsHeader, "\n"+line+"\n") {
		return nil
	}
	if line[0] == '#' {
		p.remarks.end += line + "\n"
		return nil
	}
	if conflictLine.MatchString(line) {
		return errors.New("a merge conflict was left here; delete the <<<<<<<, ======= and >>>>>>> lines to keep both sides' decisions")
	}
	if m := versionLine.FindStringSubmatch(line); m != nil {
		if m[1] != strconv.Itoa(approvalsVersion) {
			return fmt.Errorf("version %s is newer than this pagepair reads; update pagepair", m[1])
		}
		p.remarks.top, p.remarks.end = p.remarks.top+p.remarks.end, ""
		return nil
	}
	if p.remarks.end != "" {
		p.remarks.above[strings.Fields(line)[0]] += p.remarks.end
		p.remarks.end = ""
	}
	if m := keyLine.FindStringSubmatch(line); m != nil {
		return p.readKey([2]string{m[1], m[2]}, m[3])
	}
	m := headingLine.FindStringSubmatch(line)
	if m == nil {
		return errUnread
	}
	description, err1 := strconv.Unquote(m[3])
	by, err2 := strconv.Unquote(m[4])
	when, err3 := time.Parse(time.RFC3339, m[5])
	scheme, err4 := strconv.Atoi(m[6])
	note, err5 := strconv.Unquote(cmp.Or(m[7], `""`))
	if errors.Join(err1, err2, err3, err4, err5) != nil {
		return errUnread
	}
	p.headings[[2]string{m[1], m[2]}] = entry{m[1], scheme, ruling{Verdict(m[2]), description, note, by, when.Unix()}}
	return nil
}

func (p approvalsParser) readKey(heading [2]string, text string) error {
	key, err := strconv.Unquote(text)
	if err != nil {
		return errUnread
	}
	e, ok := p.headings[heading]
	if !ok {
		return errors.New("no line above says who decided this; restore that line from git, or delete this one and decide again")
	}
	p.offer(subject{e.id, key, e.scheme}, e.ruling) // after a merge two people may have ruled on it
	return nil
}

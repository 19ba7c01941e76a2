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
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pagepair/core/atomicfile"
	"pagepair/core/filelock"
	"pagepair/core/lazy"
)

// The file is built for git. Every line starts with its change's id and verdict,
// so it means the same wherever a merge puts it, and git may be told to keep
// both sides' lines. Where that setting is not honoured, the lines are still
// spread over sixteen fixed sections, so that two additions seldom touch.
//
// Version 2 adds lines that hold a whole ruling on one pair, withdrawals among them.
// A file that needs none is written as version 1.
const (
	approvalsVersion = 2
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
	after := change(before).clone()
	// What the file never held, no merge can bring back. But a withdrawal alone stands against a former id's decision.
	maps.DeleteFunc(after.rulings, func(s subject, r ruling) bool {
		_, held := before.holding(s, after.formers[s])
		return r.verdict == withdrawn && !held
	})
	if maps.Equal(after.rulings, before.rulings) {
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

func (e entry) heading() string { return fmt.Sprintf("%s %s %s", e.id, e.verdict, e.details()) }

func (e entry) details() string {
	line := fmt.Sprintf("%q by %q at %s scheme %d", e.description, e.by, time.UnixMilli(e.when).UTC().Format(time.RFC3339Nano), e.scheme)
	if e.note != "" {
		line += fmt.Sprintf(" note %q", e.note)
	}
	return line
}

// lines gives a heading with the pairs under it, or else a whole line for each pair.
func (e entry) lines(keys []string, whole bool) (out []byte) {
	if !whole {
		out = fmt.Appendln(out, e.heading())
	}
	for _, key := range slices.Sorted(slices.Values(keys)) {
		if whole {
			out = fmt.Appendf(out, "%s %s on %q %s\n", e.id, e.verdict, key, e.details())
		} else {
			out = fmt.Appendf(out, "%s %s   on %q\n", e.id, e.verdict, key)
		}
	}
	return out
}

// remarks are the comment lines that people wrote into the file.
type remarks struct {
	top, end string
	above    map[string]string // by the id on the next line
}

// needWholeLines names the changes that are written with no headings. A pair's line
// that a merge restores could land under a newer heading, and so outrank the
// withdrawal or rejection that had replaced it.
func (a *Approvals) needWholeLines() map[string]bool {
	lastAccepted := map[string]int64{}
	for s, r := range a.all() {
		if r.verdict == Accepted {
			lastAccepted[s.id] = max(lastAccepted[s.id], r.when)
		}
	}
	ids := map[string]bool{}
	for s, r := range a.all() {
		if r.verdict == withdrawn || r.overrules() && r.when < lastAccepted[s.id] {
			ids[s.id] = true
		}
	}
	return ids
}

func (a *Approvals) format() []byte {
	keys, whole, version := map[entry][]string{}, a.needWholeLines(), 1
	if len(whole) > 0 {
		version = approvalsVersion
	}
	for s, r := range a.all() {
		e := entry{s.id, s.scheme, r}
		keys[e] = append(keys[e], s.key)
	}
	entries := slices.SortedFunc(maps.Keys(keys), func(a, b entry) int {
		return cmp.Or(strings.Compare(a.id, b.id), strings.Compare(a.heading(), b.heading()))
	})
	out := fmt.Appendf(nil, "%s%sversion %d\n", approvalsHeader, a.remarks.top, version)
	// A remark outlasts its decision, and then stands above the next.
	remarked := slices.Sorted(maps.Keys(a.remarks.above))
	for i := range len(sections) {
		out = fmt.Appendf(out, "# %c\n", sections[i])
		for len(entries) > 0 && (i+1 == len(sections) || entries[0].id < sections[i+1:i+2]) {
			e := entries[0]
			for ; len(remarked) > 0 && remarked[0] <= e.id; remarked = remarked[1:] {
				out = append(out, a.remarks.above[remarked[0]]...)
			}
			out = append(out, e.lines(keys[e], whole[e.id])...)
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
	conflictLine = lazy.Compile(`^(<{7}|={7}|>{7}|\|{7})`)
	versionLine  = lazy.Compile(`^version\s+(\d+)$`)
	keyLine      = lazy.Compile(`^(\S+)\s+(accepted|rejected)\s+on\s+` + quoted + `$`)
	headingLine  = lazy.Compile(`^(\S+)\s+(accepted|rejected|withdrawn)\s+(?:on\s+` + quoted + `\s+)?` + quoted + `\s+by\s+` + quoted + `\s+at\s+(\S+)\s+scheme\s+(\d{1,6})(?:\s+note\s+` + quoted + `)?$`)
	sectionLine  = lazy.Compile(`^# [` + sections + `]$`)
	lineEnd      = lazy.Compile(`\r\n?|\n`)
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
	p := approvalsParser{&Approvals{rulings: map[subject]ruling{}, remarks: remarks{above: map[string]string{}}}, map[[2]string]entry{}}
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
		// A merge may leave either side's line or both, so what follows is read alike under each.
		if version, err := strconv.Atoi(m[1]); err != nil || version > approvalsVersion {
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
	key, err0 := strconv.Unquote(cmp.Or(m[3], `""`))
	description, err1 := strconv.Unquote(m[4])
	by, err2 := strconv.Unquote(m[5])
	when, err3 := time.Parse(time.RFC3339, m[6])
	scheme, err4 := strconv.Atoi(m[7])
	note, err5 := strconv.Unquote(cmp.Or(m[8], `""`))
	switch e := (entry{m[1], scheme, ruling{Verdict(m[2]), description, note, by, when.UnixMilli()}}); {
	case errors.Join(err0, err1, err2, err3, err4, err5) != nil, m[3] == "" && e.verdict == withdrawn:
		return errUnread
	case m[3] == "":
		p.headings[[2]string{m[1], m[2]}] = e
	default:
		p.offer(subject{e.id, key, scheme}, e.ruling)
	}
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

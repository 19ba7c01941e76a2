package store

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"pagepair/core/atomicfile"
	"pagepair/core/filelock"
	"pagepair/core/program"
)

const ignoreEnd = "# End of pagepair's lines.\n"

// ignoreRun keeps a run out of git, and nothing else: the named files and the
// captures, but for the strangers among them.
func ignoreRun(dir string, names, strangers []string) error {
	rules := func(prefix string) string {
		var text strings.Builder
		like := "*-" + strings.Repeat("[0-9a-f]", 2*digestBytes) + ".*"
		for _, name := range append([]string{capturesDir + "/" + like, capturesDir + "/.pagepair-*"}, names...) {
			text.WriteString("/" + prefix + name + "\n")
		}
		for _, name := range strangers {
			text.WriteString("!/" + prefix + capturesDir + "/" + name + "\n")
		}
		return text.String()
	}
	const start = "# A run of pagepair, which is not for committing.\n"
	file := filepath.Join(dir, ".gitignore")
	if old, _ := os.ReadFile(file); !exists(file) || strings.Contains(string(old), start) {
		return setLines(file, start, "/.gitignore\n"+rules(""))
	}
	// The .gitignore is the user's. Git has a place for rules that only one checkout needs.
	exclude, prefix, ok := excludeFile(dir)
	if !ok {
		return nil
	}
	prefix = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`).Replace(prefix)
	// A checkout that cannot be written to cannot be committed in either.
	if lock, err := filelock.File(exclude); err == nil {
		defer lock.Release()
		_ = os.MkdirAll(filepath.Dir(exclude), 0o755)
		_ = setLines(exclude, "# A run of pagepair in /"+prefix+", which is not for committing.\n", rules(prefix))
	}
	return nil
}

// excludeFile finds info/exclude of the work tree around dir, and dir's path in
// that tree: empty, or with a slash at its end.
func excludeFile(dir string) (file, prefix string, ok bool) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	out, err := program.Command(ctx, "git", "-C", dir, "rev-parse", "--git-path", "info/exclude", "--show-prefix").Output()
	lines := strings.Split(string(out), "\n")
	if err != nil || len(lines) != 3 {
		return "", "", false
	}
	if file = filepath.FromSlash(lines[0]); !filepath.IsAbs(file) {
		file = filepath.Join(atomicfile.Real(dir), file)
	}
	return file, lines[1], true
}

// setLines replaces our part of a file, from start to ignoreEnd, and keeps the rest.
func setLines(file, start, lines string) error {
	old, err := os.ReadFile(file)
	if err != nil && exists(file) {
		return err
	}
	before, rest, _ := strings.Cut(string(old), start)
	if _, after, closed := strings.Cut(rest, ignoreEnd); closed {
		rest = after
	}
	if before != "" && !strings.HasSuffix(before, "\n") {
		before += "\n"
	}
	if text := before + start + lines + ignoreEnd + rest; text != string(old) {
		return atomicfile.Write(file, []byte(text))
	}
	return nil
}

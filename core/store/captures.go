package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"pagepair/core/atomicfile"
	"pagepair/core/filelock"
	"pagepair/core/lazy"
	"pagepair/core/result"
)

const (
	capturesDir = "captures"
	// ledgerFile lists the captures that pagepair wrote, a name on each line. A name
	// goes in before its file does, so a writer that is killed leaves none unlisted.
	ledgerFile = ".pagepair-written"
	// digestBytes is how much of a capture's SHA-256 is in its name.
	digestBytes = 10
)

var (
	unsafeInName = lazy.Compile(`[^a-z0-9]+`)
	captureName  = lazy.Compile(`^[a-z0-9-]+-[0-9a-f]{20}\.[a-z0-9.]+$`)
	unfinished   = lazy.Compile(`^\.pagepair-\d+\.tmp$`) // left by atomicfile
	errReadOnly  = errors.New("the folder was opened for reading")
)

// captures is the captures folder of a run or a baseline, in the hands of its one
// writer. The user may keep files there too, under any name.
type captures struct {
	dir  string
	lock *filelock.Lock

	mu     sync.Mutex
	ours   map[string]bool // by name
	ledger *os.File        // nil until a name is added
	// hadLedger is false for a folder that release 1 wrote, or that came in a ZIP.
	hadLedger bool
}

// holdCaptures makes the caller the one writer of root. It waits while ctx lasts.
// The lock is on captures and not on root, which may also hold a project.
func holdCaptures(ctx context.Context, root string) (*captures, error) {
	c := &captures{dir: filepath.Join(root, capturesDir), ours: map[string]bool{}}
	err := os.MkdirAll(c.dir, 0o755)
	if err != nil {
		return nil, unwritable(root, err)
	}
	if c.lock, err = filelock.Folder(ctx, c.dir); errors.Is(err, filelock.ErrBusy) {
		return nil, fmt.Errorf("%s %w; wait until that has ended, or choose another folder", root, err)
	} else if err != nil {
		return nil, err
	}
	probe, err := os.CreateTemp(c.dir, ".pagepair-*.tmp")
	if err == nil {
		err = errors.Join(probe.Close(), os.Remove(probe.Name()))
	}
	if err != nil {
		c.release()
		return nil, unwritable(root, err)
	}
	listed, err := os.ReadFile(filepath.Join(c.dir, ledgerFile))
	c.hadLedger = err == nil
	for name := range strings.FieldsSeq(string(listed)) {
		c.ours[name] = true
	}
	return c, nil
}

func unwritable(dir string, err error) error {
	return fmt.Errorf("cannot write to %s: %w; choose another folder", dir, atomicfile.Cause(err))
}

func (c *captures) release() {
	if c != nil {
		c.closeLedger()
		c.lock.Release()
	}
}

func (c *captures) closeLedger() {
	if c.ledger != nil {
		_ = c.ledger.Close() // each name was written as it came
		c.ledger = nil
	}
}

// capturesIn lists the files in root's captures folder that are named like captures.
func capturesIn(root string) []string {
	entries, _ := os.ReadDir(filepath.Join(root, capturesDir))
	var names []string
	for _, entry := range entries {
		if captureName.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// claim takes files that a stored run or baseline names for ours.
func (c *captures) claim(files []string) {
	for _, file := range files {
		if name, ok := strings.CutPrefix(file, capturesDir+"/"); ok {
			c.ours[name] = true
		}
	}
}

// claimByContent finds what a writer that kept no ledger left behind: the files
// whose names hold the digest of their content.
func (c *captures) claimByContent() {
	for _, name := range c.strangers() {
		if data, err := os.ReadFile(filepath.Join(c.dir, name)); err == nil && strings.Contains(name, "-"+Digest(data)+".") {
			c.ours[name] = true
		}
	}
}

// strangers lists the user's files that are named like captures.
func (c *captures) strangers() []string {
	return slices.DeleteFunc(capturesIn(filepath.Dir(c.dir)), func(name string) bool { return c.ours[name] })
}

// Digest is the one in the names of captures. Stored keys hold it too, so it never changes.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:digestBytes])
}

func (c *captures) put(label, ext string, data []byte) (string, error) {
	label = unsafeInName.ReplaceAllString(strings.ToLower(label), "-")
	if label = strings.Trim(label[:min(len(label), 60)], "-"); label == "" {
		label = "page"
	}
	name := label + "-" + Digest(data) + strings.ToLower(ext)
	return path.Join(capturesDir, name), c.write(name, data)
}

func (c *captures) write(name string, data []byte) error {
	if c == nil {
		return errReadOnly
	}
	file := filepath.Join(c.dir, name)
	if info, err := os.Stat(file); err == nil && info.Size() == int64(len(data)) {
		return nil
	}
	if err := c.list(name); err != nil {
		return fmt.Errorf("cannot write %s: %w; check that its folder may be written to and has room", file, atomicfile.Cause(err))
	}
	return atomicfile.Create(file, data)
}

func (c *captures) list(name string) (err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ledger == nil {
		if c.ledger, err = os.OpenFile(filepath.Join(c.dir, ledgerFile), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o644); err != nil {
			return err
		}
	}
	c.ours[name] = true
	// The line break comes first, since a full disk may have cut the last name short.
	_, err = c.ledger.WriteString("\n" + name)
	return err
}

// writeLedger lists all that is known to be ours.
func (c *captures) writeLedger() error {
	c.closeLedger()
	return atomicfile.Create(filepath.Join(c.dir, ledgerFile), []byte(strings.Join(slices.Sorted(maps.Keys(c.ours)), "\n")))
}

// sweep deletes our captures but for those in use, and reports whether all went.
// What cannot be deleted only takes room, and the next writer tries again.
func (c *captures) sweep(inUse []string) (clean bool) {
	used := map[string]bool{}
	for _, file := range inUse {
		used[strings.TrimPrefix(file, capturesDir+"/")] = true
	}
	left := map[string]bool{}
	entries, err := os.ReadDir(c.dir)
	clean = err == nil
	for _, entry := range entries {
		name := entry.Name()
		switch ours := c.ours[name] && captureName.MatchString(name); {
		case ours && used[name]:
			left[name] = true
		case (ours || unfinished.MatchString(name)) && os.Remove(filepath.Join(c.dir, name)) != nil:
			left[name], clean = true, false
		}
	}
	c.ours = left
	return clean
}

func filesOfSide(side result.Side) []string {
	files := []string{side.Image, side.Elements, side.HTML}
	if side.Fit != nil {
		files = append(files, side.Fit.Image)
	}
	for _, screen := range side.Screens {
		files = append(files, screen.Image, screen.Elements)
	}
	return append(files, slices.Sorted(maps.Values(side.Filtered))...)
}

func filesOf(runs ...*result.Run) (files []string) {
	for _, run := range runs {
		for i := 0; run != nil && i < len(run.Pairs); i++ {
			files = append(append(files, filesOfSide(run.Pairs[i].Production)...), filesOfSide(run.Pairs[i].Staging)...)
		}
	}
	return files
}

package project

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Conflict is the error for settings that were changed both in a Document and,
// since it was read, in its file.
type Conflict struct {
	Path string
	Keys []string
}

func (c *Conflict) Error() string {
	return fmt.Sprintf("%s was edited meanwhile, also in %s, and is left as it is; try again", c.Path, strings.Join(c.Keys, " and "))
}

// Preference says whose value holds in a Conflict.
type Preference int

// The preferences.
const (
	PreferNeither Preference = iota // a conflict is an error
	PreferDocument
	PreferFile
)

// Reload takes in what others have written to the file since it was read, and keeps
// the unsaved edits of d.App on top. It reports whether the file's settings had
// changed. After an error, which is Problems or *Conflict, d is as it was.
func (d *Document) Reload(prefer Preference) (changed bool, err error) {
	if _, err := os.Stat(d.Path); !d.stored || os.IsNotExist(err) {
		return false, nil
	}
	now, err := Load(d.Path)
	if err != nil {
		return false, err
	}
	app := d.App
	if changed = !now.written.Equal(d.written); changed {
		if app, err = now.withEdit(d.written, d.App, prefer); err != nil {
			return false, err
		}
	}
	*d = *now
	d.App = app
	return changed, nil
}

// Saved is the settings that the file had when it was last read or written.
func (d *Document) Saved() App { return d.written.Clone() }

// withEdit returns d's settings with the edit from was to edited made on them.
func (d *Document) withEdit(was, edited App, prefer Preference) (App, error) {
	if edited.Equal(was) {
		return d.App, nil
	}
	j := joiner{prefer: prefer}
	tree := j.join("", rootOf(was), rootOf(edited), rootOf(d.App))
	joined, err := Parse("", []byte(strings.Join(encode(tree), "\n")))
	switch {
	case prefer == PreferNeither && j.conflicts != nil:
		return App{}, &Conflict{d.Path, j.conflicts}
	case err == nil:
		return joined.App, nil
	// Each edit is valid alone, but they do not go together.
	case prefer == PreferDocument:
		return edited, nil
	case prefer == PreferFile:
		return d.App, nil
	}
	return App{}, &Conflict{d.Path, []string{"settings that depend on each other"}}
}

// collections are the lists whose items stand each for itself, so that two people can add to one.
var collections = []string{"onlytest", "exclude", "include", "hide", "ignore-paths"}

// joiner joins two edits of one tree. A nil node is a key that is left out.
type joiner struct {
	prefer    Preference
	conflicts []string
}

func (j *joiner) join(key string, base, ours, theirs *yaml.Node) *yaml.Node {
	all := func(kind yaml.Kind) bool {
		return !slices.ContainsFunc([]*yaml.Node{base, ours, theirs}, func(n *yaml.Node) bool { return n != nil && n.Kind != kind })
	}
	switch {
	case sameValue(base, ours) || sameValue(ours, theirs):
		return theirs
	case sameValue(base, theirs):
		return ours
	case all(yaml.MappingNode) && ours != nil && theirs != nil:
		return j.joinKeys(key, base, ours, theirs)
	case all(yaml.SequenceNode) && slices.Contains(collections, strings.TrimPrefix(key, "app.")):
		return j.joinItems(key, itemsOf(base), itemsOf(ours), itemsOf(theirs))
	}
	if j.conflict(key); j.prefer == PreferDocument {
		return ours
	}
	return theirs
}

func (j *joiner) conflict(key string) {
	j.conflicts = append(j.conflicts, strings.TrimPrefix(key, "app."))
}

func (j *joiner) joinKeys(key string, base, ours, theirs *yaml.Node) *yaml.Node {
	out, seen := mapping(block), map[string]bool{}
	for _, side := range []*yaml.Node{theirs, ours} {
		for name := range entries(side) {
			if seen[name.Value] {
				continue
			}
			seen[name.Value] = true
			below := strings.TrimPrefix(key+"."+name.Value, ".")
			if value := j.join(below, lookup(base, name.Value), lookup(ours, name.Value), lookup(theirs, name.Value)); value != nil {
				out.Content = append(out.Content, name, value)
			}
		}
	}
	return out
}

// joinItems takes an edited item for one that went and one that came. So if both
// sides let an item go and one of them brought another, they may disagree about it.
func (j *joiner) joinItems(key string, base, ours, theirs []*yaml.Node) *yaml.Node {
	weDropped, theyDropped := without(base, ours), without(base, theirs)
	weAdded, theyAdded := without(without(ours, base), theirs), without(without(theirs, base), ours)
	if bothDropped := len(without(weDropped, theyDropped)) < len(weDropped); bothDropped && len(weAdded)+len(theyAdded) > 0 {
		if j.conflict(key); j.prefer == PreferDocument {
			return sequence(block, ours...)
		}
		return sequence(block, theirs...)
	}
	return sequence(block, append(without(theirs, weDropped), weAdded...)...)
}

func itemsOf(node *yaml.Node) []*yaml.Node {
	if node == nil {
		return nil
	}
	return node.Content
}

func without(items, others []*yaml.Node) []*yaml.Node {
	return slices.DeleteFunc(slices.Clone(items), func(item *yaml.Node) bool {
		return slices.ContainsFunc(others, func(other *yaml.Node) bool { return sameValue(item, other) })
	})
}

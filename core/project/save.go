package project

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"pagepair/core/atomicfile"
	"pagepair/core/filelock"
)

// Save writes d.App to path atomically, changing only the lines whose settings
// changed. If the folder is another than before, relative paths in d.App are
// adjusted to name the same files. Settings with a mistake are not saved: the
// error is then Problems. What others wrote to the file meanwhile is kept, as by
// Reload, or else nothing is written.
func (d *Document) Save(path string) error {
	lock, err := filelock.File(path)
	if err != nil {
		return err
	}
	defer lock.Release()
	current := *d
	if atomicfile.Same(path, d.Path) {
		if _, err := current.Reload(PreferNeither); errors.As(err, new(Problems)) {
			return fmt.Errorf("%s was edited meanwhile and does not load now, so it is left as it is; mend it and try again\n%w", path, err)
		} else if err != nil {
			return err
		}
	}
	if err := current.write(path); err != nil {
		return err
	}
	*d = current
	return nil
}

func (d *Document) write(path string) error {
	app := d.App
	from, err := filepath.Abs(d.Dir())
	if err != nil {
		return err
	}
	to, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return err
	}
	if from != to || d.Path == "" {
		app = app.rebased(from, to)
	}
	data, saved, err := d.render(app, path)
	if err != nil {
		return err
	}
	if err := atomicfile.Write(path, data); err != nil {
		return err
	}
	*d = *saved
	d.stored = true
	return nil
}

// Bytes is the text that Save would write in place.
func (d *Document) Bytes() ([]byte, error) {
	data, _, err := d.render(d.App, d.Path)
	return data, err
}

// render returns the new text and what it loads as. The edit of the old text is
// taken only if it loads as the settings would from a new file; where it does
// not, as when an anchor was on a changed line, the whole tree is written out.
func (d *Document) render(app App, path string) ([]byte, *Document, error) {
	now := rootOf(app)
	fresh, err := Parse("", []byte(strings.Join(encode(now), "\n")))
	if err != nil {
		problems := app.checkValues()
		if len(problems) == 0 {
			return nil, nil, fmt.Errorf("cannot save the project: %w", err)
		}
		return nil, nil, Problems(problems)
	}
	tree := merge(d.root, rootOf(d.written), now)
	newline := "\n"
	if d.crlf {
		newline = "\r\n"
	}
	for _, lines := range [][]string{splice(d.lines, d.root, tree), encode(tree), encode(now)} {
		data := []byte(strings.Join(lines, newline) + newline)
		if saved, err := Parse(path, data); lines != nil && err == nil && saved.App.Equal(fresh.App) {
			return data, saved, nil
		}
	}
	return nil, nil, fmt.Errorf("cannot save %s: the settings would not load as they are", path)
}

func rootOf(app App) *yaml.Node {
	node := appCodec.write(app)
	if node == nil {
		node = mapping(block)
	}
	return mapping(block, textNode("app"), node)
}

func encode(node *yaml.Node) []string {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if encoder.Encode(node) != nil || encoder.Close() != nil {
		return nil
	}
	return strings.Split(strings.TrimRight(out.String(), "\n"), "\n")
}

// rewriteTag marks a node that no longer stands in the text as it does in the tree.
const rewriteTag = "!rewrite"

func needsRewrite(node *yaml.Node) bool {
	return node.Tag == rewriteTag || slices.ContainsFunc(node.Content, needsRewrite)
}

// merge carries the edit from was to now over to old, which is the user's own way
// of writing was; was is nil if that is not known. It returns old itself where
// nothing changed, and a copy with old's position where something in it did.
func merge(old, was, now *yaml.Node) *yaml.Node {
	if !needsRewrite(old) && (sameValue(was, now) || was == nil && sameValue(old, now)) {
		return old
	}
	out := *old
	switch {
	case old.Kind != now.Kind || len(old.Content) == 0 && old.Kind != yaml.ScalarNode || isNested(old) != isNested(now):
		out = *now
		out.Line, out.Column = old.Line, old.Column
		out.HeadComment, out.FootComment = old.HeadComment, old.FootComment
		if now.Kind == yaml.ScalarNode || now.Style == flow {
			out.LineComment = old.LineComment
		} else if old.LineComment != "" {
			out.HeadComment = old.LineComment
		}
	case old.Kind == yaml.MappingNode:
		out.Content = mergeKeys(old, was, now)
	case old.Kind == yaml.SequenceNode:
		out.Content = mergeItems(old, was, now)
	default:
		out.Value, out.Tag = now.Value, now.Tag
		if old.Style == 0 || now.Tag == "" {
			out.Style = now.Style
		}
	}
	if out.Tag == rewriteTag {
		out.Tag, out.Line = "", 0
	}
	return &out
}

// isNested tells a list of viewports from the two numbers of one.
func isNested(node *yaml.Node) bool {
	return node.Kind == yaml.SequenceNode && len(node.Content) > 0 && node.Content[0].Kind == yaml.SequenceNode
}

func mergeKeys(old, was, now *yaml.Node) []*yaml.Node {
	var content []*yaml.Node
	kept := map[*yaml.Node]bool{}
	for key, value := range entries(old) {
		before, after := lookup(was, key.Value), lookup(now, key.Value)
		switch {
		case after != nil:
			kept[after] = true
			content = append(content, key, merge(value, before, after))
		case before == nil && was != nil && was.Kind == yaml.MappingNode:
			// An empty key, a default written out, or a key that is not ours to write.
			content = append(content, key, value)
		}
	}
	for key, value := range entries(now) {
		if !kept[value] {
			content = append(content, key, value)
		}
	}
	return content
}

// mergeItems keeps the items that did not change, wherever they now stand, and
// takes each remaining item for an edit of the one that stood in its place.
func mergeItems(old, was, now *yaml.Node) []*yaml.Node {
	before := make([]*yaml.Node, len(old.Content))
	if was != nil && was.Kind == yaml.SequenceNode && len(was.Content) == len(before) {
		copy(before, was.Content)
	}
	content, origin := slices.Clone(now.Content), make([]int, len(now.Content))
	used := make([]bool, len(before))
	next := 0
	for i, item := range now.Content {
		origin[i] = -1
		for n := range before {
			j := (next + n) % len(before)
			if !used[j] && (sameValue(before[j], item) || sameValue(old.Content[j], item)) {
				content[i], origin[i], used[j], next = old.Content[j], j, true, j+1
				break
			}
		}
	}
	next = 0
	for i, item := range now.Content {
		switch {
		case origin[i] >= 0:
			next = origin[i] + 1
		case next < len(before) && !used[next]:
			content[i], used[next] = merge(old.Content[next], before[next], item), true
			next++
		}
	}
	return content
}

// takeComments removes and returns all comments in and on a node.
func takeComments(node *yaml.Node) []string {
	comments := []string{node.HeadComment, node.LineComment}
	for _, child := range node.Content {
		comments = append(comments, takeComments(child)...)
	}
	comments = append(comments, node.FootComment)
	node.HeadComment, node.LineComment, node.FootComment = "", "", ""
	return slices.DeleteFunc(comments, func(c string) bool { return c == "" })
}

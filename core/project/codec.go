package project

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"pagepair/core/lazy"
)

// A codec reads one kind of value from the YAML tree and writes it back. The
// file's shape is declared once, in schema.go, by combining codecs.
type codec[T any] struct {
	// read reports mistakes to the place and goes on. It never sees a null.
	read func(p place) T
	// write returns nil for a value that is left out of the file.
	write func(T) *yaml.Node
}

// A reader collects what is wrong with one file, and where each setting stands.
type reader struct {
	lines              []string
	problems, warnings Problems
	nodes              map[string]*yaml.Node // by Problem.Key
	// failed holds keys that have a problem already, and need no second one.
	failed map[string]bool
}

// A place is a node being read and its key path.
type place struct {
	*reader
	node *yaml.Node
	key  string
}

func (p place) child(name string, node *yaml.Node) place {
	key := strings.TrimPrefix(p.key+"."+name, ".")
	if key == "app" {
		key = ""
	}
	p.nodes[key] = node
	return place{p.reader, node, key}
}

func (p place) at(node *yaml.Node) place { return place{p.reader, node, p.key} }

func (p place) problem(format string, args ...any) Problem {
	return Problem{Line: p.node.Line, Column: p.node.Column, Key: p.key, Message: fmt.Sprintf(format, args...)}
}

func (p place) fail(format string, args ...any) {
	p.failed[p.key] = true
	p.problems = append(p.problems, p.problem(format, args...))
}

func (p place) warn(format string, args ...any) {
	p.warnings = append(p.warnings, p.problem(format, args...))
}

// name is what a message calls the place: its last key that is not a list index.
func (p place) name() string {
	for _, part := range slices.Backward(strings.Split(p.key, ".")) {
		if _, err := strconv.Atoi(part); err != nil && part != "" {
			return part
		}
	}
	return "app"
}

var (
	unquotedID   = lazy.Compile(`^[^#]*[:-]\s+(#[A-Za-z_][^\s,}\]]*)`)
	takeSelector = []string{"selector", "hide", "submit", "expect", "steps", "exclude", "include"}
)

// empty reports whether the value was left blank, which counts as leaving it
// out. It catches the selector that YAML took for a comment.
func (p place) empty() bool {
	if p.node.Kind != yaml.ScalarNode || p.node.ShortTag() != "!!null" {
		return false
	}
	if p.node.Value == "" && p.node.Line > 0 && p.node.Line <= len(p.lines) && slices.Contains(takeSelector, p.name()) {
		if m := unquotedID.FindStringSubmatch(p.lines[p.node.Line-1]); m != nil {
			p.fail("# starts a comment in YAML; put the selector in quotes: %q", m[1])
		}
	}
	return true
}

// scalar returns the value as typed, or reports what was wanted in its place.
func (p place) scalar(want string) (string, bool) {
	if p.node.Kind == yaml.ScalarNode {
		return p.node.Value, true
	}
	hint := ""
	if p.node.Style&yaml.FlowStyle != 0 {
		hint = "; text that starts with [ or { needs quotes"
	}
	p.fail("%s takes %s%s", p.name(), want, hint)
	return "", false
}

// parsed is a codec for a value written as one word or line. parse returns a
// message for text that it refuses.
func parsed[T comparable](want string, parse func(string) (T, string), write func(T) *yaml.Node) codec[T] {
	var zero T
	return codec[T]{
		read: func(p place) T {
			text, ok := p.scalar(want)
			if !ok {
				return zero
			}
			value, message := parse(strings.TrimSpace(text))
			switch message {
			case "":
				return value
			case wrongKind:
				p.fail("%s takes %s, not %.40q", p.name(), want, text)
			default:
				p.fail("%s", message)
			}
			return zero
		},
		write: func(value T) *yaml.Node {
			if value == zero {
				return nil
			}
			return write(value)
		},
	}
}

// wrongKind is the message of a parse function that has nothing particular to say.
const wrongKind = "?"

func unless(ok bool) string {
	if ok {
		return ""
	}
	return wrongKind
}

// list also takes a single item without brackets.
func list[T any](style yaml.Style, item codec[T]) codec[[]T] {
	return codec[[]T]{
		read: func(p place) []T {
			nodes := p.node.Content
			if p.node.Kind != yaml.SequenceNode {
				nodes = []*yaml.Node{p.node}
			}
			var items []T
			for _, node := range nodes {
				if !p.at(node).empty() {
					items = append(items, item.read(p.child(strconv.Itoa(len(items)), node)))
				}
			}
			return items
		},
		write: func(items []T) *yaml.Node {
			if len(items) == 0 {
				return nil
			}
			out := sequence(style)
			for _, value := range items {
				node := item.write(value)
				if node == nil {
					node = plain("null")
				}
				out.Content = append(out.Content, node)
			}
			return out
		},
	}
}

// A field is one key of a mapping that is read into a T.
type field[T any] struct {
	name  string
	read  func(p place, into *T)
	write func(from *T) *yaml.Node
}

func key[T, V any](name string, c codec[V], in func(*T) *V) field[T] {
	return field[T]{name,
		func(p place, into *T) { *in(into) = c.read(p) },
		func(from *T) *yaml.Node { return c.write(*in(from)) },
	}
}

func object[T any](style yaml.Style, fields ...field[T]) codec[T] {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.name
	}
	return codec[T]{
		read: func(p place) (value T) {
			if p.node.Kind != yaml.MappingNode {
				p.fail("%s takes keys with values, such as %s", p.name(), strings.Join(names[:min(len(names), 4)], ", "))
				return value
			}
			seen := map[string]*yaml.Node{}
			for name, node := range entries(p.node) {
				i := slices.IndexFunc(names, func(known string) bool { return fold(known) == fold(name.Value) })
				if i < 0 {
					p.unknownKey(name, names)
					continue
				}
				at := p.child(names[i], node)
				if first := seen[names[i]]; first != nil {
					at.at(name).fail("%s is already set on line %d; keep one of the two", names[i], first.Line)
				} else if seen[names[i]] = name; !at.empty() {
					fields[i].read(at, &value)
				}
			}
			return value
		},
		write: func(value T) *yaml.Node {
			out := mapping(style)
			for _, f := range fields {
				if node := f.write(&value); node != nil {
					out.Content = append(out.Content, textNode(f.name), node)
				}
			}
			if len(out.Content) == 0 {
				return nil
			}
			return out
		},
	}
}

// otherNames are words that people reach for in place of our keys.
var otherNames = map[string]string{
	"production": "url", "produrl": "url", "staging": "stgurl", "stagingurl": "stgurl", "pages": "onlytest", "paths": "onlytest",
	"viewport": "resize", "viewports": "resize", "output": "output_path", "ignore": "ignore-paths", "threshold": "tolerance",
	"username": "user", "url": "path", "title": "name",
}

func (p place) unknownKey(name *yaml.Node, names []string) {
	meant := otherNames[fold(name.Value)]
	if !slices.Contains(names, meant) {
		meant = nearest(name.Value, names)
	}
	message := Unknown("key", name.Value, names)
	if before, _, typo := strings.Cut(name.Value, ":"); typo {
		// The rest may be a password.
		message = fmt.Sprintf("put a space after the colon of %q", before+":")
	} else if meant != "" {
		message = fmt.Sprintf("unknown key %q; did you mean %q?", name.Value, meant)
		p.failed[strings.TrimPrefix(p.key+"."+meant, ".")] = true
	}
	p.problems = append(p.problems, p.at(name).problem("%s", message))
}

// shorthand lets a mapping that has only its main key be written as that value alone.
func shorthand[T any](main string, c codec[T]) codec[T] {
	return codec[T]{
		read: func(p place) T {
			if p.node.Kind == yaml.ScalarNode {
				long := mapping(0, textNode(main), p.node)
				long.Line, long.Column = p.node.Line, p.node.Column
				p = p.at(long)
			}
			return c.read(p)
		},
		write: func(value T) *yaml.Node {
			node := c.write(value)
			if node != nil && len(node.Content) == 2 && node.Content[0].Value == main {
				return node.Content[1]
			}
			return node
		},
	}
}

func optional[T any](c codec[T]) codec[*T] {
	return codec[*T]{
		read: func(p place) *T { return new(c.read(p)) },
		write: func(value *T) *yaml.Node {
			if value == nil {
				return nil
			}
			return c.write(*value)
		},
	}
}

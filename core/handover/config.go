package handover

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"gopkg.in/yaml.v3"

	"pagepair/core/project"
)

// readConfig also lists the keys that are given more than once, such as "paths.home".
func readConfig(path string) (config settings, repeated []string, err error) {
	if ext := strings.ToLower(filepath.Ext(path)); ext == ".js" || ext == ".cjs" || ext == ".mjs" {
		return nil, nil, errors.New(`pagepair never runs scripts; if you trust this one, make JSON of it with: node -p "JSON.stringify(require('./FILE'))" > backstop.json`)
	}
	data, err := project.ReadText(path)
	if err != nil {
		return nil, nil, err
	}
	root := &yaml.Node{}
	// JSON is YAML, but for tabs, \/ and surrogate pairs.
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		if err := json.Unmarshal(data, new(any)); err != nil {
			line := 1
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				line += bytes.Count(data[:syntax.Offset], []byte("\n"))
			}
			return nil, nil, fmt.Errorf("line %d is not valid JSON (%w); correct it and import again", line, err)
		}
		root, err = nextNode(json.NewDecoder(bytes.NewReader(data)))
	} else {
		err = yaml.Unmarshal(data, root)
	}
	if err == nil {
		repeated = keepLast(root, "")
		err = root.Decode(&config)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("it is not a JSON or YAML config (%s); correct it and import again", strings.Join(strings.Fields(err.Error()), " "))
	}
	return config, repeated, nil
}

// nextNode reads a JSON value with its keys in their order, which counts for Wraith's domains.
func nextNode(from *json.Decoder) (*yaml.Node, error) {
	token, err := from.Token()
	if err != nil {
		return nil, err
	}
	node := &yaml.Node{}
	switch token {
	case json.Delim('{'):
		node.Kind = yaml.MappingNode
	case json.Delim('['):
		node.Kind = yaml.SequenceNode
	default:
		return node, node.Encode(token)
	}
	for from.More() {
		inner, err := nextNode(from)
		if err != nil {
			return nil, err
		}
		node.Content = append(node.Content, inner)
	}
	_, err = from.Token()
	return node, err
}

// keepLast leaves each key of each mapping once: in its first place and with its
// last value, as Ruby and JavaScript do. It lists the keys that lost a value.
func keepLast(node *yaml.Node, prefix string) (repeated []string) {
	if node.Kind != yaml.MappingNode {
		for _, item := range node.Content {
			repeated = append(repeated, keepLast(item, prefix)...)
		}
		return repeated
	}
	var kept []*yaml.Node
	valueAt := map[string]int{}
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		repeated = append(repeated, keepLast(value, prefix+key.Value+".")...)
		switch at, known := valueAt[key.Value]; {
		case !known:
			valueAt[key.Value], kept = len(kept)+1, append(kept, key, value)
		case key.Tag == "!!merge": // each adds its keys, and in a list the first wins
			kept[at] = &yaml.Node{Kind: yaml.SequenceNode, Content: append(merged(value), merged(kept[at])...)}
		default:
			kept[at], repeated = value, append(repeated, prefix+key.Value)
		}
	}
	node.Content = kept
	return repeated
}

// merged lists the mappings that the value of a "<<" names.
func merged(value *yaml.Node) []*yaml.Node {
	if value.Kind == yaml.SequenceNode {
		return value.Content
	}
	return []*yaml.Node{value}
}

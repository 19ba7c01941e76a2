package project

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"
)

const schemaFile = "../../docs/project.schema.json"

// shape is as much of a JSON Schema as says which keys and words a place takes.
type shape struct {
	Ref         string `json:"$ref"`
	AnyOf       []shape
	Items       *shape
	Enum        []string
	Properties  map[string]shape
	Definitions map[string]shape
}

// The loader lists what a place takes when it meets something that resembles none of it.
func takenAt(around, nonsense string) []string {
	_, err := Parse("", fmt.Appendf(nil, around, nonsense))
	_, list, _ := strings.Cut(fmt.Sprint(err), `z"; use one of: `)
	list, _, _ = strings.Cut(list, "\n")
	return slices.Sorted(strings.SplitSeq(list, ", "))
}

func TestTheSchemaAndTheReferenceHaveTheLoadersKeys(t *testing.T) {
	var root shape
	data, err := os.ReadFile(schemaFile)
	if err == nil {
		err = json.Unmarshal(data, &root)
	}
	reference, unread := os.ReadFile("../../docs/project-file.md")
	if err != nil || unread != nil {
		t.Fatal(err, unread)
	}
	nonsense, places := strings.Repeat("z", 30), 0
	var walk func(s shape, around string)
	walk = func(s shape, around string) {
		if s.Ref != "" {
			s = root.Definitions[strings.TrimPrefix(s.Ref, "#/definitions/")]
		}
		for _, choice := range s.AnyOf {
			walk(choice, around)
		}
		if s.Items != nil {
			walk(*s.Items, fmt.Sprintf(around, "[%s]"))
		}
		words, probe := slices.Sorted(maps.Keys(s.Properties)), "{"+nonsense+": 1}"
		if len(s.Enum) > 1 {
			words, probe = slices.Sorted(slices.Values(s.Enum)), nonsense
		}
		if len(words) == 0 {
			return
		}
		if places++; !slices.Equal(takenAt(around, probe), words) {
			t.Errorf("at %s the loader takes %q, and %s has %q", around, takenAt(around, probe), schemaFile, words)
		}
		for _, word := range words {
			if !strings.Contains(string(reference), "`"+word+"`") {
				t.Errorf("docs/project-file.md lacks `%s`", word)
			}
			walk(s.Properties[word], fmt.Sprintf(around, "{"+word+": %s}"))
		}
	}
	if walk(root, "%s"); places < 20 {
		t.Errorf("only %d places were compared", places)
	}
}

func TestTheSchemaTakesWhatIsSavedAndRefusesMistakes(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text string) error {
		var value any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(value)
	}
	fresh := New()
	fresh.App = mustLoad(t, everyKey(t)).App
	saved, err := fresh.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{everyKey(t), string(saved), "app: {files: {production: a, staging: b, pairs: [{production: c, staging: d}]}, resize: [800, 600]}"} {
		if err := validate(text); err != nil {
			t.Errorf("%v in:\n%s", err, text)
		}
	}
	for _, text := range []string{"app: {ulr: a}", "app: {tolerance: loose}", "app: {resize: [1]}", "app: {timeout: 30}", "app: {exclude: [{lt: [1, 1]}]}", "version: 2\napp: {}"} {
		if _, refused := Parse("", []byte(text)); refused == nil || validate(text) == nil {
			t.Errorf("%s: the loader says %v, and the schema %v", text, refused, validate(text))
		}
	}
}

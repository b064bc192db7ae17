package plans

import (
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/lazy"
)

var (
	jsonText    = lazy.Regexp(`"(?:[^"\\]|\\.)*"|null`)
	indentation = lazy.Regexp(`(?m)^[ \t]*(?:-\t+)?`)
)

// tree parses a text as YAML, of which JSON is nearly a part. It leaves aliases as they are. It is nil for no content.
func tree(text string) (*yaml.Node, error) {
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return nil, fault.New(fault.InvalidArgument, "the plan is not UTF-8 text").WithHint("Save the file as UTF-8.")
	}
	if strings.HasPrefix(strings.TrimSpace(text), "```") {
		return nil, fault.New(fault.InvalidArgument, "the plan is in a Markdown fence").WithHint("Take out the lines of backticks.")
	}
	if json.Valid([]byte(text)) { // YAML lacks some of its escapes, and its tabs
		text = strings.ReplaceAll(jsonText().ReplaceAllStringFunc(text, requote), "\t", " ")
	}
	root, err := oneDocument(text)
	if err != nil && strings.Contains(text, "\t") { // editors indent with them, and YAML does not
		root, err = oneDocument(indentation().ReplaceAllStringFunc(text, strings.NewReplacer("-\t", "- ", "\t", "  ").Replace))
	}
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, "the plan is neither YAML nor JSON: %s", strings.TrimPrefix(err.Error(), "yaml: ")).
			WithHint("Line the keys of a step up under each other, and put quotes round a text that has a colon or starts with a sign.")
	}
	return root, nil
}

// requote spells a string of JSON for YAML. A program's null is no value, and must not be typed as that word.
func requote(literal string) string {
	if literal == "null" {
		return ""
	}
	var text string
	_ = json.Unmarshal([]byte(literal), &text) // it is a part of valid JSON
	return strconv.Quote(text)
}

func oneDocument(text string) (root *yaml.Node, err error) {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, err
		case len(document.Content) == 0 || absent(document.Content[0]):
		case root != nil:
			return nil, errors.New("line " + strconv.Itoa(document.Line) + ": a second document starts here")
		default:
			root = document.Content[0]
		}
	}
}

// absent reports whether nothing was written where a value belongs.
func absent(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Tag == "!!null" && node.Value == ""
}

// resolved follows an alias. A plan is only so deep, so aliases cannot multiply it beyond its limits.
func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

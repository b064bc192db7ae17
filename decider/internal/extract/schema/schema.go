// Package schema reads the shape that extracted data is to have, from a JSON Schema or from an example,
// and validates data against it.
package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/saccade-run/saccade/services/fault"
)

// node is a JSON object.
type node = map[string]any

// Schema is a shape. A nil one admits any data.
type Schema struct {
	// root refers only to defs, as "#/$defs/NAME", so that it means the same inside another schema.
	root, defs node
	dialect    string
	resolved   *jsonschema.Resolved
}

// Parse reads a schema, or returns nil for no text. It never reads a file or the network.
func Parse(text string) (*Schema, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	s, err := parse(text)
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, "the schema cannot be used: %w", err).WithHint(
			`Give a JSON Schema, or an example such as [{"title": "string", "price": "number?"}] with the types string, number, integer and boolean.`)
	}
	return s, nil
}

func parse(text string) (*Schema, error) {
	if len(text) > maxBytes {
		return nil, fmt.Errorf("it has %d bytes, and the limit is %d", len(text), maxBytes)
	}
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d is not JSON: %w", 1+strings.Count(text[:max(syntax.Offset-1, 0)], "\n"), err)
		}
		return nil, err
	}
	if depthOf(value) > maxDepth {
		return nil, errTooDeep
	}
	root, err := expand(value, "")
	if document, ok := value.(node); ok && isJSONSchema(document, err == nil) {
		return fromDocument(document)
	}
	if err != nil {
		return nil, err
	}
	return (&Schema{}).with(root)
}

// with returns the schema with another root.
func (s *Schema) with(root node) (*Schema, error) {
	made := &Schema{root: root, defs: s.defs, dialect: s.dialect}
	var compiled jsonschema.Schema
	err := json.Unmarshal(made.JSON(), &compiled)
	if err == nil {
		compiled.Schema = s.dialect
		made.resolved, err = compiled.Resolve(nil)
	}
	return made, err
}

// Validate says why data, as encoding/json decodes it, does not fit.
func (s *Schema) Validate(data any) error {
	if s == nil {
		return nil
	}
	return s.resolved.Validate(data)
}

// JSON returns the schema as a JSON Schema.
func (s *Schema) JSON() json.RawMessage { return s.document(s.root) }

// IsObject reports whether the data can only be an object.
func (s *Schema) IsObject() bool { return s != nil && s.root["type"] == "object" }

// Under returns the JSON Schema of an object that has the data under one key.
func (s *Schema) Under(key string) json.RawMessage {
	return s.document(node{"type": "object", "properties": node{key: s.root}, "required": []string{key}, "additionalProperties": false})
}

func (s *Schema) document(root node) json.RawMessage {
	if len(s.defs) > 0 {
		root = maps.Clone(root)
		root["$defs"] = s.defs
	}
	encoded, _ := json.Marshal(root) // all of it was decoded from JSON
	return encoded
}

// Partial returns the shape of what one part of a page holds: any field may be missing or null, and any
// list short. The items of lists stay whole.
func (s *Schema) Partial() (*Schema, error) {
	if s == nil {
		return nil, nil
	}
	return s.with(s.relax(s.root, map[string]bool{}))
}

// relax follows each reference once on its way down, since a definition may refer to itself.
func (s *Schema) relax(strict node, following map[string]bool) node {
	loose := maps.Clone(strict)
	if ref, ok := strict["$ref"].(string); ok && !following[ref] {
		following[ref] = true
		defer delete(following, ref)
		delete(loose, "$ref")
		if target, ok := s.defs[strings.TrimPrefix(ref, defsPrefix)].(node); ok {
			maps.Copy(loose, target)
		}
		return s.relax(loose, following)
	}
	if choices, ok := loose["oneOf"]; ok {
		loose["anyOf"] = choices
	}
	for _, keyword := range strings.Fields("required minItems minProperties contains minContains dependentRequired dependencies if then else oneOf") {
		delete(loose, keyword)
	}
	for _, keyword := range []string{"allOf", "anyOf"} {
		if branches, ok := loose[keyword]; ok {
			loose[keyword] = mapSchemas(branches, func(branch node) node { return s.relax(branch, following) })
		}
	}
	if properties, ok := loose["properties"].(node); ok {
		loose["properties"] = mapValues(properties, func(field node) node { return nullable(s.relax(field, following)) })
	}
	if loose["type"] != "object" && loose["type"] != "array" {
		return nullable(loose)
	}
	return loose
}

func nullable(schema node) node {
	if branches, ok := schema["anyOf"].([]any); ok && len(schema) == 1 && len(branches) == 2 {
		if last, _ := branches[1].(node); last["type"] == "null" {
			return schema
		}
	}
	return node{"anyOf": []any{schema, node{"type": "null"}}}
}

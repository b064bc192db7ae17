package decidertest

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// checkStrict applies the rule of strict schemas: each object requires all its properties, and allows no others.
func checkStrict(schema json.RawMessage) error {
	var node struct {
		Properties           map[string]json.RawMessage
		Required             []string
		AdditionalProperties *bool
		Items                json.RawMessage
		AnyOf                []json.RawMessage
	}
	if err := json.Unmarshal(schema, &node); err != nil {
		return err
	}
	inner := node.AnyOf
	if node.Items != nil {
		inner = append(inner, node.Items)
	}
	for name, property := range node.Properties {
		if !slices.Contains(node.Required, name) || node.AdditionalProperties == nil || *node.AdditionalProperties {
			return fmt.Errorf("a strict schema must require %s and forbid other properties", name)
		}
		inner = append(inner, property)
	}
	for _, child := range inner {
		if err := checkStrict(child); err != nil {
			return err
		}
	}
	return nil
}

// walkSchema visits a schema and each one inside it.
func walkSchema(schema json.RawMessage, visit func(node map[string]json.RawMessage) error) error {
	var node map[string]json.RawMessage
	var inner struct {
		Properties map[string]json.RawMessage
		Defs       map[string]json.RawMessage `json:"$defs"`
		Items      json.RawMessage
		AnyOf      []json.RawMessage
	}
	if err := errors.Join(json.Unmarshal(schema, &node), json.Unmarshal(schema, &inner)); err != nil {
		return err
	}
	children := slices.Concat(inner.AnyOf, slices.Collect(maps.Values(inner.Properties)), slices.Collect(maps.Values(inner.Defs)))
	if inner.Items != nil {
		children = append(children, inner.Items)
	}
	err := visit(node)
	for _, child := range children {
		err = errors.Join(err, walkSchema(child, visit))
	}
	return err
}

func onlyKeywords(node map[string]json.RawMessage, allowed string) error {
	for keyword := range node {
		if !slices.Contains(strings.Fields(allowed), keyword) {
			return fmt.Errorf("the schema keyword %s is not supported", keyword)
		}
	}
	return nil
}

func isUnion(node map[string]json.RawMessage) bool {
	return node["anyOf"] != nil || strings.HasPrefix(string(node["type"]), "[")
}

// checkClaudeSchema applies the rules of Claude's structured outputs. It also refuses the few keywords
// that Claude takes only in some forms.
func checkClaudeSchema(schema json.RawMessage) error {
	optional, unions := 0, 0
	err := walkSchema(schema, func(node map[string]json.RawMessage) error {
		var properties map[string]any
		var required []string
		_, _ = json.Unmarshal(node["properties"], &properties), json.Unmarshal(node["required"], &required) // either may be absent
		optional += len(properties) - len(required)
		if isUnion(node) {
			unions++
		}
		switch {
		case strings.Contains(string(node["type"]), "object") && string(node["additionalProperties"]) != "false":
			return errors.New("an object must set additionalProperties to false")
		case (node["anyOf"] == nil) == (node["type"] == nil):
			return errors.New("a schema has either a type or anyOf")
		}
		return onlyKeywords(node, "type title description default enum const anyOf properties required additionalProperties items")
	})
	if optional > 24 || unions > 16 {
		return fmt.Errorf("the schema has %d optional properties and %d unions; the limits are 24 and 16", optional, unions)
	}
	return err
}

// checkGeminiSchema allows no more than the plain structure that Gemini shows for its OpenAI route.
func checkGeminiSchema(schema json.RawMessage) error {
	return walkSchema(schema, func(node map[string]json.RawMessage) error {
		if isUnion(node) || node["type"] == nil {
			return errors.New("a schema needs one type")
		}
		return onlyKeywords(node, "type title description enum properties required additionalProperties items")
	})
}

func checkOpenAISchema(schema json.RawMessage) error {
	var root struct{ Type any }
	if json.Unmarshal(schema, &root) != nil || root.Type != "object" {
		return errors.New("the schema must be of type object")
	}
	return nil
}

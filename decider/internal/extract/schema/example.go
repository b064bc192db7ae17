package schema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

var scalarTypes = map[string]string{
	"string": "string", "number": "number", "integer": "integer", "boolean": "boolean",
	"str": "string", "float": "number", "int": "integer", "bool": "boolean",
}

// expand turns an example, such as [{"title": "string"}], into the JSON Schema that it stands for.
func expand(example any, path string) (node, error) {
	where := cmp.Or(path, "the top")
	switch example := example.(type) {
	case string:
		if schema := expandType(example); schema != nil {
			return schema, nil
		}
	case []any:
		if len(example) != 1 {
			return nil, fmt.Errorf("the list at %s has %d items, and needs one that shows what all are like", where, len(example))
		}
		item, err := expand(example[0], path+"/0")
		return node{"type": "array", "items": item}, err
	case node:
		if len(example) == 0 {
			return nil, fmt.Errorf("the object at %s has no fields", where)
		}
		return expandObject(example, path)
	}
	shown, _ := json.Marshal(example) // it was decoded from JSON
	return nil, fmt.Errorf("%s at %s is not the name of a type", shown, where)
}

// expandType reads "string", "string?", "string|number|null" and "string[]". It returns nil for anything else.
func expandType(text string) node {
	text = strings.ToLower(strings.TrimSpace(text))
	if item, ok := strings.CutSuffix(text, "[]"); ok {
		if schema := expandType(item); schema != nil {
			return node{"type": "array", "items": schema}
		}
		return nil
	}
	if rest, ok := strings.CutSuffix(text, "?"); ok {
		text = rest + "|null"
	}
	var types []any
	for name := range strings.SplitSeq(text, "|") {
		name = strings.TrimSpace(name)
		if name != "null" {
			name = scalarTypes[name]
		}
		if name == "" {
			return nil
		}
		if !slices.Contains(types, any(name)) {
			types = append(types, name)
		}
	}
	if len(types) == 1 {
		return node{"type": types[0]}
	}
	return node{"type": types}
}

// expandObject requires each field, except one whose name ends in a question mark.
func expandObject(example node, path string) (node, error) {
	properties, required := node{}, []any{}
	for _, key := range slices.Sorted(maps.Keys(example)) {
		name, optional := strings.CutSuffix(key, "?")
		field, err := expand(example[key], path+"/"+name)
		switch {
		case err != nil:
			return nil, err
		case properties[name] != nil:
			return nil, fmt.Errorf("the field %s/%s is there twice", path, name)
		case optional:
			field = nullable(field) // models say null for what they leave out
		default:
			required = append(required, name)
		}
		properties[name] = field
	}
	return node{"type": "object", "properties": properties, "required": required, "additionalProperties": false}, nil
}

// isJSONSchema tells a JSON Schema from an example, whose fields may have the names of keywords.
// readsAsExample says that it is a sound example; few schemas are that too.
func isJSONSchema(document node, readsAsExample bool) bool {
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return document[key] != nil })
	}
	onlyKeywords := true
	for key := range document {
		onlyKeywords = onlyKeywords && slices.Contains(keywords, key)
	}
	if readsAsExample {
		name, _ := document["type"].(string)
		return len(document) == 1 && slices.Contains(jsonTypes, name) || onlyKeywords && !has("type") && allTyped(document["properties"])
	}
	return has("$schema", "$ref", "$defs") ||
		document["type"] == "object" && has("properties") || document["type"] == "array" && has("items") ||
		onlyKeywords && has("type", "properties", "items", "anyOf", "oneOf", "allOf", "enum", "const")
}

// allTyped reports whether a value is an object of objects that each state a type.
func allTyped(value any) bool {
	fields, ok := value.(node)
	for _, field := range fields {
		schema, _ := field.(node)
		ok = ok && schema["type"] != nil
	}
	return ok
}

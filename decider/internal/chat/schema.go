package chat

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// schemaLimits is how much choice a provider allows in a schema.
type schemaLimits struct{ unions, optional, optionalInLists int }

var (
	// Claude documents the first two. Far fewer optional properties in a list's items can outlast its compiler.
	claudeLimits = schemaLimits{unions: 16, optional: 24, optionalInLists: 6}
	// Gemini does not say which unions its OpenAI route takes.
	geminiLimits = schemaLimits{optional: 24, optionalInLists: 24}
)

// mostNodes bounds a schema with its references followed, and so ends one that refers to itself.
const mostNodes = 500

// reduce returns a schema's bare structure, in its own order: types, properties, items, unions and lists of
// words, with each object closed. It reports false for one that cannot be said so, or is over the limits.
func (l schemaLimits) reduce(schema json.RawMessage) (json.RawMessage, bool) {
	r := reducer{root: gjson.ParseBytes(schema), left: l}
	reduced := r.node(r.root, false)
	return json.RawMessage(reduced), !r.failed && min(r.left.unions, r.left.optional, r.left.optionalInLists) >= 0
}

type reducer struct {
	root   gjson.Result
	left   schemaLimits
	nodes  int
	failed bool
}

func (r *reducer) fail() string {
	r.failed = true
	return "{}"
}

func (r *reducer) node(schema gjson.Result, inList bool) string {
	keywords := schema.Map()
	has := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return keywords[name].Exists() })
	}
	variants := slices.Concat(keywords["anyOf"].Array(), keywords["oneOf"].Array())
	if r.nodes++; r.nodes > mostNodes || has("allOf", "prefixItems", "patternProperties", "if") || (has("$ref") || len(variants) > 0) && has("properties", "items") {
		return r.fail()
	}
	var members []string
	if description := keywords["description"]; description.Type == gjson.String {
		members = append(members, `"description":`+description.Raw)
	}
	switch {
	case has("$ref"):
		name, _ := strings.CutPrefix(keywords["$ref"].Str, "#/$defs/")
		return r.node(r.root.Map()["$defs"].Map()[name], inList)
	case len(variants) > 0:
		r.left.unions--
		var reduced []string
		for _, variant := range variants {
			reduced = append(reduced, r.node(variant, inList))
		}
		members = append(members, `"anyOf":[`+strings.Join(reduced, ",")+"]")
	default:
		members = append(members, r.typed(keywords, inList)...)
	}
	return "{" + strings.Join(members, ",") + "}"
}

// typed returns the members of a schema that is no union of others.
func (r *reducer) typed(keywords map[string]gjson.Result, inList bool) []string {
	words := slices.Concat(keywords["enum"].Array(), keywords["const"].Array())
	if len(words) > 0 && !slices.ContainsFunc(words, func(word gjson.Result) bool { return word.Type != gjson.String }) {
		var quoted []string
		for _, word := range words {
			quoted = append(quoted, word.Raw)
		}
		return []string{`"type":"string"`, `"enum":[` + strings.Join(quoted, ",") + "]"}
	}
	types := keywords["type"]
	if !types.Exists() {
		r.fail()
	}
	if types.IsArray() {
		r.left.unions--
	}
	members := []string{`"type":` + types.Raw}
	for _, kind := range types.Array() {
		switch kind.Str {
		case "array":
			members = append(members, `"items":`+r.node(keywords["items"], true))
		case "object":
			members = append(members, r.object(keywords, inList)...)
		}
	}
	return members
}

func (r *reducer) object(keywords map[string]gjson.Result, inList bool) []string {
	wanted := keywords["required"].Array()
	var properties, required []string
	keywords["properties"].ForEach(func(name, property gjson.Result) bool {
		properties = append(properties, name.Raw+":"+r.node(property, inList))
		switch {
		case slices.ContainsFunc(wanted, func(other gjson.Result) bool { return other.Str == name.Str }):
			required = append(required, name.Raw)
		case inList:
			r.left.optionalInLists--
			fallthrough
		default:
			r.left.optional--
		}
		return true
	})
	// To close an object whose names are not all listed would shut its data out.
	if others := keywords["additionalProperties"]; len(properties) == 0 || len(required) < len(wanted) || others.Exists() && others.Type != gjson.False {
		r.fail()
	}
	return []string{`"properties":{` + strings.Join(properties, ",") + "}", `"required":[` + strings.Join(required, ",") + "]", `"additionalProperties":false`}
}

// keywordsOf gives a schema as the map that the SDKs want. Below the top, its order is kept.
func keywordsOf(schema json.RawMessage) map[string]any {
	keywords := map[string]any{}
	for name, value := range gjson.ParseBytes(schema).Map() {
		keywords[name] = json.RawMessage(value.Raw)
	}
	return keywords
}

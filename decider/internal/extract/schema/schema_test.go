package schema_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/internal/extract/schema"
	"github.com/saccade-run/saccade/services/fault"
)

func parsed(t *testing.T, text string) *schema.Schema {
	t.Helper()
	s, err := schema.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return s
}

func check(t *testing.T, s *schema.Schema, fits, misfits string) {
	t.Helper()
	for text, want := range map[string]bool{fits: true, misfits: false} {
		var data any
		if err := json.Unmarshal([]byte(text), &data); err != nil {
			t.Fatal(err)
		}
		if err := s.Validate(data); (err == nil) != want {
			t.Errorf("%s against %s: %v", text, s.JSON(), err)
		}
	}
}

func TestExamplesAreToldFromSchemas(t *testing.T) {
	for _, c := range [][3]string{
		{`[{"title": "string"}]`, `[{"title": "a"}]`, `[{}]`},
		{`{"a": {"b": ["integer"]}, "c": "boolean"}`, `{"a": {"b": [1]}, "c": true}`, `{"a": {"b": [1.5]}, "c": true}`},
		{`{"a?": "number", "b": "string?"}`, `{"b": null}`, `{"a": 1}`},
		{`{"a": "String | null", "b": "number[]"}`, `{"a": null, "b": [1]}`, `{"a": "", "b": [], "c": 1}`},
		{`"number"`, `1`, `"1"`},
		{`{"type": "string", "title": "string"}`, `{"type": "a", "title": "b"}`, `"a"`},
		{`[{"type": "string"}]`, `[{"type": "a"}]`, `["a"]`},
		{`{"properties": [{"type": "string"}]}`, `{"properties": [{"type": "flat"}]}`, `{}`},
		{`{"type": "string", "properties": {"size": "number"}}`, `{"type": "a", "properties": {"size": 1}}`, `"a"`},
		{`{"items": ["string"], "required": "boolean"}`, `{"items": [], "required": true}`, `[]`},
		{`{"type": "string"}`, `"a"`, `{"type": "a"}`},
		{`{"type": "string", "description": "the name"}`, `"a"`, `1`},
		{`{"properties": {"a": {"type": "number"}}}`, `{"a": 1}`, `{"a": "1"}`},
		{`{"type": "object", "properties": {"type": {"enum": ["x"]}, "$ref": {"type": "string"}}}`, `{"type": "x"}`, `{"type": "y"}`},
		{`{"$ref": "#/definitions/n", "definitions": {"n": {"type": "array", "items": {"$ref": "#"}}}}`, `[[], [[]]]`, `[[1]]`},
		{`{"$schema": "http://json-schema.org/draft-04/schema#", "type": "array", "items": [{"type": "string"}]}`, `["a", 1]`, `[1]`},
	} {
		check(t, parsed(t, c[0]), c[1], c[2])
	}
}

func TestABadSchemaNamesItsFault(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": \"string\",\n}":             "line 3",
		`[{"price": "numbr"}]`:                 `"numbr" at /0/price`,
		`{"type": "string", "price": "numbr"}`: `"numbr" at /price`,
		`[]`:                                   "0 items",
		`{}`:                                   "no fields",
		`true`:                                 "not the name of a type",
		`{"type": "array", "items": {"type": "text"}}`:            `"text" is not a type`,
		`{"type": "object", "properties": {"a": "string"}}`:       "needs a schema",
		`{"type": "string", "pattern": "("}`:                      "pattern",
		`{"$ref": "#"}`:                                           "circle",
		`{"$ref": "#/$defs/gone"}`:                                "not a place",
		`{"type": "array", "items": {"$ref": "other.json#/top"}}`: "no other file or address is read",
	} {
		if _, err := schema.Parse(text); !fault.Is(err, fault.InvalidArgument) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestASchemaPastTheLimitsIsRefused(t *testing.T) {
	nested := func(before, inner, after string, depth int) string {
		return strings.Repeat(before, depth) + inner + strings.Repeat(after, depth)
	}
	chain := func(links int, link string) string {
		defs := fmt.Sprintf(`"d%d": {"type": "string"}`, links)
		for i := range links {
			defs += fmt.Sprintf(`, "d%d": `, i) + strings.ReplaceAll(link, "NEXT", fmt.Sprintf(`{"$ref": "#/$defs/d%d"}`, i+1))
		}
		return `{"$ref": "#/$defs/d0", "$defs": {` + defs + `}}`
	}
	parsed(t, nested("[", `"string"`, "]", 64))
	for text, want := range map[string]string{
		nested("[", `"string"`, "]", 65):                          "64 levels",
		nested("[", `"string"`, "]", 9000):                        "64 levels",
		nested(`{"a":`, `"string"`, "}", 900):                     "64 levels",
		nested(`{"type":"array","items":`, `{}`, "}", 900):        "64 levels",
		`"string` + strings.Repeat("[]", 9000) + `"`:              "64 levels",
		chain(900, `{"type": "array", "items": NEXT}`):            "64 levels",
		chain(19, `{"properties": {"a": NEXT, "b": NEXT}}`):       "50000 values",
		`{"description": "` + strings.Repeat("a", 300_000) + `"}`: "the limit is",
	} {
		if _, err := schema.Parse(text); !fault.Is(err, fault.InvalidArgument) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", text, err, want)
		}
	}
}

func TestAPartMayLackFieldsButNotThoseOfAnItem(t *testing.T) {
	for _, text := range []string{
		`{"shop": {"name": "string"}, "rows": [{"n": "number"}]}`,
		`{"$ref": "#/$defs/page", "$defs": {
			"shop": {"type": "object", "required": ["name"], "properties": {"name": {"type": "string"}, "parent": {"$ref": "#/$defs/shop"}}},
			"page": {"type": "object", "required": ["shop", "rows"], "properties": {
				"shop": {"$ref": "#/$defs/shop"}, "rows": {"type": "array", "minItems": 3, "items": {"required": ["n"]}}}}}}`,
	} {
		partial, err := parsed(t, text).Partial()
		if err != nil {
			t.Fatal(err)
		}
		check(t, partial, `{"shop": {"name": null}, "rows": []}`, `{"rows": [{}]}`)
	}
}

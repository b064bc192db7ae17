package schema_test

import (
	"encoding/json"
	"testing"

	"github.com/saccade-run/saccade/decider/internal/extract/schema"
	"github.com/saccade-run/saccade/services/fault"
)

func FuzzSchema(f *testing.F) {
	for _, seed := range [][2]string{
		{`[{"title": "string", "price": "number?"}]`, `[{"title": "Tea", "price": null}]`},
		{`{"tags": ["string"], "owner": {"age": "integer"}}`, `{"tags": [], "owner": {"age": 1.5}}`},
		{`"boolean"`, `true`},
		{`{"type": "object", "properties": {"next": {"$ref": "#"}}}`, `{"next": {"next": {}}}`},
		{`{"$defs": {"a": {"type": "array", "items": {"$ref": "#/$defs/a"}}}, "$ref": "#/$defs/a"}`, `[[[]]]`},
		{`{"$defs": {"a": {"$ref": "#/$defs/a"}}, "$ref": "#/$defs/a"}`, `1`},
		{`{"anyOf": [{"$ref": "#"}, {"type": "null"}]}`, `1`},
		{`{"oneOf": [{"type": "string", "pattern": "("}]}`, `""`},
		{`{"type": "string", "$ref": "http://127.0.0.1:1/x"}`, `""`},
		{`[`, ``},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, text, written string) {
		shape, err := schema.Parse(text)
		if shape == nil || err != nil {
			if err != nil && !fault.Is(err, fault.InvalidArgument) {
				t.Fatal(err)
			}
			return
		}
		if !json.Valid(shape.JSON()) || !json.Valid(shape.Under("data")) {
			t.Fatalf("a model would be sent %s", shape.JSON())
		}
		var data any
		_ = json.Unmarshal([]byte(written), &data) // what is not JSON stands for null
		_ = shape.Validate(data)
		if partial, err := shape.Partial(); err == nil {
			_ = partial.Validate(data)
		}
	})
}

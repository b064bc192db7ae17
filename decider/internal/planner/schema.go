package planner

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"google.golang.org/protobuf/reflect/protoreflect"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const text = `{"type":"string"}`

// unexplained is the keys that the instructions leave out.
var unexplained = []string{"words", "found", "hold", "at", "files", "delay", "amount"}

// schema is put together as text, because a model writes properties in the order of their schema.
var schema = sync.OnceValue(func() json.RawMessage {
	inner := stepSchema("", "each", "where", "do", "ask")
	return json.RawMessage(object(`"steps":` + arrayOf(stepSchema(inner)) + `,"judged":{"type":"boolean"},"stop":` + text))
})

// stepSchema describes a step without some keys. inner is the schema of the steps under `do`.
func stepSchema(inner string, without ...string) string {
	var properties []string
	fields := new(saccadev1.PlanStep).ProtoReflect().Descriptor().Fields()
	for i := range fields.Len() {
		field, kind := fields.Get(i), text
		switch name := string(field.Name()); {
		case slices.Contains(unexplained, name), slices.Contains(without, name):
			continue
		case name == "to", name == "is":
			kind = `{"anyOf":[` + text + `,{"type":"boolean"}]}`
		case field.IsMap():
			kind = `{"type":"object","additionalProperties":` + text + `}`
		case field.Message() != nil:
			kind = arrayOf(inner)
		case field.IsList():
			kind = `{"anyOf":[` + text + `,` + arrayOf(text) + `]}`
		case field.Kind() == protoreflect.BoolKind:
			kind = `{"type":"boolean"}`
		case field.Kind() == protoreflect.Int32Kind:
			kind = `{"type":"integer"}`
		}
		properties = append(properties, `"`+string(field.Name())+`":`+kind)
	}
	return object(strings.Join(properties, ","))
}

func arrayOf(item string) string { return `{"type":"array","items":` + item + `}` }

func object(properties string) string {
	return `{"type":"object","properties":{` + properties + `},"additionalProperties":false}`
}

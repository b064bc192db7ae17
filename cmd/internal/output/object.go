package output

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// Object is a JSON object whose keys keep their order.
type Object []member

type member struct {
	key   string
	value any
}

// With returns an object of one key.
func With(key string, value any) Object { return Object{{key, value}} }

// With returns the object with a key set. A new key comes last.
func (o Object) With(key string, value any) Object {
	o = slices.Clone(o)
	if i := slices.IndexFunc(o, func(m member) bool { return m.key == key }); i >= 0 {
		o[i].value = value
		return o
	}
	return append(o, member{key, value})
}

// And returns the object with the keys of another, other than those that it has already.
func (o Object) And(other Object) Object {
	for _, own := range o {
		other = other.Without(own.key)
	}
	return slices.Concat(o, other)
}

// Without returns the object without those keys.
func (o Object) Without(keys ...string) Object {
	return slices.DeleteFunc(slices.Clone(o), func(m member) bool { return slices.Contains(keys, m.key) })
}

// List gives messages as a JSON array, which is there even when it is empty.
func List[M any](messages []M, shape func(M) Object) []any {
	items := make([]any, len(messages))
	for i, message := range messages {
		items[i] = shape(message)
	}
	return items
}

// Fields gives the fields that a message has set, under camelCase keys. Unlike protojson, it spells
// enums as users read them, keeps 64-bit numbers numbers, and is the same from one build to the next.
func Fields[M proto.Message](message M) Object {
	reflected := message.ProtoReflect()
	_, zeroCounts := reflected.Interface().(*saccadev1.Box)
	fields := reflected.Descriptor().Fields()
	var object Object
	for i := range fields.Len() {
		if field := fields.Get(i); zeroCounts || reflected.Has(field) {
			object = append(object, member{field.JSONName(), fieldValue(field, reflected.Get(field))})
		}
	}
	return object
}

func fieldValue(field protoreflect.FieldDescriptor, value protoreflect.Value) any {
	switch {
	case field.IsList():
		items := make([]any, value.List().Len())
		for i := range items {
			items[i] = singleValue(field, value.List().Get(i))
		}
		return items
	case field.IsMap():
		entries := map[string]any{}
		value.Map().Range(func(key protoreflect.MapKey, entry protoreflect.Value) bool {
			entries[key.String()] = singleValue(field.MapValue(), entry)
			return true
		})
		return entries
	}
	return singleValue(field, value)
}

func singleValue(field protoreflect.FieldDescriptor, value protoreflect.Value) any {
	switch {
	case field.Enum() != nil:
		return words.Enum(enumValue{descriptor: field.Enum(), number: value.Enum()})
	case field.Message() != nil:
		return value.Message().Interface()
	}
	return value.Interface()
}

// enumValue is an enum that is known only by reflection.
type enumValue struct {
	protoreflect.Enum
	descriptor protoreflect.EnumDescriptor
	number     protoreflect.EnumNumber
}

func (e enumValue) Descriptor() protoreflect.EnumDescriptor { return e.descriptor }

func (e enumValue) Number() protoreflect.EnumNumber { return e.number }

// messageValue gives a message in the form that it takes in JSON.
func messageValue(message proto.Message) any {
	switch known := message.(type) {
	case *timestamppb.Timestamp:
		return known.AsTime().Format(time.RFC3339Nano)
	case *durationpb.Duration:
		return known.AsDuration().String()
	case *structpb.Value:
		return known.AsInterface()
	}
	return Fields(message)
}

package mask

import (
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/secrets"
)

// ours reports whether a field holds an id or a keyword of our own, which has to survive a secret such
// as "password". Any other field, a new one included, is masked.
func ours(field protoreflect.FieldDescriptor, text string) bool {
	switch field.Name() {
	case "ref", "revealed_by", "session_id", "session_ids", "file_id", "media_type":
		return true
	case "role", "input_type", "landmark", "kind", "what":
		return len(text) < anyPiece && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz-") == ""
	}
	return field.FullName() == "saccade.v1.Session.name"
}

// column is the texts of one field throughout a message, in order, such as those of a page's blocks.
type column struct {
	texts []string
	set   []func(string)
}

type columns map[protoreflect.FullName]*column

func (cs columns) add(name protoreflect.FullName, text string, set func(string)) {
	if cs[name] == nil {
		cs[name] = new(column)
	}
	cs[name].texts, cs[name].set = append(cs[name].texts, text), append(cs[name].set, set)
}

// Message returns a copy of a message with all its text masked.
func (m *Masker) Message(message proto.Message) proto.Message {
	if m == nil {
		return message
	}
	message = proto.Clone(message)
	found := columns{}
	m.collect(found, message.ProtoReflect())
	for _, c := range found {
		for i, spans := range m.Find(c.texts) {
			if len(spans) > 0 {
				c.set[i](replace(c.texts[i], spans, secrets.Placeholder))
			}
		}
	}
	return message
}

func (m *Masker) collect(found columns, message protoreflect.Message) {
	switch known := message.Interface().(type) {
	case *structpb.Struct: // its keys are the page's too
		fields := make(map[string]*structpb.Value, len(known.GetFields()))
		for name, value := range known.GetFields() {
			fields[m.Text(name)] = value
		}
		known.Fields = fields
	case *structpb.Value: // a code may come back as a number
		if number, ok := known.GetKind().(*structpb.Value_NumberValue); ok {
			found.add("number", strconv.FormatFloat(number.NumberValue, 'f', -1, 64), func(text string) { known.Kind = &structpb.Value_StringValue{StringValue: text} })
		}
	}
	message.Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		visit := func(value protoreflect.Value, set func(protoreflect.Value)) {
			switch held := value.Interface().(type) {
			case protoreflect.Message:
				m.collect(found, held)
			case string:
				if !ours(field, held) {
					found.add(field.FullName(), held, func(text string) { set(protoreflect.ValueOfString(text)) })
				}
			}
		}
		switch {
		case field.IsList():
			for i := range value.List().Len() {
				visit(value.List().Get(i), func(v protoreflect.Value) { value.List().Set(i, v) })
			}
		case field.IsMap():
			value.Map().Range(func(key protoreflect.MapKey, held protoreflect.Value) bool {
				visit(held, func(v protoreflect.Value) { value.Map().Set(key, v) })
				return true
			})
		default:
			visit(value, func(v protoreflect.Value) { message.Set(field, v) })
		}
		return true
	})
}

// Error returns an error as a fault with its message and hint masked, and without its cause.
func (m *Masker) Error(err error) error {
	if m == nil || err == nil {
		return err
	}
	problem := fault.From(err)
	return &fault.Error{Code: problem.Code, Message: m.Text(problem.Message), Hint: m.Text(problem.Hint)}
}

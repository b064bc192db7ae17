// Package limits holds the sizes that a public request may have. The gateway enforces them, and the
// client checks them first, to refuse without sending. docs/security.md states them.
package limits

import (
	"fmt"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

const (
	// Goal is the most characters in a goal, or in an instruction to extract.
	Goal = 10_000
	// Script is the most characters in a script to evaluate, or in the body of a mock.
	Script = 1_000_000
	// Text is the most characters in any other field: text to type, a schema, an address, a selector.
	Text = 100_000
	// Items is the most items in a list.
	Items = 1_000
	// Message is the most bytes in one message.
	Message = 4 << 20
	// Upload is the most bytes in one file.
	Upload = 256 << 20
)

type rule struct {
	most int
	hint string
}

// rules has the fields that differ from the rest. A field that is added later has a limit without a row.
var rules = map[protoreflect.FullName]rule{
	"saccade.v1.RunSpec.goal":           {Goal, "Split it into several runs, and give long text to type with --text."},
	"saccade.v1.Extraction.instruction": {Goal, "Say briefly what to read, and give its shape with --schema."},
	"saccade.v1.Extraction.schema":      {Text, "Keep only the part of the schema that is to be read from this page."},
	"saccade.v1.Mock.body":              {Script, "Mock only as much data as the page needs."},
	"saccade.v1.EvaluateRequest.script": {Script, "Send a shorter script."},
}

var otherText = rule{Text, "Send less. `saccade type` appends, so a long text can go in parts."}

// Check refuses a message that is too large, or has a field that is. It never quotes a value.
func Check(message proto.Message) error {
	if err := checkFields(message.ProtoReflect(), ""); err != nil {
		return err
	}
	if size := proto.Size(message); size > Message {
		return fault.New(fault.InvalidArgument, "the request has %d bytes, and the limit is %d MiB", size, Message>>20).
			WithHint("Send it as several smaller ones.")
	}
	return nil
}

func checkFields(message protoreflect.Message, prefix string) error {
	for field, value := range message.Range {
		path := prefix + string(field.Name())
		switch {
		case field.IsMap(): // only settings, which the socket's own user sends
		case field.IsList():
			if err := checkList(field, value.List(), path); err != nil {
				return err
			}
		default:
			if err := checkValue(field, value, path); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkList(field protoreflect.FieldDescriptor, list protoreflect.List, path string) error {
	if list.Len() > Items {
		return fault.New(fault.InvalidArgument, "%s has %d items, and the limit is %d", path, list.Len(), Items).WithHint("Give fewer.")
	}
	for i := range list.Len() {
		if err := checkValue(field, list.Get(i), fmt.Sprintf("%s[%d]", path, i)); err != nil {
			return err
		}
	}
	return nil
}

func checkValue(field protoreflect.FieldDescriptor, value protoreflect.Value, path string) error {
	if field.Message() != nil {
		return checkFields(value.Message(), path+".")
	}
	if field.Kind() != protoreflect.StringKind {
		return nil
	}
	limit, ok := rules[field.FullName()]
	if !ok {
		limit = otherText
	}
	if length := utf8.RuneCountInString(value.String()); length > limit.most {
		return fault.New(fault.InvalidArgument, "%s has %d characters, and the limit is %d", path, length, limit.most).WithHint("%s", limit.hint)
	}
	return nil
}

// CheckUpload refuses a file of this many bytes, if that is too many.
func CheckUpload(name string, size int64) error {
	if size <= Upload {
		return nil
	}
	return fault.New(fault.InvalidArgument, "the file %q is larger than the limit of %d MiB", name, Upload>>20).WithHint("Upload a smaller file.")
}

// Call checks the messages of one call, which together may be a file. The zero value is ready to use.
type Call struct {
	file string
	size int64
}

// Check judges the call's next message.
func (c *Call) Check(message proto.Message) error {
	if err := Check(message); err != nil {
		return err
	}
	part, ok := message.(*saccadev1.StageFileRequest)
	if !ok {
		return nil
	}
	if c.file == "" {
		c.file = part.GetName()
	}
	c.size += int64(len(part.GetData()))
	return CheckUpload(c.file, c.size)
}

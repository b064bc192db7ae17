// Package redact finds the secrets that nobody declared in what a run is given and what it sees, and keeps them
// from deciders and from the store.
package redact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/saccade-run/saccade/services/lazy"
)

// Message returns a copy of a message with each of its strings changed.
func Message[M proto.Message](message M, change func(string) string) M {
	message = proto.CloneOf(message)
	_ = protorange.Range(message.ProtoReflect(), func(path protopath.Values) error { // the visit returns no error
		last := path.Index(-1)
		text, ok := last.Value.Interface().(string)
		if !ok {
			return nil
		}
		changed, parent := protoreflect.ValueOfString(change(text)), path.Index(-2).Value
		switch last.Step.Kind() {
		case protopath.FieldAccessStep:
			parent.Message().Set(last.Step.FieldDescriptor(), changed)
		case protopath.ListIndexStep:
			parent.List().Set(last.Step.ListIndex(), changed)
		default:
			parent.Map().Set(last.Step.MapIndex(), changed)
		}
		return nil
	})
	return message
}

// Conceal puts `***` wherever a text has one of the values as whole words.
func Conceal(text string, values []string) string {
	for _, value := range slices.SortedFunc(slices.Values(values), func(a, b string) int { return len(b) - len(a) }) {
		text = ReplaceWords(text, value, "***")
	}
	return text
}

// ReplaceWords replaces a value wherever it stands as whole words.
func ReplaceWords(text, value, with string) string {
	for _, at := range slices.Backward(places(text, value)) {
		text = text[:at] + with + text[at+len(value):]
	}
	return text
}

var placeholder = lazy.Regexp(`\[secret:[^\]]*\]`)

// places lists where a value stands in a text as whole words, outside placeholders.
func places(text, value string) (found []int) {
	if value == "" || !strings.Contains(text, value) {
		return nil
	}
	taken := placeholder().FindAllStringIndex(text, -1)
	for from := 0; ; {
		i := strings.Index(text[from:], value)
		if i < 0 {
			return found
		}
		at := from + i
		if from = at + len(value); atEdge(text, at) && atEdge(text, from) && !within(taken, at) {
			found = append(found, at)
		}
	}
}

func within(spans [][]int, at int) bool {
	return slices.ContainsFunc(spans, func(span []int) bool { return span[0] <= at && at < span[1] })
}

// atEdge reports whether a place is not within a word or a number. Chinese has an edge at every character.
func atEdge(text string, at int) bool {
	inWord := func(r rune) bool { return unicode.IsDigit(r) || unicode.IsLetter(r) && !unicode.Is(unicode.Han, r) }
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return !inWord(before) || !inWord(after)
}

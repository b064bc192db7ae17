package output

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"
)

// AppendJSON appends a value as JSON on one line. The value is an Object, a message, or what
// encoding/json would decode to.
func AppendJSON(b []byte, value any) []byte {
	switch value := value.(type) {
	case string:
		return appendString(b, value)
	case bool:
		return strconv.AppendBool(b, value)
	case int32:
		return strconv.AppendInt(b, int64(value), 10)
	case proto.Message:
		return AppendJSON(b, messageValue(value))
	case map[string]any:
		var object Object
		for _, key := range slices.Sorted(maps.Keys(value)) {
			object = append(object, member{key, value[key]})
		}
		return AppendJSON(b, object)
	case Object:
		return appendEach(b, "{}", value, func(b []byte, m member) []byte {
			return AppendJSON(append(appendString(b, m.key), ':'), m.value)
		})
	case []any:
		return appendEach(b, "[]", value, AppendJSON)
	}
	encoded, err := json.Marshal(value)
	if err != nil { // not a number, or an infinite one
		return append(b, "null"...)
	}
	return append(b, encoded...)
}

func appendEach[T any](b []byte, brackets string, items []T, appendItem func([]byte, T) []byte) []byte {
	b = append(b, brackets[0])
	for i, item := range items {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendItem(b, item)
	}
	return append(b, brackets[1])
}

// appendString also escapes DEL and the C1 controls. encoding/json lets those through, and some
// terminals obey them.
func appendString(b []byte, text string) []byte {
	b = append(b, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r == '\n':
			b = append(b, `\n`...)
		case unicode.IsControl(r) || r == '\u2028' || r == '\u2029':
			b = fmt.Appendf(b, `\u%04x`, r)
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, '"')
}

package config

import (
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/saccade-run/saccade/services/inputs"
)

// kind is the set of values that a key takes.
type kind struct {
	// wants describes the set, for an error's hint.
	wants string
	// read gives a value's usual spelling, or false if it is not in the set.
	read func(string) (string, bool)
	// bare values are written to the file without quotes.
	bare bool
	// table values may be a TOML table or array of headers.
	table bool
	// isPath, if set, tells the values that name a file or a folder.
	isPath func(string) bool
}

// literal spells a value for the file.
func (k kind) literal(value string) string {
	if k.bare {
		return value
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`).Replace(value) + `"`
}

var (
	text = kind{wants: "one line of text; in the file, put text with backslashes in single quotes", read: oneLine}
	path = pathIf(func(string) bool { return true })

	duration = kind{wants: "a time such as 90s, 30m or 2h, or 0 for never", read: func(value string) (string, bool) {
		d, err := time.ParseDuration(value)
		return value, err == nil && d >= 0
	}}

	endpoint = kind{wants: "an http or ws address, or the path of a DevToolsActivePort file", isPath: noScheme, read: func(value string) (string, bool) {
		if noScheme(value) {
			return oneLine(value)
		}
		address, err := url.Parse(value)
		return value, err == nil && address.Hostname() != "" && slices.Contains([]string{"http", "https", "ws", "wss"}, address.Scheme)
	}}

	boolean = kind{wants: "true or false", bare: true, read: func(value string) (string, bool) {
		switch strings.ToLower(value) {
		case "true", "1", "yes", "on":
			return "true", true
		case "false", "0", "no", "off":
			return "false", true
		}
		return "", false
	}}

	count = kind{wants: "a whole number above 0", bare: true, read: func(value string) (string, bool) {
		n, err := strconv.ParseInt(value, 10, 32)
		return strconv.FormatInt(n, 10), err == nil && n > 0
	}}

	probability = kind{wants: "a number from 0 to 1", bare: true, read: func(value string) (string, bool) {
		p, err := strconv.ParseFloat(value, 64)
		return strconv.FormatFloat(p, 'f', -1, 64), err == nil && p >= 0 && p <= 1
	}}

	number = kind{wants: "a number, 0 or more", bare: true, read: func(value string) (string, bool) {
		n, err := strconv.ParseFloat(value, 64)
		return strconv.FormatFloat(n, 'f', -1, 64), err == nil && n >= 0 && n <= math.MaxFloat32
	}}

	httpURL = kind{wants: "an http or https address", read: func(value string) (string, bool) {
		return value, inputs.URL(value) == nil
	}}

	sessionName = kind{wants: "letters, digits, dots, dashes and underscores", read: func(value string) (string, bool) {
		return value, inputs.SessionName(value) == nil
	}}

	list = kind{wants: "items with commas between them", read: func(value string) (string, bool) {
		return oneLine(strings.Join(splitList(value), ","))
	}}
)

// pathIf is text, of which some values are paths.
func pathIf(isPath func(string) bool) kind {
	some := text
	some.isPath = isPath
	return some
}

func noScheme(value string) bool { return !strings.Contains(value, "://") }

func oneLine(value string) (string, bool) {
	return value, utf8.ValidString(value) && !strings.ContainsFunc(value, unicode.IsControl)
}

func oneOf(choices ...string) kind {
	return kind{wants: "one of " + strings.Join(choices, ", "), read: func(value string) (string, bool) {
		value = strings.ToLower(value)
		return value, slices.Contains(choices, value)
	}}
}

func splitList(value string) []string {
	var items []string
	for item := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == ',' || r == '，' }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

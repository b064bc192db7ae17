package config

import (
	"slices"
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/services/inputs"
)

// kind is the set of values that a key takes.
type kind struct {
	// wants describes the set, for an error's hint.
	wants string
	// read gives a value's usual spelling, or false if it is not in the set.
	read func(string) (string, bool)
}

var (
	text = kind{"text", func(value string) (string, bool) { return value, true }}

	boolean = kind{"true or false", func(value string) (string, bool) {
		switch strings.ToLower(value) {
		case "true", "1", "yes", "on":
			return "true", true
		case "false", "0", "no", "off":
			return "false", true
		}
		return "", false
	}}

	count = kind{"a whole number above 0", func(value string) (string, bool) {
		n, err := strconv.ParseInt(value, 10, 32)
		return strconv.FormatInt(n, 10), err == nil && n > 0
	}}

	probability = kind{"a number from 0 to 1", func(value string) (string, bool) {
		p, err := strconv.ParseFloat(value, 64)
		return value, err == nil && p >= 0 && p <= 1
	}}

	httpURL = kind{"an http or https address", func(value string) (string, bool) {
		return value, inputs.URL(value) == nil
	}}

	sessionName = kind{"letters, digits, dots, dashes and underscores", func(value string) (string, bool) {
		return value, inputs.SessionName(value) == nil
	}}

	list = kind{"items with commas between them", func(value string) (string, bool) {
		return strings.Join(splitList(value), ","), true
	}}
)

func oneOf(choices ...string) kind {
	return kind{"one of " + strings.Join(choices, ", "), func(value string) (string, bool) {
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

package config

import (
	"fmt"
	"maps"
	"net/textproto"
	"regexp"
	"slices"
	"strings"
)

const headerName = "[A-Za-z0-9!#$%&'*+.^_`|~-]+"

// headerList is lines of "Name: value". A comma also ends a header, if another's name follows it.
var headerList = kind{wants: "headers as Name: value, with commas between them; or a table of them", table: true, read: func(value string) (string, bool) {
	for _, line := range headerLines(value) {
		name, _, found := strings.Cut(line, ":")
		if _, ok := oneLine(line); !ok || !found || name == "" || strings.ContainsFunc(name, notInName) {
			return "", false
		}
	}
	return value, true
}}

// wholeHeader starts a line that is exactly one header, whatever commas it holds.
const wholeHeader = ":"

func notInName(r rune) bool {
	return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/;<=>?@[\]{}`, r)
}

func headerLines(value string) []string {
	var lines []string
	for line := range strings.Lines(value) {
		if whole, ok := strings.CutPrefix(line, wholeHeader); ok {
			lines = append(lines, strings.TrimSpace(whole))
			continue
		}
		// Compiled here, since most commands have no headers and every command starts this package.
		next := regexp.MustCompile(`,\s*([A-Za-z]` + headerName + `:(?:[^/]|$))`)
		for header := range strings.Lines(next.ReplaceAllString(line, "\n$1")) {
			if header = strings.TrimSpace(header); header != "" {
				lines = append(lines, header)
			}
		}
	}
	return lines
}

// spellHeaders gives a TOML table or array as a value of headerList.
func spellHeaders(value any) string {
	var lines []string
	switch value := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			lines = append(lines, wholeHeader+name+": "+flatten(value[name]))
		}
	case []any:
		for _, item := range value {
			lines = append(lines, wholeHeader+fmt.Sprint(item))
		}
	default:
		return fmt.Sprint(value)
	}
	return strings.Join(lines, "\n")
}

// Headers returns the value of a key that is a list of headers.
func (c Config) Headers(key *Key) map[string][]string {
	headers := textproto.MIMEHeader{}
	for _, line := range headerLines(c.String(key)) {
		name, value, _ := strings.Cut(line, ":")
		headers.Add(name, strings.TrimSpace(value))
	}
	return headers
}

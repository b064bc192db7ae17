package mocks

import (
	"net/url"
	"slices"
	"strings"
)

// anyOrigin stands first in a pattern that is a path.
const anyOrigin = "\x00"

// glob is a pattern in its usual form: an origin, anyOrigin or `*` first, and no `**`.
type glob string

func parse(pattern string) glob {
	pattern, _, _ = strings.Cut(strings.TrimSpace(pattern), "#")
	for strings.Contains(pattern, "**") {
		pattern = strings.ReplaceAll(pattern, "**", "*")
	}
	if plain, err := url.PathUnescape(pattern); err == nil {
		pattern = plain
	}
	switch _, rest, whole := strings.Cut(pattern, "://"); {
	case strings.HasPrefix(pattern, "*"):
	case strings.HasPrefix(pattern, "/"):
		pattern = anyOrigin + pattern
	case !whole: // a host or a part of a path
		pattern = "*/" + pattern
	case !strings.ContainsAny(rest, "/*"):
		pattern += "/"
	}
	return glob(pattern)
}

// matches reports whether an address fits. Another glob may stand for the address: it fits if all that it
// matches does.
func (g glob) matches(address string) bool {
	if !strings.ContainsAny(string(g), "?=") {
		address, _, _ = strings.Cut(address, "?")
	}
	if _, rest, whole := strings.Cut(address, "://"); whole && strings.HasPrefix(string(g), anyOrigin) {
		_, path, _ := strings.Cut(rest, "/")
		address = anyOrigin + "/" + path
	}
	return fits(string(g), address)
}

func fits(pattern, text string) bool {
	parts := strings.Split(pattern, "*")
	text, ok := strings.CutPrefix(text, parts[0])
	if len(parts) == 1 || !ok {
		return ok && text == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, text, ok = strings.Cut(text, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(text, parts[len(parts)-1])
}

// crosses reports whether two globs plainly share an address: they agree, segment by segment.
func (g glob) crosses(other glob) bool {
	segments := func(g glob) []string { return strings.Split(strings.Replace(string(g), anyOrigin, "*", 1), "/") }
	return g.matches(string(other)) || other.matches(string(g)) ||
		slices.EqualFunc(segments(g), segments(other), func(a, b string) bool { return fits(a, b) || fits(b, a) })
}

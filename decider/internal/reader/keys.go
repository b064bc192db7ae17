package reader

import (
	"cmp"
	"slices"
	"strings"
)

// pressing reads "press Enter" and "press Enter in Notes"; nil for a clause that presses no key.
func (t *turn) pressing(c clause) *planStep {
	name, place := c.after.without("article"), c.before
	if i, n := name.index("at"); i > 0 {
		name, place = name[:i], name[i+n:]
	}
	key, isKey := keyOf(name)
	if !isKey || c.act != click && (c.act != noted || t.names(c.after)) {
		return nil
	}
	return &planStep{Press: key, In: place.String()}
}

// keyOf reads a key or a chord: "Enter", "Ctrl+K", "the Home key".
func keyOf(s span) (string, bool) {
	called := s.ends("key_noun")
	if s = s[:len(s)-called].without("article"); len(s) == 0 || len(s) > 5 || s[0].Quoted && called == 0 && !strings.Contains(s[0].Text, "+") {
		return "", false
	}
	parts := strings.FieldsFunc(s.bare(), func(r rune) bool { return r == '+' || r == '-' })
	var chord []string
	for i, part := range parts {
		tokens := words(part)
		name, known := class("key").Whole(tokens)
		if i < len(parts)-1 {
			name, known = class("modifier").Whole(tokens)
		} else if !known && (called > 0 || i > 0) {
			if name, known = class("called_key").Whole(tokens); !known && len(tokens) == 1 && len(tokens[0].Word) == 1 {
				name, known = tokens[0].Word, true
			}
		}
		if chord = append(chord, name); !known {
			return "", false
		}
	}
	return strings.Join(chord, "+"), len(chord) > 0
}

// scrolling reads "scroll down", "scroll to Reviews" and "scroll the list down".
func scrolling(c clause) *planStep {
	s := slices.Concat(c.before, c.after)
	n, way := class("direction").Prefix(s)
	rest := s[n:]
	if to := max(rest.starts("toward"), rest.starts("until_seen"), rest.starts("zh_at")); to > 0 {
		if more, end := class("direction").Prefix(rest); more == len(rest) {
			return &planStep{Scroll: end}
		}
		return &planStep{Scroll: rest[to:].String()}
	}
	if m, last := class("direction").Suffix(s); n == 0 && m > 0 {
		way, rest = last, s[:len(s)-m]
	}
	return &planStep{Scroll: cmp.Or(way, "down"), In: rest.without("within").String()}
}

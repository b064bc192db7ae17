package replay

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/saccade-run/saccade/services/lazy"
)

// A slot stands for a value in a stored text. Its brackets are ones that pages and goals do not use.
const slotOpen, slotClose = "⟦", "⟧"

var slot = lazy.Regexp(slotOpen + "[^" + slotClose + "]*" + slotClose)

func slotName(s string) string { return strings.TrimSuffix(strings.TrimPrefix(s, slotOpen), slotClose) }

type value struct{ name, text string }

func (v value) slot() string { return slotOpen + v.name + slotClose }

type values []value

func (vs values) get(name string) string {
	if i := slices.IndexFunc(vs, func(v value) bool { return v.name == name }); i >= 0 {
		return vs[i].text
	}
	return ""
}

// expand puts the values into their slots.
func (vs values) expand(text string) string {
	return slot().ReplaceAllStringFunc(text, func(s string) string {
		if known := vs.get(slotName(s)); known != "" {
			return known
		}
		return s
	})
}

// abstract puts a slot wherever a value stands as whole words.
func (vs values) abstract(text string, anyCase bool) string {
	return vs.replace(text, func(text string, from, to int, v value) bool {
		return (text[from:to] == v.text || anyCase && strings.EqualFold(text[from:to], v.text)) && atEdge(text, from) && atEdge(text, to)
	})
}

// replace takes the longest value at each place, and leaves alone the slots that are there.
func (vs values) replace(text string, stands func(text string, from, to int, v value) bool) string {
	if len(vs) == 0 {
		return text
	}
	var b strings.Builder
	for at := 0; at < len(text); {
		size, put := 0, ""
		for _, v := range vs {
			if end := at + len(v.text); len(v.text) > size && end <= len(text) && stands(text, at, end, v) {
				size, put = len(v.text), v.slot()
			}
		}
		if size == 0 {
			if size = 1; strings.HasPrefix(text[at:], slotOpen) {
				size = max(1, len(slot().FindString(text[at:])))
			}
			put = text[at : at+size]
		}
		b.WriteString(put)
		at += size
	}
	return b.String()
}

// atEdge reports whether a place is not within a word or a number. Chinese has an edge at every character.
func atEdge(text string, at int) bool {
	inWord := func(r rune) bool { return unicode.IsDigit(r) || unicode.IsLetter(r) && !unicode.Is(unicode.Han, r) }
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	digitAt := func(i int) bool { return i >= 0 && i < len(text) && '0' <= text[i] && text[i] <= '9' }
	decimal := strings.ContainsRune(".,:", after) && digitAt(at-1) && digitAt(at+1) || strings.ContainsRune(".,:", before) && digitAt(at-2) && digitAt(at)
	return !decimal && (!inWord(before) || !inWord(after))
}

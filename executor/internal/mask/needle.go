package mask

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// The lengths, in characters, at which a part of a value is taken for the value.
const (
	// seed is the least that is ever matched.
	seed = 3
	// besideEllipsis is for a start or an end that is marked as cut.
	besideEllipsis = 4
	// distinct is for an unmarked start or end, and for a whole value inside a longer word or number.
	distinct = 6
	// mixedPiece is for any part with both letters and digits, and anyPiece for any part at all.
	mixedPiece, anyPiece = 8, 16
)

// letter is a character that counts in a comparison, with its case folded.
type letter struct {
	r rune
	// at is its place among all the characters.
	at int32
}

func alphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// letters drops what layout and encoding put between a value's characters. With bare it drops all
// punctuation too, which a slug or a file's name replaces.
func letters(chars []char, bare bool) []letter {
	kept := make([]letter, 0, len(chars))
	for i, c := range chars {
		if alphanumeric(c.r) || !bare && !unicode.IsSpace(c.r) && c.r != '+' && c.r != '|' && !unicode.Is(unicode.Cf, c.r) {
			kept = append(kept, letter{unicode.ToLower(unicode.ToUpper(c.r)), int32(i)})
		}
	}
	return kept
}

// passage is a text, ready to be compared.
type passage struct {
	chars   []char
	letters []letter
}

// neighbour returns the character that is so many places from a letter; a space beyond the ends.
func (p passage) neighbour(i, offset int) rune {
	if at := int(p.letters[i].at) + offset; at >= 0 && at < len(p.chars) {
		return p.chars[at].r
	}
	return ' '
}

// runsOn reports whether a letter and its neighbour on one side are of one word or number.
func (p passage) runsOn(i, side int) bool {
	a, b := p.neighbour(i, min(side, 0)), p.neighbour(i, max(side, 0))
	return unicode.IsDigit(a) && unicode.IsDigit(b) || unicode.IsLetter(a) && unicode.IsLetter(b) && !unicode.Is(unicode.Han, a) && (!unicode.IsLower(a) || !unicode.IsUpper(b))
}

func (p passage) ellipsis(i, side int) bool {
	return p.neighbour(i, side) == '…' || p.neighbour(i, side) == '.' && p.neighbour(i, 2*side) == '.'
}

// oneWord reports whether some letters are a single word and nothing else.
func (p passage) oneWord(from, to int) bool {
	return !slices.ContainsFunc(p.chars[p.letters[from].at:p.letters[to-1].at+1], func(c char) bool { return !unicode.IsLetter(c.r) })
}

// needle is one spelling of a secret.
type needle struct {
	passage
	name string
}

// givenAway reports whether n letters that a text shares with the needle, from i in the one and j in the
// other, are to be masked. A mere word that the value holds is not: with "Password123" for a value,
// masking the label "Password" would both spoil the page and tell what the value is.
func (s *needle) givenAway(text passage, i, j, n int) bool {
	starts, ends, last := j == 0, j+n == len(s.letters), i+n-1
	has := func(kind func(rune) bool) bool {
		return slices.ContainsFunc(s.letters[j:j+n], func(l letter) bool { return kind(l.r) })
	}
	switch {
	case starts && ends:
		return n >= distinct || !text.runsOn(i, -1) && !text.runsOn(last, 1)
	case n >= anyPiece, n >= mixedPiece && has(unicode.IsDigit) && has(unicode.IsLetter):
		return true
	case n >= besideEllipsis && (starts && text.ellipsis(last, 1) || ends && text.ellipsis(i, -1)):
		return true
	case n < distinct:
		return false
	case starts:
		return !alphanumeric(text.neighbour(last, 1)) && (s.runsOn(n-1, 1) || !s.oneWord(0, n))
	}
	return ends && !alphanumeric(text.neighbour(i, -1)) && (s.runsOn(j, -1) || has(unicode.IsDigit))
}

// spellings lists the forms of a value that undoing a text's escapes would not bring to light.
func spellings(value string) []string {
	forms := []string{strings.ReplaceAll(value, "ß", "ss")}
	for _, reading := range readings(value) { // a value may itself hold what looks like an escape
		forms = append(forms, spell(reading))
	}
	quoted, _ := json.Marshal(value) //nolint:errchkjson // strings always encode
	encoded := []string{hex.EncodeToString([]byte(value))}
	for _, inner := range []string{value, url.QueryEscape(value), string(quoted[1 : len(quoted)-1])} {
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
			encoded = append(encoded, encoding.EncodeToString([]byte(inner)))
			// Inside longer data, it may start at any of three places, and shares its outer digits.
			for shift := range 3 {
				digits := encoding.EncodeToString(append(make([]byte, shift), inner...))
				encoded = append(encoded, digits[(shift*8+5)/6:(shift+len(inner))*8/6])
			}
		}
	}
	forms = append(forms, slices.DeleteFunc(encoded, func(form string) bool { return len(form) < besideEllipsis })...)
	slices.Sort(forms)
	return slices.Compact(forms)
}

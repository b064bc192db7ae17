package mask

import (
	"html"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// mostLayers is how many encodings deep a value is looked for, as in an address within an address in JSON.
const mostLayers = 3

// char is a character, and the bytes of the original text that spell it.
type char struct {
	r        rune
	from, to int32
}

// readings returns a text as it stands, and after each layer of escapes is undone.
func readings(text string) [][]char {
	chars := make([]char, 0, len(text))
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		chars = append(chars, char{r, int32(at), int32(at + size)})
		at += size
	}
	all := [][]char{chars}
	for len(all) <= mostLayers && strings.ContainsAny(text, `%\&`) {
		next := unescape(chars)
		if len(next) == len(chars) {
			break
		}
		all, chars = append(all, next), next
	}
	return all
}

// unescape undoes percent, backslash and HTML escapes at once, since pages mix them.
func unescape(chars []char) []char {
	plain := make([]char, 0, len(chars))
	for len(chars) > 0 {
		r, length := chars[0].r, 0
		switch r {
		case '%':
			r, length = percent(chars)
		case '\\':
			r, length = backslash(chars)
		case '&':
			r, length = entity(chars)
		}
		if length == 0 {
			r, length = chars[0].r, 1
		}
		plain, chars = append(plain, char{r, chars[0].from, chars[length-1].to}), chars[length:]
	}
	return plain
}

func spell(chars []char) string {
	var b strings.Builder
	for _, c := range chars {
		b.WriteRune(c.r)
	}
	return b.String()
}

// hexAfter reads a prefix and then that many hexadecimal digits.
func hexAfter(chars []char, prefix string, digits int) (rune, bool) {
	if len(chars) < len(prefix)+digits || spell(chars[:len(prefix)]) != prefix {
		return 0, false
	}
	n, err := strconv.ParseUint(spell(chars[len(prefix):len(prefix)+digits]), 16, 16)
	return rune(n), err == nil
}

func percent(chars []char) (r rune, length int) {
	var bytes []byte
	for !utf8.FullRune(bytes) {
		b, ok := hexAfter(chars[3*len(bytes):], "%", 2)
		if !ok {
			break
		}
		bytes = append(bytes, byte(b))
	}
	if r, length = utf8.DecodeRune(bytes); length == 1 {
		r = rune(bytes[0]) // ASCII, or a form in Latin-1
	}
	return r, 3 * length
}

func backslash(chars []char) (r rune, length int) {
	if r, ok := hexAfter(chars, `\u`, 4); ok {
		if low, ok := hexAfter(chars[6:], `\u`, 4); ok && utf16.IsSurrogate(r) {
			return utf16.DecodeRune(r, low), 12
		}
		return r, 6
	}
	if r, ok := hexAfter(chars, `\x`, 2); ok {
		return r, 4
	}
	if len(chars) < 2 {
		return 0, 0
	}
	if i := strings.IndexRune("nrt", chars[1].r); i >= 0 {
		return rune("\n\r\t"[i]), 2
	}
	if unicode.IsPunct(chars[1].r) || unicode.IsSymbol(chars[1].r) {
		return chars[1].r, 2
	}
	return 0, 0
}

func entity(chars []char) (r rune, length int) {
	const longest = 12
	for i, c := range chars[:min(len(chars), longest)] {
		if c.r == ';' {
			if meant := []rune(html.UnescapeString(spell(chars[:i+1]))); len(meant) == 1 {
				return meant[0], i + 1
			}
			break
		}
	}
	return 0, 0
}

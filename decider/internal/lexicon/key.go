package lexicon

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Key is a name as it is compared: lower-case words without articles, punctuation or plural endings,
// each between spaces. A Chinese character is a word. The key of no words is "".
type Key string

var ignored, notPlural, abbreviations = wordSet("ignored"), wordSet("not_plural"), wordSet("abbreviation")

// KeyOf gives a text's key.
func KeyOf(text string) Key {
	text = strings.ToLower(text)
	out := make([]byte, 1, len(text)+8)
	out[0] = ' '
	for rest := text; rest != ""; {
		length := wordLength(rest)
		if length == 0 {
			_, size := utf8.DecodeRuneInString(rest)
			rest = rest[size:]
			continue
		}
		// An article at the end is a name, as in "Plan A".
		if word := rest[:length]; !ignored[word] || length == len(rest) && length == 1 {
			out = append(appendStem(out, simplify(word)), ' ')
		}
		rest = rest[length:]
	}
	if len(out) > 1 {
		return Key(out)
	}
	if text = strings.TrimSpace(text); text != "" && !ignored[text] {
		return Key(" " + text + " ") // a name of signs alone, such as "+" or "×"
	}
	return ""
}

// wordLength keeps in a word the signs that tell names apart: 3.11, C++, C#, what's.
func wordLength(text string) int {
	var previous rune
	for i, r := range text {
		switch {
		case IsHan(r) && i == 0:
			return utf8.RuneLen(r)
		case IsHan(r):
			return i
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
		case i > 0 && (r == '+' || r == '#') && !startsWord(text[i+1:]):
		case r == '.' && unicode.IsDigit(previous) && i+1 < len(text) && unicode.IsDigit(rune(text[i+1])):
		case i > 0 && (r == '\'' || r == '’') && startsWord(text[i+utf8.RuneLen(r):]):
		default:
			return i
		}
		previous = r
	}
	return len(text)
}

func appendStem(out []byte, word string) []byte {
	if strings.Contains(word, "'") || strings.Contains(word, "’") {
		word = strings.ReplaceAll(strings.ReplaceAll(word, "'", ""), "’", "")
	}
	switch {
	case len(word) < 4 || word[len(word)-1] != 's' || strings.HasSuffix(word, "ss") || notPlural[word]:
		return append(out, word...)
	case strings.HasSuffix(word, "ies") && len(word) > 4:
		return append(append(out, word[:len(word)-3]...), 'y')
	case strings.HasSuffix(word, "sses"), strings.HasSuffix(word, "xes"), strings.HasSuffix(word, "ches"), strings.HasSuffix(word, "shes"):
		return append(out, word[:len(word)-2]...)
	}
	return append(out, word[:len(word)-1]...)
}

// IsHan reports whether r is a Chinese character.
func IsHan(r rune) bool { return r >= 0x2E80 && unicode.Is(unicode.Han, r) }

// Equal reports whether two keys spell the same, however their letters are spaced: "log in" is
// "login", but "1 2" is not "12".
func (k Key) Equal(other Key) bool {
	if k == "" || other == "" {
		return false
	}
	for i, j := 0, 0; i < len(k) && j < len(other); {
		switch {
		case k[i] == other[j]:
			i, j = i+1, j+1
			if i == len(k) && j == len(other) {
				return true
			}
		case k[i] == ' ' && other[j] > '9':
			i++
		case other[j] == ' ' && k[i] > '9':
			j++
		default:
			return false
		}
	}
	return false
}

// Contains reports whether the key has all the words of part, side by side.
func (k Key) Contains(part Key) bool { return part != "" && strings.Contains(string(k), string(part)) }

// StartsWith reports whether the key's first words are those of part.
func (k Key) StartsWith(part Key) bool {
	return part != "" && strings.HasPrefix(string(k), string(part))
}

// EndsWith reports whether the key's last words are those of part.
func (k Key) EndsWith(part Key) bool { return part != "" && strings.HasSuffix(string(k), string(part)) }

// Without removes the first place at which the key contains part.
func (k Key) Without(part Key) Key {
	if !k.Contains(part) {
		return k
	}
	if k == part {
		return ""
	}
	return Key(strings.Replace(string(k), string(part), " ", 1))
}

// Len counts the key's words.
func (k Key) Len() int { return max(0, strings.Count(string(k), " ")-1) }

// Words gives each word as a key.
func (k Key) Words() []Key {
	var words []Key
	for word := range strings.FieldsSeq(string(k)) {
		words = append(words, Key(" "+word+" "))
	}
	return words
}

// IsWordly reports whether r is a letter or a digit.
func IsWordly(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

package ground

import (
	"bytes"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
)

// signature is a Bloom filter of the runs of three letters in a text. It rules out most elements far more
// cheaply than making their keys would.
type signature [4]uint64

// folded gives an ASCII letter or digit in lower case, and 0 for any other character.
var folded = func() (table [utf8.RuneSelf]byte) {
	for c := range table {
		if unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)) {
			table[c] = byte(unicode.ToLower(rune(c)))
		}
	}
	return table
}()

func (s *signature) add(text string) { s.addRuns(text, true) }

// addRuns lets runs cross spaces, since "log in" is "login". A character beyond ASCII counts alone, and
// so, if asked, does a word's first letter.
func (s *signature) addRuns(text string, initials bool) {
	var run uint32
	starts := true
	for _, r := range text {
		switch {
		case r >= utf8.RuneSelf:
			if starts = true; r != '’' { // keys drop apostrophes
				s.set(1<<24 | uint32(unicode.ToLower(r)))
			}
		case folded[r] == 0:
			starts = true
		default:
			if run = run<<8&0xFFFFFF | uint32(folded[r]); run>>16 != 0 {
				s.set(run)
			}
			if starts && initials {
				s.set(run & 0xFF)
			}
			starts = false
		}
	}
}

func (s *signature) set(run uint32) {
	bit := run * 0x9E3779B1 >> 24
	s[bit/64] |= 1 << (bit % 64)
}

// needle is the runs that any text has which has the key's words, in whatever order and form.
func needle(key lexicon.Key) signature {
	var s signature
	for i, word := range key.Words() {
		s.addRuns(strings.TrimSuffix(root(word), "y"), i == 0) // "copy" may be "copies"
	}
	return s
}

func (s *signature) has(needle *signature) bool {
	return needle[0]&^s[0]|needle[1]&^s[1]|needle[2]&^s[2]|needle[3]&^s[3] == 0
}

func needlesOf(keys []lexicon.Key) []signature {
	needles := make([]signature, len(keys))
	for i, key := range keys {
		needles[i] = needle(key)
	}
	return needles
}

func (s *signature) hasAny(needles []signature) bool {
	for i := range needles {
		if s.has(&needles[i]) {
			return true
		}
	}
	return false
}

// spelling is the letters of the longest word of each of some keys. A signature's false match repeats in every
// row of a table, so it pays to look for the letters themselves before making keys.
type spelling [][]byte

func spellingOf(keys []lexicon.Key) spelling {
	all := make(spelling, len(keys))
	for i, key := range keys {
		for _, word := range key.Words() {
			if letters := appendFolded(nil, strings.TrimSuffix(root(word), "y")); len(letters) > max(2, len(all[i])) {
				all[i] = letters
			}
		}
	}
	return all
}

// in reports whether the texts may have one of the keys.
func (s spelling) in(texts ...string) bool {
	var room [256]byte
	letters := room[:0]
	for _, text := range texts {
		letters = appendFolded(letters, text)
	}
	for _, word := range s {
		if bytes.Contains(letters, word) {
			return true
		}
	}
	return false
}

func appendFolded(letters []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < utf8.RuneSelf && folded[c] != 0 {
			letters = append(letters, folded[c])
		}
	}
	return letters
}

// mostlyIn reports whether no more than half of a text's runs are missing from another.
func (s *signature) mostlyIn(other *signature) bool {
	all, missing := 0, 0
	for i, word := range s {
		all, missing = all+bits.OnesCount64(word), missing+bits.OnesCount64(word&^other[i])
	}
	return 2*missing <= all+1
}

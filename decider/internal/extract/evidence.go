package extract

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	linkTarget = regexp.MustCompile(`\]\((?:<([^\s>]+)>|([^\s)]+))\)`)
	webAddress = regexp.MustCompile(`https?://[^\s<>"|\]]+`)
)

// evidence is what a page says, for looking up what a model claims that it says.
type evidence struct {
	// raw is the Markdown; prose is the words of its text, and targets those of its links' addresses.
	raw, prose, targets string
	addresses           map[string]bool
}

func newEvidence(texts ...string) evidence {
	e := evidence{raw: strings.Join(texts, "\n"), addresses: map[string]bool{}}
	var targets []string
	for _, link := range linkTarget.FindAllStringSubmatch(e.raw, -1) {
		targets = append(targets, link[1]+link[2])
	}
	prose := linkTarget.ReplaceAllString(e.raw, "]")
	for _, address := range append(webAddress.FindAllString(prose, -1), targets...) {
		e.addresses[bareAddress(address)] = true
	}
	e.prose, e.targets = wordsOf(prose), wordsOf(strings.Join(targets, " "))
	return e
}

// bareAddress drops the final slash, and the punctuation of a sentence that an address ends.
func bareAddress(address string) string { return strings.TrimRight(address, "/.,;:!?)") }

// holds ignores case, spacing and punctuation, but a word, a number or an address has to be there whole.
func (e evidence) holds(value string) bool {
	value = strings.TrimSpace(value)
	if value != "" && webAddress.FindString(value) == value {
		return e.addresses[bareAddress(value)]
	}
	if words := wordsOf(value); words != " " {
		return strings.Contains(e.prose, words) || strings.Contains(e.targets, words) || strings.Contains(value, "](") && strings.Contains(e.raw, value)
	}
	return strings.Contains(e.raw, value)
}

// unsupported lists the strings in data that the page does not hold.
func (e evidence) unsupported(data any, path string) (missing []*saccadev1.Unsupported) {
	switch data := data.(type) {
	case string:
		if !e.holds(data) {
			missing = append(missing, &saccadev1.Unsupported{Path: path, Value: data})
		}
	case []any:
		for i, item := range data {
			missing = append(missing, e.unsupported(item, path+"/"+strconv.Itoa(i))...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(data)) {
			missing = append(missing, e.unsupported(data[key], path+"/"+pointerEscapes.Replace(key))...)
		}
	}
	return missing
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// unspaced are the scripts that put no space between words.
var unspaced = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar}

// wordsOf returns the words, numbers and currency signs of a text in lower case, each between spaces.
func wordsOf(text string) string {
	const gap, letter, digit, single = 0, 1, 2, 3
	words := []byte{' '}
	previous := gap
	for _, r := range strings.ToLower(norm.NFKC.String(text)) {
		kind := gap
		switch {
		case unicode.Is(unicode.Sc, r) || r > unicode.MaxLatin1 && unicode.In(r, unspaced...):
			kind = single
		case unicode.IsNumber(r):
			kind = digit
		case unicode.IsLetter(r) || unicode.IsMark(r):
			kind = letter
		}
		if previous != gap && (kind != previous || kind == single) {
			words = append(words, ' ')
		}
		if previous = kind; kind != gap {
			words = append(words, string(r)...)
		}
	}
	if previous != gap {
		words = append(words, ' ')
	}
	return string(words)
}

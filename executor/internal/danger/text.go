package danger

import (
	_ "embed" // for the vocabulary
	"slices"
	"strings"
	"sync"
	"unicode"
)

//go:embed words.txt
var vocabulary string

// text is in lower case, with one space before and after each word.
type text string

type phrase struct {
	written string
	text    text
}

// aim is verbs that are dangerous near any of some objects.
type aim struct{ verbs, objects []phrase }

var classes = sync.OnceValues(func() (all map[string][]phrase, aims []aim) {
	all = map[string][]phrase{}
	split := func(listed string) []phrase { return phrasesOf(strings.Split(listed, " | ")...) }
	for line := range strings.Lines(vocabulary) {
		name, listed, ok := strings.Cut(strings.TrimSpace(line), ": ")
		if verbs, objects, _ := strings.Cut(listed, " > "); name == "aims" {
			aims = append(aims, aim{split(verbs), split(objects)})
		} else if ok && name[0] != '#' {
			all[name] = append(all[name], split(listed)...)
		}
	}
	for _, phrases := range all { // so that "order now" is found before "order"
		slices.SortStableFunc(phrases, func(a, b phrase) int { return len(b.text) - len(a.text) })
	}
	return all, aims
})

func class(name string) []phrase {
	all, _ := classes()
	return all[name]
}

func phrasesOf(written ...string) (phrases []phrase) {
	for _, one := range written {
		if said := spaced(one); strings.TrimSpace(string(said)) != "" {
			phrases = append(phrases, phrase{one, said})
		}
	}
	return phrases
}

// unspaced reports whether a character is of a script that joins its words, or their endings. Each such character
// counts as a word, so those scripts' phrases match anywhere.
func unspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

func spaced(written string) text {
	var b strings.Builder
	for _, r := range strings.ToLower(written) {
		switch {
		case unspaced(r) || r == '🗑':
			b.WriteString(" " + string(r) + " ")
		case unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark):
			b.WriteRune(r)
		default:
			b.WriteByte(' ')
		}
	}
	return text(" " + strings.Join(strings.Fields(b.String()), " ") + " ")
}

func (t text) words() []string { return strings.Fields(string(t)) }

// weight counts words, and three characters of an unspaced script as one.
func (t text) weight() int {
	thirds := 0
	for _, word := range t.words() {
		if thirds++; !strings.ContainsFunc(word, unspaced) {
			thirds += 2
		}
	}
	return thirds / 3
}

func (t text) first(phrases []phrase, has func(t, phrase string) bool) string {
	if i := slices.IndexFunc(phrases, func(p phrase) bool { return has(string(t), string(p.text)) }); i >= 0 {
		return phrases[i].written
	}
	return ""
}

// find returns the first of the phrases that the text has, as it is written; "" if it has none.
func (t text) find(phrases []phrase) string     { return t.first(phrases, strings.Contains) }
func (t text) startsWith(phrases []phrase) bool { return t.first(phrases, strings.HasPrefix) != "" }
func (t text) endsWith(phrases []phrase) bool   { return t.first(phrases, strings.HasSuffix) != "" }

func (t text) is(phrases []phrase) bool {
	return slices.ContainsFunc(phrases, func(p phrase) bool { return p.text == t })
}

func (t text) without(phrases []phrase) text {
	for _, p := range phrases {
		t = text(strings.ReplaceAll(string(t), string(p.text), " "))
	}
	return t
}

// around cuts the text at a phrase, as it is written.
func (t text) around(written string) (before, after text) {
	left, right, _ := strings.Cut(string(t), string(spaced(written)))
	return text(left + " "), text(" " + right)
}

// aimed returns the words from a dangerous verb to its object, as in "cancel my old order"; "" if it has none.
func (t text) aimed() string {
	const mostBetween = 2
	_, aims := classes()
	for _, a := range aims {
		first, second := t.find(a.verbs), t.find(a.objects)
		if first == "" || second == "" {
			continue
		}
		if before, _ := t.around(first); before.find(a.objects) != "" {
			first, second = second, first
		}
		_, rest := t.around(first)
		if between, after := rest.around(second); between.weight() <= mostBetween && !after.startsWith(class("topics")) {
			return first + string(between) + second
		}
	}
	return ""
}

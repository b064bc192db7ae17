package lexicon

import (
	"strings"
	"sync"
)

// endings are those by which a verb, its participles and its nouns differ, the longest first.
var endings = []string{"ational", "ations", "ional", "ation", "ment", "ance", "ence", "ing", "ion", "ive", "ant", "ent", "ied", "ed", "al", "ly", "y", "e"}

// Roots gives a text's key with each word cut to its root, so that "approve" meets "Approved" and "approval".
func Roots(text string) Key { return KeyOf(text).Roots() }

// Roots cuts each of a key's words to its root.
func (k Key) Roots() Key {
	if k == "" {
		return ""
	}
	out := append(make([]byte, 0, len(k)), ' ')
	for word := range strings.FieldsSeq(string(k)) {
		out = append(append(out, root(word)...), ' ')
	}
	return Key(out)
}

func root(word string) string {
	const shortest = 3
	if word[0] < 'a' || word[0] > 'z' || unsplit[word] {
		return word
	}
	for _, ending := range endings {
		// The longer endings are also parts of short words: "client", "local".
		least := shortest
		if ending != "e" && ending != "ed" && ending != "ing" && ending != "ied" && ending != "y" {
			least += 2
		}
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= least {
			word = rest
			break
		}
	}
	if rest, ok := strings.CutSuffix(word, "at"); ok && len(rest) > shortest+1 { // "activate", "activation"
		word = rest
	}
	if n := len(word); n > shortest && (word[n-1] == word[n-2] || word[n-1] == 'e') {
		word = word[:n-1]
	}
	return word
}

var unsplit = wordSet("own_root")

var akin = sync.OnceValue(func() map[Key][]Key {
	groups, alike := map[string][]Key{}, map[Key][]Key{}
	for _, class := range []string{"akin", "same"} {
		for _, p := range Get(class).index().phrases {
			groups[class+p.tag] = append(groups[class+p.tag], p.key.Roots())
		}
	}
	for _, group := range groups {
		for _, roots := range group {
			alike[roots] = append(alike[roots], group...)
		}
	}
	return alike
})

// Akin gives the roots of the words that people use in the place of some others.
func Akin(roots Key) []Key { return akin()[roots] }

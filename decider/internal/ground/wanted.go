package ground

import (
	"slices"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
)

// wanted is a description with its keys.
type wanted struct {
	phrase.Description
	name, scope, outer lexicon.Key
	// synonyms are other words for the name, and pictured is what an icon of that name stands for.
	synonyms, pictured []lexicon.Key
	// variants have a synonym in the place of one word.
	variants []lexicon.Key
	// words is the name's words without glue; nil if they have to be taken as they stand.
	words []lexicon.Key
	// An element can agree only if it has one of the needles, or if its name is a part of the whole.
	needles  []signature
	spelling spelling
	whole    signature
}

func newWanted(d phrase.Description) *wanted {
	w := &wanted{Description: d, name: lexicon.KeyOf(d.Name), scope: lexicon.KeyOf(d.Scope), outer: lexicon.KeyOf(d.Outer)}
	if w.synonyms = lexicon.Synonyms(w.name); d.Quoted && w.name != " x " && strings.ContainsFunc(d.Name, unicode.IsLetter) {
		w.synonyms = nil
	}
	if w.name == " x " {
		w.synonyms = slices.Concat(w.synonyms, []lexicon.Key{" × ", " ✕ ", " ✖ ", " close "})
	}
	if !d.Quoted {
		w.words = glue.Strip(w.name).Words()
		w.pictured = lexicon.Icons(w.name)
		w.variants = variantsOf(w.name)
	}
	w.whole.add(d.Name)
	sought := slices.Concat([]lexicon.Key{glue.Strip(w.name)}, w.synonyms, w.pictured, w.variants)
	w.needles, w.spelling = needlesOf(sought), spellingOf(sought)
	return w
}

func (w *wanted) isCalled(name lexicon.Key) bool {
	return w.name.Equal(name) || slices.ContainsFunc(w.synonyms, name.Equal)
}

// isNameIn reports whether a name is the one wanted, or another word for it, followed by the scope.
func (w *wanted) isNameIn(name lexicon.Key) bool {
	rest := glue.Strip(name.Without(w.scope))
	starts := func(own lexicon.Key) bool { return name.StartsWith(own) && rest.Equal(own) }
	return starts(w.name) || slices.ContainsFunc(w.synonyms, starts)
}

func variantsOf(name lexicon.Key) []lexicon.Key {
	words := name.Words()
	if len(words) < 2 || len(words) > 4 {
		return nil
	}
	var variants []lexicon.Key
	for i, word := range words {
		for _, other := range lexicon.Synonyms(word) {
			variants = append(variants, join(slices.Concat(words[:i], []lexicon.Key{other}, words[i+1:])))
		}
	}
	return variants
}

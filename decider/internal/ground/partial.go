package ground

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
)

// partial says how a longer name still names the thing described. "Extra large" is not "large",
// "Save as draft" is not "save", and "Version 2" is not "version".
func (p *Page) partial(it *item, name lexicon.Key, quoted bool) Feature {
	whole := it.heart()
	if it.head.Contains(name) {
		whole = it.head
	}
	extra := whole.Without(name)
	switch {
	case it.GetRole() == "checkbox" && whole.Len() >= 4 && (extra.Len() >= 3 || name.Len() >= 3):
		return when(!negation.In(extra) && !hasDigit(extra), partOfSentence) // such as "I agree to the terms"
	case extra == "":
		return noAgreement
	case it.GetRole() == "button" && whole.StartsWith(name) && filler.Is(extra),
		it.GetHref() != "" && !quoted && (whole.EndsWith(name) && linkVerbs.Is(extra) || whole.StartsWith(name) && linkNouns.Is(extra)):
		return withoutFiller
	case it.GetHref() != "" && whole.StartsWith(name) && glue.Is(extra.Words()[0]) && !hasDigit(extra):
		return partOfLink // the first half of "Backup plans and their costs"
	case Field.Has(it.Element) && whole.StartsWith(name) && extra.StartsWith(" or "):
		return partOfLabel // "Username or email address"
	case Field.Has(it.Element) && it.GetName() == it.GetPlaceholder() && whole.StartsWith(name) && extra.StartsWith(" by "):
		return partOfLabel // "Filter by name or email"
	case changesMeaning.In(extra) || hasDigit(extra):
		return noAgreement
	case name == " search " && IsSearchField(it.Element): // "Search the manual"
		return withoutFiller
	case it.GetRole() == "checkbox" && whole.StartsWith(name) && !quoted && !particles.Is(extra) && sequels.Starts(lexicon.Tokenize(string(extra), nil)):
		return partOfSentence // "Stop on error", "Remember me"
	case Field.Has(it.Element) || List.Has(it.Element) && it.GetRole() != "button":
		return when(!whole.StartsWith(name) || !otherFields.Is(extra), partOfLabel)
	case quoted || Choice.Has(it.Element) || particles.Is(extra) || splitsCompound(it.GetName(), name):
		return noAgreement
	case it.GetHref() != "" && name.Len() == 1:
		// On the pages of Oak, "Tutorial" is "Oak tutorial". Elsewhere, "Tray" is not "Oak tray".
		return when(whole.EndsWith(name) && p.title.Contains(extra) && !p.title.Contains(whole), partOfLink)
	case it.GetHref() != "":
		return when(extra.Len() <= name.Len()+1, partOfLink)
	}
	return when(whole.StartsWith(name) && extra.Len() <= 2, startOfButton)
}

// splitsCompound reports whether the words are only a part of one such as "order_items" or "non-stop".
func splitsCompound(name string, words lexicon.Key) bool {
	for field := range strings.FieldsSeq(name) {
		if strings.ContainsAny(field, "-_") {
			if compound := lexicon.KeyOf(field); !words.Contains(compound) && slices.ContainsFunc(compound.Words(), words.Contains) {
				return true
			}
		}
	}
	return false
}

func hasDigit(key lexicon.Key) bool { return strings.ContainsAny(string(key), "0123456789") }

// reworded finds a name whose words the description has in another order or form, or with gaps.
func reworded(it *item, w *wanted) Feature {
	name := it.heart()
	if len(w.words) == 0 || name.Len() > 2*len(w.words)+1 ||
		slices.ContainsFunc(w.words, func(word lexicon.Key) bool { return !strings.Contains(string(name), root(word)) }) {
		return noAgreement
	}
	words := glue.Strip(name).Words()
	missing := slices.DeleteFunc(slices.Clone(words), func(word lexicon.Key) bool { return slices.Contains(w.words, word) })
	switch whole := len(words) == len(w.words); {
	case whole && slices.Equal(words, w.words):
		return reordered
	case whole && len(missing) == 0:
		return when(!directed.In(name) && !hasDigit(name), reordered)
	case whole:
		// Only in a longer link: "Booking" is not "Book".
		return when(len(words) > 1 && it.GetHref() != "" && slices.EqualFunc(words, w.words, sameVerb), otherForm)
	case len(w.words) < 2 || len(words)-len(missing) != len(w.words) || len(missing) > len(w.words) || it.GetRole() == "button":
		return noAgreement
	}
	inOrder := slices.Equal(slices.DeleteFunc(words, func(word lexicon.Key) bool { return slices.Contains(missing, word) }), w.words)
	extra := join(missing)
	return when(inOrder && !changesMeaning.In(extra) && !hasDigit(extra) && !splitsCompound(it.GetName(), w.name), withGaps)
}

// root is a word without the endings by which "create" and "creating", or "log" and "logging", differ.
// It keeps the key's leading space. "Closed" is a state and "Close" an action, so -ed is no such ending.
func root(word lexicon.Key) string {
	text := strings.TrimSuffix(string(word), " ")
	if stem, ok := strings.CutSuffix(text, "ing"); ok && len(stem) > 2 {
		text = stem
	}
	if n := len(text); n > 2 && (text[n-1] == 'e' || text[n-1] == text[n-2] && 'a' <= text[n-1] && text[n-1] <= 'z') {
		text = text[:n-1]
	}
	return text
}

func sameVerb(a, b lexicon.Key) bool {
	return a == b || root(a) == root(b) && strings.HasSuffix(string(a), "ing ") != strings.HasSuffix(string(b), "ing ")
}

func join(words []lexicon.Key) lexicon.Key {
	var joined lexicon.Key = " "
	for _, word := range words {
		joined += word[1:]
	}
	return joined
}

// HasForm reports whether a name has a word, with or without "-ing".
func HasForm(name, word lexicon.Key) bool {
	return slices.ContainsFunc(name.Words(), func(own lexicon.Key) bool { return sameVerb(own, word) })
}

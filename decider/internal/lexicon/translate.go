package lexicon

import (
	"slices"
	"unicode/utf8"
)

const (
	// maxCompound is the most characters in a Chinese name that is translated word by word.
	maxCompound = 10
	// maxTranslations keeps a name of several words with many meanings each from slowing a decision.
	maxTranslations = 36
)

// translations gives the English names that a Chinese compound may have: "new issue" for 新建问题. Every
// character must be accounted for, so that no name matches on a part of its meaning.
func translations(key Key) []Key {
	if !chinese(key) || key.Len() < 2 || key.Len() > maxCompound {
		return nil
	}
	parts := meanings(key.Words())
	if len(parts) < 2 || len(parts) > 3 {
		return nil
	}
	names := combine(parts)
	// English often has the words the other way round, as in "Edit user" for 用户编辑.
	if len(parts) == 2 {
		slices.Reverse(parts)
		names = append(names, combine(parts)...)
	}
	return names
}

// meanings cuts characters into known words, the longest first, and gives the English for each.
func meanings(characters []Key) [][]Key {
	for n := len(characters); n > 0; n-- {
		word := Key(" ")
		for _, character := range characters[:n] {
			word += character[1:]
		}
		english := slices.DeleteFunc(listedSynonyms(word), chinese)
		if n == 1 && !chinese(word) {
			english = []Key{word}
		}
		if len(english) == 0 {
			continue
		}
		if rest := meanings(characters[n:]); len(rest) > 0 || n == len(characters) {
			return append([][]Key{english}, rest...)
		}
	}
	return nil
}

func combine(parts [][]Key) []Key {
	names := []Key{" "}
	for _, part := range parts {
		var longer []Key
		for _, name := range names {
			for _, word := range part {
				longer = append(longer, name+word[1:])
			}
		}
		names = longer[:min(len(longer), maxTranslations)]
	}
	return names
}

func chinese(key Key) bool {
	for _, r := range key {
		if r >= utf8.RuneSelf && IsHan(r) {
			return true
		}
	}
	return false
}

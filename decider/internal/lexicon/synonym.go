package lexicon

import (
	"slices"
	"sync"
)

var (
	same, icons = Get("same"), Get("icon")
	// groups is the keys of the class "same", by tag.
	groups = sync.OnceValue(func() map[string][]Key {
		keys := map[string][]Key{}
		for _, p := range same.index().phrases {
			keys[p.tag] = append(keys[p.tag], p.key)
		}
		return keys
	})
)

// Synonyms gives the other names for what a key names.
func Synonyms(key Key) []Key {
	if listed := listedSynonyms(key); len(listed) > 0 {
		return listed
	}
	return translations(key)
}

func listedSynonyms(key Key) []Key {
	phrases := same.spelled(key)
	// "Login" is a button and a field, but "log in" only the button.
	if i := slices.IndexFunc(phrases, func(p phrase) bool { return p.key == key }); i >= 0 && key.Len() > 1 {
		phrases = phrases[i : i+1]
	}
	var found []Key
	for _, p := range phrases {
		if p.key.Equal(key) {
			found = appendGroup(found, p.tag, key)
		}
	}
	return found
}

// Icons gives the names that a control has if it shows the picture that a key names: "delete" for "trash".
func Icons(key Key) []Key {
	var found []Key
	for _, p := range icons.spelled(key) {
		found = appendGroup(found, p.tag, key)
	}
	return found
}

func appendGroup(keys []Key, tag string, but Key) []Key {
	for _, key := range groups()[tag] {
		if key != but && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

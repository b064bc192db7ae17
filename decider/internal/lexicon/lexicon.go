// Package lexicon is the built-in decider's vocabulary, and the two ways in which it cuts text: into a
// goal's tokens, and into the keys by which names are compared. The words are all in the data files.
package lexicon

import (
	"slices"
)

// Class is a set of phrases that play one part, in any language.
type Class struct {
	// number is the class's place in a classSet.
	number uint8
	// index is built on first use, which a daemon that decides nothing never comes to.
	index func() *index
}

// index has the longest phrases first, in all its parts: by first token, last token and letters.
type index struct {
	phrases                    []phrase
	byFirst, byLast, byLetters map[string][]phrase
}

type phrase struct {
	tokens    []Token
	text, tag string
	key       Key
}

// classSet lets Prefix refuse most words without a look-up. Classes may share a place in it.
type classSet [256]bool

var classes = load()

// Get returns a class. A name that the data files lack is a bug, and panics.
func Get(name string) *Class {
	class, ok := classes[name]
	if !ok {
		panic("lexicon: no class " + name)
	}
	return class
}

// Prefix gives the length and the tag of the longest phrase that the tokens start with; 0 for none.
func (c *Class) Prefix(tokens []Token) (length int, tag string) {
	if len(tokens) == 0 || tokens[0].opens == nil || !tokens[0].opens[c.number] {
		return 0, ""
	}
	for _, p := range c.index().byFirst[tokens[0].Word] {
		if len(p.tokens) <= len(tokens) && sameWords(p.tokens, tokens[:len(p.tokens)]) && (len(p.tokens) == len(tokens) || !tokens[len(p.tokens)].Joined) {
			return len(p.tokens), p.tag
		}
	}
	return 0, ""
}

// Suffix is Prefix for the end of the tokens.
func (c *Class) Suffix(tokens []Token) (length int, tag string) {
	if len(tokens) == 0 {
		return 0, ""
	}
	for _, p := range c.index().byLast[tokens[len(tokens)-1].Word] {
		if from := len(tokens) - len(p.tokens); from >= 0 && sameWords(p.tokens, tokens[from:]) {
			return len(p.tokens), p.tag
		}
	}
	return 0, ""
}

// Starts reports whether the tokens start with a phrase of the class.
func (c *Class) Starts(tokens []Token) bool {
	length, _ := c.Prefix(tokens)
	return length > 0
}

// Whole reports whether the tokens are just one phrase of the class, and gives its tag.
func (c *Class) Whole(tokens []Token) (tag string, ok bool) {
	length, tag := c.Prefix(tokens)
	return tag, length > 0 && length == len(tokens)
}

// Index gives where the first phrase of the class starts among the tokens, or -1.
func (c *Class) Index(tokens []Token) int {
	for i := range tokens {
		if c.Starts(tokens[i:]) {
			return i
		}
	}
	return -1
}

// Is reports whether a key is that of a phrase of the class.
func (c *Class) Is(key Key) bool {
	return slices.ContainsFunc(c.spelled(key), func(p phrase) bool { return p.key.Equal(key) })
}

// In reports whether a key contains a phrase of the class.
func (c *Class) In(key Key) bool {
	return slices.ContainsFunc(c.index().phrases, func(p phrase) bool { return key.Contains(p.key) })
}

// Strip removes every phrase of the class from a key.
func (c *Class) Strip(key Key) Key {
	for _, p := range c.index().phrases {
		key = key.Without(p.key)
	}
	return key
}

// Texts gives the phrases that have a tag, as they are written.
func (c *Class) Texts(tag string) []string {
	var texts []string
	for _, p := range c.index().phrases {
		if p.tag == tag {
			texts = append(texts, p.text)
		}
	}
	return texts
}

// spelled gives the phrases that have a key's letters, however they are spaced.
func (c *Class) spelled(key Key) []phrase {
	var room [64]byte
	return c.index().byLetters[string(appendLetters(room[:0], key))]
}

func appendLetters(letters []byte, key Key) []byte {
	for i := range len(key) {
		if key[i] != ' ' {
			letters = append(letters, key[i])
		}
	}
	return letters
}

func sameWords(phrase, tokens []Token) bool {
	for i := range phrase {
		if phrase[i].Word != tokens[i].Word || tokens[i].Given {
			return false
		}
	}
	return true
}

// Package lexicon is the built-in decider's vocabulary, and the two ways in which it cuts text: into a
// goal's tokens, and into the keys by which names are compared. The words are all in the data files.
package lexicon

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
)

//go:embed *.txt
var files embed.FS

// Class is a set of phrases that play one part, in any language.
type Class struct {
	// phrases has the longest first, and byFirst indexes them by their first token.
	phrases []phrase
	byFirst map[string][]phrase
}

type phrase struct {
	tokens    []Token
	text, tag string
	key       Key
}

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
	if len(tokens) == 0 {
		return 0, ""
	}
	for _, p := range c.byFirst[tokens[0].Word] {
		if len(p.tokens) <= len(tokens) && sameWords(p.tokens, tokens[:len(p.tokens)]) {
			return len(p.tokens), p.tag
		}
	}
	return 0, ""
}

// Suffix is Prefix for the end of the tokens.
func (c *Class) Suffix(tokens []Token) (length int, tag string) {
	for _, p := range c.phrases {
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
	return slices.ContainsFunc(c.phrases, func(p phrase) bool { return p.key.Equal(key) })
}

// In reports whether a key contains a phrase of the class.
func (c *Class) In(key Key) bool {
	return slices.ContainsFunc(c.phrases, func(p phrase) bool { return key.Contains(p.key) })
}

// Strip removes every phrase of the class from a key.
func (c *Class) Strip(key Key) Key {
	for _, p := range c.phrases {
		key = key.Without(p.key)
	}
	return key
}

// Synonyms gives the other names for what a key names.
func Synonyms(key Key) []Key {
	var found []Key
	all := Get("same").phrases
	for _, p := range all {
		if !p.key.Equal(key) {
			continue
		}
		for _, other := range all {
			if other.tag == p.tag && other.key != key {
				found = append(found, other.key)
			}
		}
		// A name in two groups belongs to the one that spells it as the key does.
		if p.key == key {
			break
		}
	}
	return found
}

func sameWords(a, b []Token) bool {
	return slices.EqualFunc(a, b, func(x, y Token) bool { return x.Word == y.Word })
}

func load() map[string]*Class {
	written := read()
	loaded := map[string]*Class{}
	for name := range written {
		class := &Class{phrases: expand(written, name), byFirst: map[string][]phrase{}}
		for i := range class.phrases {
			p := &class.phrases[i]
			p.tokens, p.key = Tokenize(p.text, nil), KeyOf(p.text)
		}
		slices.SortStableFunc(class.phrases, func(a, b phrase) int { return len(b.tokens) - len(a.tokens) })
		for _, p := range class.phrases {
			class.byFirst[p.tokens[0].Word] = append(class.byFirst[p.tokens[0].Word], p)
		}
		loaded[name] = class
	}
	return loaded
}

func expand(written map[string][]phrase, name string) []phrase {
	var phrases []phrase
	for _, p := range written[name] {
		if other, ok := strings.CutPrefix(p.text, "@"); ok {
			phrases = append(phrases, expand(written, other)...)
		} else {
			phrases = append(phrases, p)
		}
	}
	return phrases
}

// read returns the phrases of every data file by class, as they are written.
func read() map[string][]phrase {
	written := map[string][]phrase{}
	names, _ := fs.Glob(files, "*.txt") // the pattern is well formed, and the files are embedded
	for _, file := range names {
		data, _ := files.ReadFile(file)
		for line := range strings.Lines(string(data)) {
			head, body, ok := strings.Cut(strings.TrimSpace(line), ": ")
			if !ok || strings.HasPrefix(head, "#") {
				continue
			}
			name, tag, _ := strings.Cut(head, " ")
			for text := range strings.SplitSeq(body, " | ") {
				written[name] = append(written[name], phrase{text: text, tag: tag})
			}
		}
	}
	return written
}

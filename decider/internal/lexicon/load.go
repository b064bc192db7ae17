package lexicon

import (
	"embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
)

//go:embed *.txt
var files embed.FS

// written is the phrases of every data file by class, as they are written.
var written = read()

func read() map[string][]phrase {
	phrases := map[string][]phrase{}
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
				phrases[name] = append(phrases[name], phrase{text: text, tag: tag})
			}
		}
	}
	return phrases
}

// wordSet serves the classes that cutting text itself depends on.
func wordSet(class string) map[string]bool {
	words := map[string]bool{}
	for _, p := range written[class] {
		words[p.text] = true
	}
	return words
}

func load() map[string]*Class {
	loaded := map[string]*Class{}
	for number, name := range slices.Sorted(maps.Keys(written)) {
		loaded[name] = &Class{number: uint8(number), index: sync.OnceValue(func() *index { return newIndex(expand(name)) })}
	}
	return loaded
}

// openers has, for each word, the set of the classes with a phrase that starts with it.
var openers = sync.OnceValue(func() map[string]*classSet {
	opened := map[string]*classSet{}
	for _, class := range classes {
		for word := range class.index().byFirst {
			if opened[word] == nil {
				opened[word] = new(classSet)
			}
			opened[word][class.number] = true
		}
	}
	return opened
})

func newIndex(phrases []phrase) *index {
	class := &index{phrases: phrases, byFirst: map[string][]phrase{}, byLast: map[string][]phrase{}, byLetters: map[string][]phrase{}}
	for i := range phrases {
		p := &phrases[i]
		p.tokens, p.key = cut(p.text, nil), KeyOf(p.text)
	}
	slices.SortStableFunc(phrases, func(a, b phrase) int { return len(b.tokens) - len(a.tokens) })
	for _, p := range phrases {
		first, last, letters := p.tokens[0].Word, p.tokens[len(p.tokens)-1].Word, string(appendLetters(nil, p.key))
		class.byFirst[first] = append(class.byFirst[first], p)
		class.byLast[last] = append(class.byLast[last], p)
		class.byLetters[letters] = append(class.byLetters[letters], p)
	}
	return class
}

func expand(name string) []phrase {
	if len(written[name]) == 0 {
		panic("lexicon: no class " + name)
	}
	var phrases []phrase
	for _, p := range written[name] {
		if other, ok := strings.CutPrefix(p.text, "@"); ok && other != "" {
			phrases = append(phrases, expand(other)...)
		} else {
			phrases = append(phrases, p)
		}
	}
	return phrases
}

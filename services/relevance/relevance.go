// Package relevance scores pieces of a page by the words that they share with a goal, in English or
// Chinese. A word that few pieces have counts for more.
package relevance

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// contextWeight is what a word counts for beside a piece's own text, rather than in it.
const contextWeight = 0.4

// Index collects pieces and scores them against one goal.
type Index struct {
	terms map[string]int
	// spread counts the pieces that have each term, and last numbers the latest of them, from 1.
	spread, last []int
	hits         []hit
	pieces       int
}

type hit struct {
	piece, term int
	weight      float64
}

// New returns an empty index for a goal.
func New(goal string) *Index {
	x := &Index{terms: map[string]int{}}
	eachTerm(goal, func(term string) {
		if _, known := x.terms[term]; !known {
			x.terms[term] = len(x.terms)
		}
	})
	x.spread, x.last = make([]int, len(x.terms)), make([]int, len(x.terms))
	return x
}

// Mentions reports whether the goal has any word of a text.
func (x *Index) Mentions(text string) (found bool) {
	eachTerm(text, func(term string) {
		_, known := x.terms[term]
		found = found || known
	})
	return found
}

// Add adds a piece: its own text, and the text around it.
func (x *Index) Add(own string, context ...string) {
	x.pieces++
	first := len(x.hits)
	if total := x.match(own, 1); total > 0 {
		// Text that the goal names whole beats longer text with the same words in it.
		share := float64(len(x.hits)-first) / float64(total)
		for i := first; i < len(x.hits); i++ {
			x.hits[i].weight += share
		}
	}
	for _, text := range context {
		x.match(text, contextWeight)
	}
}

// match records the goal's terms in text, once each for a piece, and returns how many terms text has.
func (x *Index) match(text string, weight float64) (total int) {
	eachTerm(text, func(term string) {
		total++
		if t, ok := x.terms[term]; ok && x.last[t] != x.pieces {
			x.last[t] = x.pieces
			x.spread[t]++
			x.hits = append(x.hits, hit{x.pieces - 1, t, weight})
		}
	})
	return total
}

// Scores returns each piece's score, in the order of adding; 0 for one with no word of the goal.
func (x *Index) Scores() []float64 {
	scores := make([]float64, x.pieces)
	for _, h := range x.hits {
		scores[h.piece] += h.weight * math.Log(float64(x.pieces+1)/float64(x.spread[h.term]))
	}
	return scores
}

// eachTerm gives the stems of text's words. Chinese has no spaces, so there it gives each character
// and each pair of neighbours.
func eachTerm(text string, yield func(string)) {
	text = strings.ToLower(text)
	word, previousHan := -1, -1
	for i, r := range text {
		han := r >= utf8.RuneSelf && unicode.Is(unicode.Han, r)
		inWord := !han && (unicode.IsLetter(r) || unicode.IsDigit(r))
		switch {
		case inWord && word < 0:
			word = i
		case !inWord && word >= 0:
			yield(stem(text[word:i]))
			word = -1
		}
		if !han {
			previousHan = -1
			continue
		}
		end := i + utf8.RuneLen(r)
		yield(text[i:end])
		if previousHan >= 0 {
			yield(text[previousHan:end])
		}
		previousHan = i
	}
	if word >= 0 {
		yield(stem(text[word:]))
	}
}

// stem drops the commonest English endings. It need only give two forms of a word the same result.
func stem(word string) string {
	const shortest = 3
	for _, ending := range [...]string{"s", "ing", "ed", "e", "i", "y"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= shortest && (ending != "s" || !strings.HasSuffix(rest, "s")) {
			word = rest
		}
	}
	return word
}

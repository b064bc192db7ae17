// Package mask finds secrets in text, in whatever form a page has given them, and puts their names there.
package mask

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/services/secrets"
)

// Secret is a value to be masked, and the name to show for it.
type Secret struct{ Name, Value string }

// Masker masks a fixed set of secrets. A nil one masks nothing.
type Masker struct {
	secrets []Secret
	// exact and bare index the needles, with and without their punctuation, by each three letters in them.
	exact, bare index
}

type index map[uint64][]place

type place struct {
	needle *needle
	at     int
}

func key(three []letter) uint64 {
	return uint64(three[0].r)<<42 | uint64(three[1].r)<<21 | uint64(three[2].r)
}

// New returns a masker of these secrets.
func New(all ...Secret) *Masker {
	m := &Masker{secrets: all, exact: index{}, bare: index{}}
	for _, secret := range all {
		for _, form := range spellings(secret.Value) {
			chars := readings(form)[0]
			m.exact.add(&needle{passage{chars, letters(chars, false)}, secret.Name})
			// Without its punctuation, a short value or a single word is too like the page's own text.
			if bare := (passage{chars, letters(chars, true)}); len(bare.letters) >= anyPiece || len(bare.letters) >= distinct && !bare.oneWord(0, len(bare.letters)) {
				m.bare.add(&needle{bare, secret.Name})
			}
		}
	}
	return m
}

func (x index) add(n *needle) {
	for at := 0; at+seed <= len(n.letters); at++ {
		k := key(n.letters[at:])
		x[k] = append(x[k], place{n, at})
	}
}

// Span is the bytes of a text that give a secret away.
type Span struct {
	From, To int
	Name     string
}

// find adds the spans of the longest runs that the text shares with a needle.
func (x index) find(spans []Span, text passage) []Span {
	have := text.letters
	for i := 0; len(x) > 0 && i+seed <= len(have); i++ {
		for _, p := range x[key(have[i:])] {
			want := p.needle.letters
			if i > 0 && p.at > 0 && have[i-1].r == want[p.at-1].r {
				continue // within a run that began earlier
			}
			n := seed
			for i+n < len(have) && p.at+n < len(want) && have[i+n].r == want[p.at+n].r {
				n++
			}
			if p.needle.givenAway(text, i, p.at, n) {
				spans = append(spans, Span{int(text.chars[have[i].at].from), int(text.chars[have[i+n-1].at].to), p.needle.name})
			}
		}
	}
	return spans
}

// find returns the spans of a text, in order and apart.
func (m *Masker) find(text string) []Span {
	var spans []Span
	for _, chars := range readings(text) {
		spans = m.exact.find(spans, passage{chars, letters(chars, false)})
		spans = m.bare.find(spans, passage{chars, letters(chars, true)})
	}
	for _, secret := range m.secrets { // one made of separators has too few letters to be indexed
		for at := 0; strings.ContainsAny(secret.Value, "+|") && strings.Contains(text[at:], secret.Value); {
			from := at + strings.Index(text[at:], secret.Value)
			at = from + len(secret.Value)
			spans = append(spans, Span{from, at, secret.Name})
		}
	}
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Or(a.From-b.From, b.To-a.To, strings.Compare(a.Name, b.Name)) })
	var apart []Span
	for _, span := range spans {
		if last := len(apart) - 1; last >= 0 && span.From < apart[last].To {
			apart[last].To = max(apart[last].To, span.To)
		} else {
			apart = append(apart, span)
		}
	}
	return apart
}

// Find returns the spans of each of some texts, which are read as one: a secret may be split over them.
func (m *Masker) Find(texts []string) [][]Span {
	found := make([][]Span, len(texts))
	if m == nil {
		return found
	}
	spans, start := m.find(strings.Join(texts, "\n")), 0
	for i, text := range texts {
		end := start + len(text)
		for len(spans) > 0 && spans[0].To <= start {
			spans = spans[1:]
		}
		for j := 0; j < len(spans) && spans[j].From < end && text != ""; j++ {
			found[i] = append(found[i], Span{max(spans[j].From, start) - start, min(spans[j].To, end) - start, spans[j].Name})
		}
		start = end + 1
	}
	return found
}

func replace(text string, spans []Span, with func(name string) string) string {
	var b strings.Builder
	at := 0
	for _, span := range spans {
		b.WriteString(text[at:span.From] + with(span.Name))
		at = span.To
	}
	return b.String() + text[at:]
}

// Text masks a text.
func (m *Masker) Text(text string) string {
	return replace(text, m.Find([]string{text})[0], secrets.Placeholder)
}

// FileName masks a file's name, with a placeholder that any file system takes.
func (m *Masker) FileName(name string) string {
	return replace(name, m.Find([]string{name})[0], func(secret string) string { return "secret-" + secret })
}

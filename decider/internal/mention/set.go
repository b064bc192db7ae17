package mention

import (
	"iter"
	"math/bits"
)

// MaxTerms is the most words that can be held against a page.
const MaxTerms = 128

// Set is some of the terms, by their indexes.
type Set [MaxTerms / 64]uint64

// Span is the terms from one index up to another.
func Span(from, to int) (s Set) {
	for i := max(from, 0); i < min(to, MaxTerms); i++ {
		s[i/64] |= 1 << (i % 64)
	}
	return s
}

// One is a single term.
func One(i int) Set { return Span(i, i+1) }

// With gives the terms of either set.
func (s Set) With(others ...Set) Set {
	for _, other := range others {
		s[0], s[1] = s[0]|other[0], s[1]|other[1]
	}
	return s
}

// And gives the terms of both sets.
func (s Set) And(other Set) Set { return Set{s[0] & other[0], s[1] & other[1]} }

// Without gives the terms that are in none of the others.
func (s Set) Without(others ...Set) Set {
	for _, other := range others {
		s[0], s[1] = s[0]&^other[0], s[1]&^other[1]
	}
	return s
}

// Empty reports whether the set has no term.
func (s Set) Empty() bool { return s == Set{} }

// Meets reports whether two sets share a term.
func (s Set) Meets(other Set) bool { return !s.And(other).Empty() }

// Within reports whether another set has all of this one's terms.
func (s Set) Within(other Set) bool { return s.Without(other).Empty() }

// Has reports whether a term is in the set.
func (s Set) Has(i int) bool { return i >= 0 && i < MaxTerms && s[i/64]>>(i%64)&1 == 1 }

// Len counts the terms.
func (s Set) Len() int { return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) }

// All gives the indexes in order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for half, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*half + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Last gives the highest index; -1 if there is none.
func (s Set) Last() int {
	if s[1] != 0 {
		return 63 + bits.Len64(s[1])
	}
	return bits.Len64(s[0]) - 1
}

// First gives the lowest index; -1 if there is none.
func (s Set) First() int {
	for i := range s.All() {
		return i
	}
	return -1
}

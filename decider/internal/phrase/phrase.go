// Package phrase takes the words for an element apart: its name, its kind, its position and where it is.
// Words often allow several such descriptions. All are given, and the page decides among them.
package phrase

import (
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
)

var (
	article, definite, possessive      = lexicon.Get("article"), lexicon.Get("definite"), lexicon.Get("possessive")
	role, thing, scopeNoun, place      = lexicon.Get("role"), lexicon.Get("thing"), lexicon.Get("scope_noun"), lexicon.Get("place")
	within, owns, relation, beyond     = lexicon.Get("within"), lexicon.Get("owns"), lexicon.Get("relation"), lexicon.Get("outside_of")
	named, naming, colon, startsWith   = lexicon.Get("named"), lexicon.Get("naming"), lexicon.Get("colon"), lexicon.Get("starts_with")
	ordinal, number, numberSign, one   = lexicon.Get("ordinal"), lexicon.Get("number"), lexicon.Get("number_sign"), lexicon.Get("one")
	fromEnd, fixed, nth, measure       = lexicon.Get("from_end"), lexicon.Get("fixed"), lexicon.Get("nth"), lexicon.Get("measure")
	held, hasIn, ownPart, pointing     = lexicon.Get("held"), lexicon.Get("has_in"), lexicon.Get("own_part"), lexicon.Get("pointing")
	looks, idle, fieldName, credential = lexicon.Get("looks"), lexicon.Get("idle"), lexicon.Get("field_name"), lexicon.Get("credential")
	zhOf, zhFromEnd, zhPage            = lexicon.Get("zh_of"), lexicon.Get("zh_from_end"), lexicon.Get("zh_page")
)

// Phrase is some words.
type Phrase struct {
	source string
	tokens []lexicon.Token
}

// New makes a phrase of a text.
func New(text string) Phrase { return Phrase{text, lexicon.Tokenize(text, nil)} }

// Describe gives the ways to take any of some names, within a scope that may be empty.
func Describe(scope string, names ...string) (all []Description) {
	for _, name := range names {
		if scope == "" {
			all = append(all, New(name).Descriptions()...)
		} else {
			all = append(all, New(name).DescriptionsIn(New(scope))...)
		}
	}
	return all
}

// Empty reports whether the phrase has no words.
func (p Phrase) Empty() bool { return len(p.tokens) == 0 }

// String gives the phrase as it was written.
func (p Phrase) String() string {
	if p.Empty() {
		return ""
	}
	return p.source[p.tokens[0].From:p.last().To]
}

// Bare gives the phrase as it was written, but a lone quotation without its quotes.
func (p Phrase) Bare() string {
	if len(p.tokens) == 1 {
		return p.tokens[0].Text
	}
	return p.String()
}

// Quoted reports whether the phrase is one quotation.
func (p Phrase) Quoted() bool { return len(p.tokens) == 1 && p.tokens[0].Quoted }

func (p Phrase) last() lexicon.Token { return p.tokens[len(p.tokens)-1] }
func (p Phrase) from(i int) Phrase   { return Phrase{p.source, p.tokens[i:]} }
func (p Phrase) to(i int) Phrase     { return Phrase{p.source, p.tokens[:i]} }

// isName reports whether the i-th word is marked as a name, by quotes, a digit or a capital.
func (p Phrase) isName(i int) bool {
	t := p.tokens[i]
	return t.Literal() || t.Capital() || strings.ContainsAny(t.Word, "0123456789@")
}

// Number reads "3" and "three".
func Number(tokens []lexicon.Token) (int, bool) {
	if len(tokens) != 1 {
		return 0, false
	}
	digits, ok := number.Whole(tokens)
	if !ok {
		digits = tokens[0].Word
	}
	n, err := strconv.Atoi(digits)
	return n, err == nil && n > 0
}

// without takes a phrase of a class off the front, unless that would leave nothing.
func (p Phrase) without(class *lexicon.Class) Phrase {
	if n, _ := class.Prefix(p.tokens); n < len(p.tokens) {
		return p.from(n)
	}
	return p
}

// withoutLast is without for the end.
func (p Phrase) withoutLast(class *lexicon.Class) Phrase {
	if n, _ := class.Suffix(p.tokens); n < len(p.tokens) {
		return p.to(len(p.tokens) - n)
	}
	return p
}

func (p Phrase) is(class *lexicon.Class) bool {
	_, whole := class.Whole(p.tokens)
	return whole
}

func (p Phrase) ends(class *lexicon.Class) bool {
	n, _ := class.Suffix(p.tokens)
	return n > 0
}

// says reports whether a phrase of the class is among the words, and not capitalised as in a name.
func (p Phrase) says(class *lexicon.Class) bool {
	for i := range p.tokens {
		if class.Starts(p.tokens[i:]) && !p.tokens[i].Capital() {
			return true
		}
	}
	return false
}

func roleOf(p Phrase) string {
	_, tag := role.Suffix(p.tokens)
	return tag
}

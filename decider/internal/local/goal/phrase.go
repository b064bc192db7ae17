package goal

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

// Phrase is some of a goal's words.
type Phrase struct {
	source string
	tokens []lexicon.Token
}

// NewPhrase makes a phrase of a text.
func NewPhrase(text string) Phrase { return Phrase{text, lexicon.Tokenize(text, nil)} }

// Empty reports whether the phrase has no words.
func (p Phrase) Empty() bool { return len(p.tokens) == 0 }

// String gives the phrase as it was written.
func (p Phrase) String() string {
	if p.Empty() {
		return ""
	}
	if first := p.tokens[0]; first.Respelled {
		return first.Text + p.source[first.To:p.end()]
	}
	return p.source[p.start():p.end()]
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

// Literal gives the text that the phrase spells out. It fails for one that only describes a text, such
// as "my address" or "a short greeting".
func (p Phrase) Literal() (string, bool) {
	if n, _ := textNoun.Prefix(p.tokens); n > 0 && n < len(p.tokens) {
		p = p.from(n).without(colon)
	}
	switch {
	case p.Empty():
		return "", false
	case len(p.tokens) == 1 && (p.tokens[0].Literal() || len(p.tokens[0].Text) == 1):
		return p.Bare(), true
	case p.Quotes(), vague.Starts(p.tokens) && (!p.tokens[0].Capital() || len(p.tokens) == 1): // "My first post" is a title
		return "", false
	case definite.Starts(p.tokens) && p.tokens[0].Text == p.tokens[0].Word: // "The Hobbit" is a title
		return "", false
	}
	return p.String(), true
}

// Offset gives the place in a goal at which the phrase spells a text out; -1 if it does not.
func (p Phrase) Offset(goal, text string) int {
	if p.source != goal { // it was rewritten, or cut out of a word
		return strings.LastIndex(goal, text)
	}
	if i := strings.LastIndex(goal[p.start():p.end()], text); i >= 0 {
		return p.start() + i
	}
	return -1
}

// State reads a phrase such as "on" or "no".
func (p Phrase) State() (on, ok bool) {
	tag, ok := state.Whole(lexicon.Tokenize(p.Bare(), nil))
	return tag == "on", ok
}

func (p Phrase) start() int          { return p.tokens[0].From }
func (p Phrase) end() int            { return p.last().To }
func (p Phrase) last() lexicon.Token { return p.tokens[len(p.tokens)-1] }
func (p Phrase) from(i int) Phrase   { return Phrase{p.source, p.tokens[i:]} }
func (p Phrase) to(i int) Phrase     { return Phrase{p.source, p.tokens[:i]} }

// through extends a phrase to the end of a later one, with the words between them.
func (p Phrase) through(later Phrase) Phrase {
	end := p.end()
	between := lexicon.Tokenize(p.source[end:later.start()], nil)
	for i := range between {
		between[i].From += end
		between[i].To += end
	}
	return Phrase{p.source, slices.Concat(p.tokens, between, later.tokens)}
}

func numberOf(tokens []lexicon.Token) (int, bool) {
	if len(tokens) != 1 {
		return 0, false
	}
	digits, ok := number.Whole(tokens)
	if !ok {
		digits = tokens[0].Word
	}
	n, err := strconv.Atoi(digits)
	if err != nil || n < 1 {
		return 0, false
	}
	return n, true
}

// Quotes reports whether there is a quotation among the phrase's words.
func (p Phrase) Quotes() bool {
	return slices.ContainsFunc(p.tokens, func(t lexicon.Token) bool { return t.Quoted })
}

// Splits gives every way to cut the phrase in two, the longest first part first.
func (p Phrase) Splits() iter.Seq2[Phrase, Phrase] {
	return func(yield func(Phrase, Phrase) bool) {
		for i := len(p.tokens) - 1; i > 0 && yield(p.to(i), p.from(i)); {
			i--
		}
	}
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

// same reports whether two phrases are the same stretch of a goal.
func (p Phrase) same(other Phrase) bool {
	return len(p.tokens) == len(other.tokens) && (p.Empty() || p.start() == other.start())
}

// weight counts words, and two Chinese characters as one.
func (p Phrase) weight() int {
	halves := 0
	for _, token := range p.tokens {
		if halves++; !token.Han() {
			halves++
		}
	}
	return halves / 2
}

func (p Phrase) hasLiteral() bool { return slices.ContainsFunc(p.tokens, lexicon.Token.Literal) }

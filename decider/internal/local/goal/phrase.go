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
	return p.source[p.start():p.tokens[len(p.tokens)-1].To]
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
		p = p.from(n)
	}
	switch {
	case p.Empty():
		return "", false
	case len(p.tokens) == 1 && (p.tokens[0].Literal() || len(p.tokens[0].Text) == 1):
		return p.Bare(), true
	case p.Quotes(), vague.Starts(p.tokens):
		return "", false
	case definite.Starts(p.tokens) && p.tokens[0].Text == p.tokens[0].Word: // "The Hobbit" is a title
		return "", false
	}
	return p.String(), true
}

// State reads a phrase such as "on" or "no".
func (p Phrase) State() (on, ok bool) {
	tag, ok := state.Whole(lexicon.Tokenize(p.Bare(), nil))
	return tag == "on", ok
}

func (p Phrase) start() int        { return p.tokens[0].From }
func (p Phrase) from(i int) Phrase { return Phrase{p.source, p.tokens[i:]} }
func (p Phrase) to(i int) Phrase   { return Phrase{p.source, p.tokens[:i]} }

// through extends a phrase to the end of a later one, with the words between them.
func (p Phrase) through(later Phrase) Phrase {
	end := p.tokens[len(p.tokens)-1].To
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
	return n, err == nil && n > 0
}

// cutCount takes "twice" or "3 times" from the end of a clause, or from after its verb.
func cutCount(p Phrase) (Phrase, int) {
	afterVerb, _ := verb.Prefix(p.tokens)
	if afterVerb == 0 || !slices.ContainsFunc(read(p), func(r Reading) bool { return r.Action != Fill && r.Action != Search && r.Action != Set }) {
		return p, 1
	}
	for i := afterVerb; i < len(p.tokens); i++ {
		length, tag := repeat.Prefix(p.tokens[i:])
		count, _ := strconv.Atoi(tag)
		if n, ok := numberOf(p.tokens[i : i+1]); ok && times.Starts(p.tokens[i+1:]) {
			length, count = 2, n
		}
		if length > 0 && (i == afterVerb || i+length == len(p.tokens)) {
			return Phrase{p.source, slices.Concat(p.tokens[:i], p.tokens[i+length:])}, count
		}
	}
	return p, 1
}

// keyOf reads a key, such as "Enter", "the Home key" or "Ctrl+A".
func keyOf(tokens []lexicon.Token) (string, bool) {
	called, _ := keyNoun.Suffix(tokens)
	tokens = tokens[:len(tokens)-called]
	if len(tokens) == 1 && tokens[0].Quoted && called > 0 {
		tokens = lexicon.Tokenize(tokens[0].Text, nil)
	}
	if len(tokens) != 1 || !strings.Contains(tokens[0].Word, "+") {
		return oneKey(tokens, called > 0)
	}
	parts := strings.Split(tokens[0].Word, "+")
	for i, part := range parts {
		word := lexicon.Tokenize(part, nil)
		name, ok := modifier.Whole(word)
		if i == len(parts)-1 {
			name, ok = oneKey(word, true)
		}
		if !ok {
			return "", false
		}
		parts[i] = name
	}
	return strings.Join(parts, "+"), true
}

func oneKey(tokens []lexicon.Token, called bool) (string, bool) {
	if name, ok := key.Whole(tokens); ok || !called {
		return name, ok
	}
	if len(tokens) == 1 && len(tokens[0].Word) == 1 {
		return tokens[0].Word, true
	}
	return calledKey.Whole(tokens)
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

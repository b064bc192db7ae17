package reader

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
)

type token = lexicon.Token

// span is some of a goal's words.
type span []token

// String gives the words as they were written, but for the amount of space between them.
func (s span) String() string {
	var text strings.Builder
	for i, t := range s {
		if i > 0 && apart(s[i-1], t) {
			text.WriteByte(' ')
		}
		if t.Quoted {
			text.WriteString("«" + t.Text + "»")
		} else {
			text.WriteString(t.Text)
		}
	}
	if spelled := text.String(); !strings.Contains(spelled, `"`) {
		return strings.NewReplacer("«", `"`, "»", `"`).Replace(spelled)
	}
	return text.String()
}

// bare gives the words, but a lone quotation without its quotes.
func (s span) bare() string {
	if len(s) == 1 {
		return s[0].Text
	}
	return s.String()
}

func (s span) last() token { return s[len(s)-1] }

// starts gives the length of the phrase of a class that the words start with; 0 for none.
func (s span) starts(name string) int {
	n, _ := class(name).Prefix(s)
	return n
}

func (s span) ends(name string) int {
	n, _ := class(name).Suffix(s)
	return n
}

func (s span) is(name string) bool { return len(s) > 0 && s.starts(name) == len(s) }

// index gives the first place of a phrase of a class that no capital marks as a name, and its length.
func (s span) index(name string) (at, length int) {
	for i := range s {
		if n := s[i:].starts(name); n > 0 && !s[i].Capital() {
			return i, n
		}
	}
	return -1, 0
}

func (s span) has(name string) bool {
	_, n := s.index(name)
	return n > 0
}

// without takes phrases of some classes off the front, for as long as something is left.
func (s span) without(names ...string) span {
	for _, name := range names {
		if n := s.starts(name); n > 0 && n < len(s) {
			return s[n:].without(names...)
		}
	}
	return s
}

// withoutLast is without for the end. It leaves what a capital marks as a name.
func (s span) withoutLast(names ...string) span {
	for _, name := range names {
		if n := s.ends(name); n > 0 && n < len(s) && !s[len(s)-n].Capital() {
			return s[:len(s)-n].withoutLast(names...)
		}
	}
	return s
}

// cut takes out some words.
func (s span) cut(from, to int) span { return slices.Concat(s[:from], s[to:]) }

func (s span) hasLiteral() bool { return slices.ContainsFunc(s, token.Literal) }

func words(text string) span { return lexicon.Tokenize(text, nil) }

func isMark(t token) bool { return !t.Literal() && !strings.ContainsFunc(t.Text, lexicon.IsWordly) }

// isDatum reports whether a word is a number, an address or the like.
func isDatum(t token) bool { return !t.Literal() && strings.ContainsAny(t.Word, "0123456789@") }

func (s span) hasFigure() bool {
	return slices.ContainsFunc(s, func(t token) bool { return isDatum(t) || strings.HasPrefix(t.Word, "#") })
}

func isName(t token) bool {
	return t.Literal() || isDatum(t) || t.Capital() && t.Word != "i" && !strings.HasPrefix(t.Word, "i'")
}

// trimmed takes the marks and the joints off both ends.
func (s span) trimmed() span {
	for len(s) > 0 {
		if n := s.starts("joint"); n > 0 && !s[0].Capital() {
			s = s[n:]
		} else if n := s.ends("joint"); n > 0 && !s[len(s)-n].Capital() && !s.last().Joined {
			s = s[:len(s)-n]
		} else {
			break
		}
	}
	return s
}

// spelled gives the text that some words spell out. It fails for those that only describe one, such as "my address".
func (s span) spelled() (string, bool) {
	switch s = s.withoutTextNoun(); {
	case len(s) == 0:
		return "", false
	case len(s) == 1 && (s[0].Literal() || len(s[0].Text) == 1):
		return s[0].Text, true
	case slices.ContainsFunc(s, func(t token) bool { return t.Quoted }), s.starts("vague") > 0 && (!s[0].Capital() || len(s) == 1): // "My first post" is a title
		return "", false
	case s[0].Text == "the": // "The Hobbit" is a title
		return "", false
	}
	return s.String(), true
}

// bracketLength measures the parenthesis that the words start with; 0 if they start with none, or it is not closed.
func (s span) bracketLength() int {
	if len(s) == 0 || s.starts("opens") == 0 {
		return 0
	}
	return slices.IndexFunc(s, func(t token) bool { return t.Word == ")" || t.Word == "）" }) + 1
}

// withoutTextNoun takes off "the word" and "the text:".
func (s span) withoutTextNoun() span {
	if n := s.starts("text_noun"); n > 0 && n < len(s) {
		return s[n:].without("colon")
	}
	return s
}

func lastIndex(s span, test func(token) bool) int {
	for i, t := range slices.Backward(s) {
		if test(t) {
			return i
		}
	}
	return -1
}

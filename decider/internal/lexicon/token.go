package lexicon

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Token is a word, a Chinese character, a punctuation mark or a piece of literal text.
type Token struct {
	// Word is its lower-case spelling; "" inside quotes, where words play no part.
	Word string
	// Text is as it was written, without the quotes.
	Text string
	// From and To are its place in the source, with the quotes.
	From, To int
	// Quoted and Given say what makes it literal: quotes, or being one of the caller's texts.
	Quoted, Given bool
	// Respelled tokens have a Text that is not the source's: a verb's plain form, or a typo put right.
	Respelled bool
	// Joined characters continue a Chinese word.
	Joined bool
	// opens is the classes with a phrase that starts with the word; nil for most words.
	opens *classSet
}

// Respell gives the token as another word, in the same place.
func (t Token) Respell(word string) Token {
	t.Word, t.Text, t.Respelled, t.opens = word, word, true, openers()[word]
	return t
}

// Known reports whether some phrase of the vocabulary starts with the token.
func (t Token) Known() bool { return t.opens != nil }

// Capital reports whether the token is written with a capital letter, as names are.
func (t Token) Capital() bool {
	r, _ := utf8.DecodeRuneInString(t.Text)
	return unicode.IsUpper(r)
}

// Literal reports whether the token is text to be taken as it is.
func (t Token) Literal() bool { return t.Quoted || t.Given }

// Han reports whether the token is a Chinese character that is not literal.
func (t Token) Han() bool {
	r, _ := utf8.DecodeRuneInString(t.Word)
	return IsHan(r) && !t.Literal()
}

var closers = map[rune]string{
	'"': `"”`, '“': `”"“`, '”': "”", '„': `“”"`, '＂': "＂", '\'': "'’", '‘': "’'", '`': "`", '«': "»", '‹': "›",
	'「': "」", '『': "』", '《': "》", '〈': "〉", '【': "】",
}

// Tokenize cuts a goal up. Where one of the given texts appears, it stays in one piece.
func Tokenize(source string, given []string) []Token {
	tokens := cut(source, given)
	for i := range tokens {
		if !tokens[i].Literal() {
			tokens[i].opens = openers()[tokens[i].Word]
		}
	}
	joinWords(tokens)
	return tokens
}

func cut(source string, given []string) []Token {
	tokens := make([]Token, 0, len(source)/4+1)
	for at := 0; at < len(source); {
		rest := source[at:]
		r, size := utf8.DecodeRuneInString(rest)
		token := Token{From: at}
		switch inner, quoted := quotedLength(source, at); {
		case r == '\n':
			token.Word, token.Text = ";", "\n"
		case unicode.IsSpace(r):
			at += size
			continue
		case quoted > 0:
			token.Text, token.Quoted, size = inner, true, quoted
		default:
			if size = givenLength(rest, given); size > 0 {
				token.Given = true
			} else {
				size = plainLength(rest)
			}
			token.Text = rest[:size]
			token.Word = simplify(strings.ReplaceAll(strings.ToLower(token.Text), "’", "'"))
		}
		at += size
		token.To = at
		tokens = append(tokens, token)
	}
	return tokens
}

// quotedLength reads a quotation. An apostrophe within a word neither opens nor closes one.
func quotedLength(source string, at int) (inner string, length int) {
	opener, size := utf8.DecodeRuneInString(source[at:])
	if inner, ok := strings.CutPrefix(source[at:], "**"); ok { // Markdown's bold
		if end := strings.Index(inner, "**"); end > 0 && startsName(inner) {
			return inner[:end], end + 4
		}
	}
	closing, ok := closers[opener]
	single := opener == '\'' || opener == '‘'
	before, _ := utf8.DecodeLastRuneInString(source[:at])
	if !ok || single && startsWord(string(before)) {
		return "", 0
	}
	rest := source[at+size:]
	if !slices.ContainsFunc([]rune(closing), func(r rune) bool { return strings.ContainsRune(rest, r) }) {
		return "", 0
	}
	for i, r := range rest {
		if !strings.ContainsRune(closing, r) {
			continue
		}
		if end := i + utf8.RuneLen(r); !single || !startsWord(rest[end:]) {
			return rest[:i], size + end
		}
	}
	return "", 0
}

func givenLength(text string, given []string) int {
	longest := 0
	for _, g := range given {
		if len(g) <= longest || !strings.HasPrefix(text, g) {
			continue
		}
		last, _ := utf8.DecodeLastRuneInString(g)
		if rest := text[len(g):]; IsHan(last) || rest == "" || breaksAt(text, len(g)) {
			longest = len(g)
		}
	}
	return longest
}

func plainLength(text string) int {
	first, size := utf8.DecodeRuneInString(text)
	if n := arrowLength(text); n > 0 {
		return n
	}
	if IsHan(first) || strings.ContainsRune(wideMarks+",;:=!?()", first) {
		return size
	}
	for i := range text {
		if i > 0 && breaksAt(text, i) {
			return i
		}
	}
	return len(text)
}

const wideMarks = "，。、；：！？（）→⇒➜➔»›▸＞•…"

func arrowLength(text string) int {
	for _, arrow := range [...]string{"-->", "->", "=>", ">>", ">"} {
		if strings.HasPrefix(text, arrow) {
			return len(arrow)
		}
	}
	return 0
}

// breaksAt reports whether the word that starts the text ends at i. Marks inside an address, a number
// or a time do not end it.
func breaksAt(text string, i int) bool {
	if c := text[i] | 0x20; c >= 'a' && c <= 'z' {
		return false
	}
	r, size := utf8.DecodeRuneInString(text[i:])
	after := text[i+size:]
	next, _ := utf8.DecodeRuneInString(after)
	last := after == "" || unicode.IsSpace(next) || IsHan(next)
	switch r {
	case '.':
		return last && !abbreviations[strings.ToLower(text[:i])]
	case '!': // "Passw0rd!" keeps it
		return last && (!strings.ContainsFunc(text[:i], unicode.IsDigit) || !strings.ContainsFunc(text[:i], unicode.IsLetter))
	case '?', ';':
		return last
	case ',':
		return !unicode.IsDigit(next) || !unicode.IsDigit(rune(text[i-1]))
	case '-', '>':
		return arrowLength(text[i:]) > 0 && text[0] != '<'
	case ')':
		return !strings.Contains(text[:i], "(") && !startsWord(after)
	case '=':
		return last || !strings.ContainsAny(text[:i], "/?")
	case ':':
		return last || !strings.ContainsAny(text[:i], "0123456789/") && !strings.HasPrefix(after, "//")
	case '\'', '’':
		return next == 's' && !startsWord(after[1:])
	}
	_, opens := closers[r]
	return opens || unicode.IsSpace(r) || IsHan(r) || strings.ContainsRune(wideMarks, r)
}

// startsWord reports whether the text starts with a letter or a digit of a script that uses spaces.
func startsWord(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !IsHan(r)
}

func startsName(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

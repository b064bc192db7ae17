package lexicon

import (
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
}

// Literal reports whether the token is text to be taken as it is.
func (t Token) Literal() bool { return t.Quoted || t.Given }

// Han reports whether the token is a Chinese character that is not literal.
func (t Token) Han() bool {
	r, _ := utf8.DecodeRuneInString(t.Word)
	return IsHan(r) && !t.Literal()
}

var closers = map[rune]string{'"': `"”`, '“': `”"“`, '\'': "'", '‘': "’'", '「': "」", '『': "』", '《': "》", '【': "】", '`': "`"}

// Tokenize cuts a goal up. Where one of the given texts appears, it stays in one piece.
func Tokenize(source string, given []string) []Token {
	var tokens []Token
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
			token.Word = strings.ReplaceAll(strings.ToLower(token.Text), "’", "'")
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
	closing, ok := closers[opener]
	single := opener == '\'' || opener == '‘'
	before, _ := utf8.DecodeLastRuneInString(source[:at])
	if !ok || single && startsWord(string(before)) {
		return "", 0
	}
	rest := source[at+size:]
	for i, r := range rest {
		end := i + utf8.RuneLen(r)
		if strings.ContainsRune(closing, r) && (!single || !startsWord(rest[end:])) {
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
	if IsHan(first) || strings.ContainsRune(wideMarks+",;:=!?", first) && !strings.HasPrefix(text, "=>") {
		return size
	}
	for i := range text {
		if i > 0 && breaksAt(text, i) {
			return i
		}
	}
	return len(text)
}

const wideMarks = "，。、；：！？→"

// breaksAt reports whether the word that starts the text ends at i. Marks inside an address, a number
// or a time do not end it.
func breaksAt(text string, i int) bool {
	r, size := utf8.DecodeRuneInString(text[i:])
	after := text[i+size:]
	next, _ := utf8.DecodeRuneInString(after)
	last := after == "" || unicode.IsSpace(next) || IsHan(next)
	switch r {
	case '.', '!', '?', ';':
		return last
	case ',':
		return !unicode.IsDigit(next)
	case ':', '=':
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

package lexicon

import (
	"strings"
	"unicode/utf8"
)

// longestWord is the most characters in a word that is kept whole. Longer phrases have parts with a
// meaning of their own, as 保存草稿 has.
const longestWord = 3

// simplified maps a traditional character to the form in which the vocabulary is written.
var simplified = func() map[rune]rune {
	forms := map[rune]rune{}
	for _, p := range written["zh_simplified"] {
		for pair := range strings.FieldsSeq(p.text) {
			characters := []rune(pair)
			forms[characters[0]] = characters[1]
		}
	}
	return forms
}()

var firmWords = wordSet("zh_firm")

var hanWords = func() map[string]bool {
	words := map[string]bool{}
	for _, p := range expand("zh_word") {
		if first, _ := utf8.DecodeRuneInString(p.text); IsHan(first) && utf8.RuneCountInString(p.text) <= longestWord {
			words[simplify(p.text)] = true
		}
	}
	return words
}()

// simplify writes a word that is Chinese in simplified characters.
func simplify(word string) string {
	if word == "" || word[0] < utf8.RuneSelf {
		return word
	}
	return strings.Map(func(r rune) rune {
		if plain, ok := simplified[r]; ok {
			return plain
		}
		return r
	}, word)
}

// joinWords marks the characters that continue a word, so that the 选 of 复选框 is no verb. It works
// from the end, which reads 点开始 rightly as 点 and 开始.
func joinWords(tokens []Token) {
	for end := len(tokens) - 1; end > 0; end-- {
		if !tokens[end].Han() {
			continue
		}
		start, word := end, tokens[end].Word
		for i := end - 1; i >= 0 && end-i < longestWord && tokens[i].Han() && tokens[i].To == tokens[i+1].From; i-- {
			if word = tokens[i].Word + word; hanWords[word] && (i == 0 || !firmWords[tokens[i-1].Word+tokens[i].Word]) {
				start = i
			}
		}
		for ; end > start; end-- {
			tokens[end].Joined, tokens[end].opens = true, nil
		}
	}
}

// Package danger tells from a control's name whether activating it pays, deletes or the like.
package danger

import (
	"slices"
	"strings"
	"unicode"
)

var builtIn = []string{
	"pay", "buy", "transfer", "delete", "remove", "unsubscribe",
	"支付", "付款", "购买", "購買", "转账", "轉帳", "轉賬", "删除", "刪除", "移除", "退订", "退訂", "取消订阅", "取消訂閱",
}

// Word returns the dangerous word or phrase that a name says, if it says one. Chinese and Japanese
// are written without spaces, so their words match anywhere; others match only whole.
func Word(name string, extra []string) (string, bool) {
	said := spaced(name)
	for _, word := range slices.Concat(builtIn, extra) {
		if wanted := spaced(word); strings.TrimSpace(wanted) != "" && strings.Contains(said, wanted) {
			return word, true
		}
	}
	return "", false
}

// spaced lowers text, and puts one space before and after each word and each Chinese or Japanese character.
func spaced(text string) string {
	var b strings.Builder
	for _, r := range strings.ToLower(text) {
		switch {
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
			b.WriteString(" " + string(r) + " ")
		case unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark):
			b.WriteRune(r)
		default:
			b.WriteByte(' ')
		}
	}
	return " " + strings.Join(strings.Fields(b.String()), " ") + " "
}

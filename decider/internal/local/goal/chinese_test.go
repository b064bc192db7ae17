package goal

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestReadsChinese(t *testing.T) {
	for _, pair := range lines(t, "chinese.txt") {
		if got := transcribe(Parse(pair[0], nil), strings.Split(pair[1], " ¦ ")); got != pair[1] {
			t.Errorf("%q\n got: %s\nwant: %s", pair[0], got, pair[1])
		}
	}
}

// However a goal is garbled, its rewriting ends, and makes up no name or text.
func TestRewritingInventsNothing(t *testing.T) {
	var words []string
	for _, pair := range lines(t, "chinese.txt") {
		for _, token := range NewPhrase(pair[0]).tokens {
			words = append(words, pair[0][token.From:min(len(pair[0]), token.To)])
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var text strings.Builder
		for range 1 + random.IntN(5) {
			from := random.IntN(len(words) - 6)
			text.WriteString(strings.Join(words[from:from+1+random.IntN(6)], "") + []string{"", " ", "，"}[random.IntN(3)])
		}
		Parse(text.String(), nil)
		for _, token := range plainChinese(NewPhrase(text.String()), nil).tokens {
			if token.Word >= "a" && token.Word < "{" && !strings.Contains(text.String(), token.Text) {
				t.Fatalf("%q gained %q", text.String(), token.Text)
			}
		}
	}
}

func BenchmarkParseChinese(b *testing.B) {
	const text = "先进 Trips，Oslo 那一行点 Edit，Seat 选 Aisle，Meal 和 Bike 都勾上，备注写“靠窗”，填好点 Save 保存"
	for b.Loop() {
		Parse(text, nil)
	}
}

func TestLongListsTypeNoStrayWords(t *testing.T) {
	for _, fields := range []int{12, 40} {
		for _, clause := range Parse(strings.Repeat("Town 和 ", fields)+"City 都填 x", nil) {
			if clause.Is(Fill) && clause.Readings[0].Value.Bare() != "x" {
				t.Errorf("%d fields: would type %q", fields, clause.Readings[0].Value)
			}
		}
	}
}

package lexicon

import (
	"slices"
	"strings"
	"testing"
)

func TestTokenizeKeepsValuesWhole(t *testing.T) {
	for text, want := range map[string]string{
		"a@b.org, 1,299.50; 09:30.":   "a@b.org|,|1,299.50|;|09:30|.",
		"A>B -> C→D":                  "A|>|B|->|C|→|D",
		"Dr. Who's 'it's' f(x) (y)":   "Dr.|Who|'s|it's|f(x)|(|y|)",
		"k=v http://h.test/?a=1":      "k|=|v|http://h.test/?a=1",
		"点「保存」和**Go**":                "点|保存|和|Go",
		"an \"open quote and <b>bold": "an|\"open|quote|and|<b>bold",
	} {
		var got []string
		for _, token := range Tokenize(text, nil) {
			got = append(got, token.Text)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s was cut as %q", text, got)
		}
	}
}

func TestSynonymsAndIcons(t *testing.T) {
	for _, c := range []struct {
		find     func(Key) []Key
		from, to string
		want     bool
	}{
		{Synonyms, "Log in", "登录", true},
		{Synonyms, "login", "Sign in", true},
		{Synonyms, "login", "Username", true},
		{Synonyms, "Log in", "Username", false},
		{Synonyms, "Save", "Submit", false},
		{Synonyms, "trash", "Delete", false},
		{Icons, "trash", "Delete", true},
		{Icons, "齿轮", "Settings", true},
	} {
		if got := slices.Contains(c.find(KeyOf(c.from)), KeyOf(c.to)); got != c.want {
			t.Errorf("%s to %s: got %v", c.from, c.to, got)
		}
	}
}

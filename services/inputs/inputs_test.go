package inputs_test

import (
	"strings"
	"testing"

	"github.com/saccade-run/saccade/services/inputs"
)

func sorts(t *testing.T, check func(string) error, good, bad []string) {
	t.Helper()
	for _, text := range good {
		if err := check(text); err != nil {
			t.Errorf("%q was refused: %v", text, err)
		}
	}
	for _, text := range bad {
		if check(text) == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestURLsAreHTTP(t *testing.T) {
	sorts(t, inputs.URL, []string{"http://a.test", "HTTPS://a.test:8/b?c"},
		[]string{"", "a.test", "localhost:80", "http://", "file:///a", "javascript:1"})
}

func TestSessionNamesAreOnePathElement(t *testing.T) {
	sorts(t, inputs.SessionName, []string{"a", "shop-2.b_", "商店", strings.Repeat("店", 63)},
		[]string{"", "..", ".a", "a.", "-a", "a/b", `a\b`, "a b", "a\n", strings.Repeat("a", 64)})
}

func TestSelectorsNeedAKind(t *testing.T) {
	parse := func(text string) error {
		selector, err := inputs.ParseSelector(text)
		if err == nil && selector.String() != text {
			t.Errorf("%q was read as %q", text, selector)
		}
		return err
	}
	sorts(t, parse, []string{"@e5", "css=a[b=c]", "text=Save", "xpath=//a"}, []string{"", "e5", "@e0", "#id", "css=", "role=link"})
}

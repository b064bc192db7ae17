package interpreter

import (
	"regexp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
)

var keyNoun = lexicon.Get("key_noun")

// Stated gives the one value that some texts put after a label: a key, as in "for order 5512", or what follows a colon.
func Stated(label string, texts ...string) string {
	if strings.TrimSpace(label) == "" {
		return ""
	}
	nouns := strings.Join(keyNoun.Texts(""), "|")
	after := regexp.MustCompile(`(?i)(?:^|[^\pL\d])` + regexp.QuoteMeta(label) + `(?: (?:` + nouns + `)\.?)?` +
		`(?:(?: is | was |[:#] ?| #?)([\pL/-]*\d(?:[\pL\d/.,:-]*[\pL\d])?)(?:$|[^\pL\d])|: (.+?)(?:[.;](?: |$)|$))`)
	var values []string
	for _, text := range texts {
		for _, m := range after.FindAllStringSubmatch(text, -1) {
			if !slices.Contains(values, m[1]+m[2]) {
				values = append(values, m[1]+m[2])
			}
		}
	}
	if len(values) != 1 {
		return ""
	}
	return values[0]
}

// Stated gives the one value that the page's facts and fields put after a label.
func (r *Run) Stated(label string) string {
	var texts []string
	for _, fact := range r.Page.GetValues() {
		texts = append(texts, fact.GetValue())
	}
	for _, field := range r.Page.Visible(ground.Field.Has) {
		texts = append(texts, field.GetValue())
	}
	return Stated(label, texts...)
}

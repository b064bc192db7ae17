package snapshot

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/observer/internal/page"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// find marks the elements that mention a folded query, with the controls that reveal the hidden ones.
// An empty query marks all that are visible.
func find(elements []*saccadev1.Element, query string) []bool {
	marks := make([]bool, len(elements))
	revealers := page.NewRevealers(elements)
	var chain []int
	for i, element := range elements {
		switch {
		case query == "":
			marks[i] = !element.GetHidden()
		case mentions(element, query):
			chain, _ = revealers.Chain(chain[:0], i)
			for _, link := range chain {
				marks[link] = true
			}
		}
	}
	return marks
}

func mentions(e *saccadev1.Element, query string) bool {
	has := func(text string) bool { return text != "" && strings.Contains(fold(text), query) }
	return has(e.GetName()) || has(e.GetValue()) || has(e.GetPlaceholder()) || has(e.GetHint()) || has(e.GetRow()) || has(e.GetSection()) || has(e.GetDescription()) || has(e.GetColumn()) ||
		slices.ContainsFunc(e.GetOptions(), func(option *saccadev1.Option) bool { return has(option.GetLabel()) })
}

// fold takes case and spacing out of a comparison.
func fold(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), " ") }

package read

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/executor/internal/locate"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/words"
)

// assertedText is the most characters that a result has of each element.
const assertedText = 200

// Assert waits until an assertion holds, and returns what it last found.
func Assert(ctx context.Context, t *tab.Tab, assertion *saccadev1.Assertion) (*saccadev1.AssertionResult, error) {
	selector, err := inputs.ParseSelector(assertion.GetSelector())
	if err != nil {
		return nil, err
	}
	result := new(saccadev1.AssertionResult)
	var last locate.Matches
	var expected string
	err = locate.Until(ctx, t, func() (bool, error) {
		matches, err := readMatches(ctx, t, selector)
		if err != nil {
			return false, err
		}
		last, expected = matches, unmet(assertion, matches)
		// The browser's error page has none of the elements whose absence might be asserted.
		result.Pass = expected == "" && t.State().LoadError == ""
		return result.GetPass(), nil
	})
	if err != nil && !errors.Is(err, locate.ErrNever) {
		return nil, err
	}
	result.Count = int32(last.Count)
	few, _ := firstFew(last.Texts)
	for _, text := range few {
		result.Texts = append(result.Texts, brief(t.Group().Secrets.Masker().Text(text), assertedText))
	}
	if state := t.State(); !result.GetPass() && state.LoadError != "" {
		result.Difference = fmt.Sprintf("%s did not load: %s", state.URL, state.LoadError)
	} else if !result.GetPass() {
		result.Difference = fmt.Sprintf("%s: expected %s, found %s", selector, expected, found(result, last))
	}
	return result, nil
}

// unmet returns what an assertion expects, unless the matches are that.
func unmet(assertion *saccadev1.Assertion, matches locate.Matches) string {
	text := unspaced(assertion.GetText())
	switch {
	case assertion.Count != nil && int(assertion.GetCount()) != matches.Count:
		return fmt.Sprintf("%d visible", assertion.GetCount())
	case text != "" && !slices.ContainsFunc(matches.Texts, func(shown string) bool { return strings.Contains(unspaced(shown), text) }):
		return "the text " + words.Quote(assertion.GetText())
	case assertion.Count == nil && matches.Count == 0:
		return "a visible match"
	}
	return ""
}

func found(result *saccadev1.AssertionResult, matches locate.Matches) string {
	if matches.Count == 0 && len(matches.Hidden) > 0 {
		return "only hidden ones"
	} else if matches.Count == 0 {
		return "none"
	}
	var texts []string
	for _, text := range result.GetTexts() {
		texts = append(texts, words.Quote(text))
	}
	if len(texts) < matches.Count {
		texts = append(texts, "…")
	}
	return fmt.Sprintf("%d: %s", matches.Count, strings.Join(texts, ", "))
}

func readMatches(ctx context.Context, t *tab.Tab, selector inputs.Selector) (matches locate.Matches, err error) {
	if selector.Kind != "ref" {
		return locate.AllWithTexts(ctx, t, selector)
	}
	node, err := t.Resolve(selector.Query)
	if err == nil {
		err = node.Document.Call(ctx, "shownText", tab.Args{"id": node.ID}, &matches.Texts)
	}
	if _, stale := errors.AsType[*tab.Refusal](err); stale {
		err = nil
	}
	matches.Count = len(matches.Texts)
	return matches, err
}

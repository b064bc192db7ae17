package read

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/saccade-run/saccade/executor/internal/locate"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/words"
)

// Conditions is a set of things that may be true of a tab.
type Conditions struct {
	All []*saccadev1.Condition
	// Navigated reports whether the tab has navigated since the last action began.
	Navigated func() bool
}

// Wait waits until all the conditions hold or, with once, looks once. unmet says which does not.
func Wait(ctx context.Context, t *tab.Tab, conditions Conditions, once bool) (unmet string, err error) {
	err = locate.Until(ctx, t, func() (bool, error) {
		for _, condition := range conditions.All {
			if why, err := conditions.test(ctx, t, condition); err != nil {
				return false, err
			} else if why != "" {
				unmet = why
				return once, nil
			}
		}
		unmet = ""
		return true, nil
	})
	switch {
	case errors.Is(err, tab.ErrDialog):
		return "the page is waiting for an answer to its dialog", nil
	case errors.Is(err, locate.ErrNever):
		return unmet, nil
	}
	return unmet, err
}

func (c Conditions) test(ctx context.Context, t *tab.Tab, condition *saccadev1.Condition) (unmet string, err error) {
	state := t.State()
	if state.LoadError != "" {
		return fmt.Sprintf("%s did not load: %s", state.URL, state.LoadError), nil
	}
	switch kind := condition.GetKind().(type) {
	case *saccadev1.Condition_UrlContains:
		if !addressContains(state.URL, kind.UrlContains) {
			return fmt.Sprintf("the address %s does not contain %s", state.URL, words.Quote(kind.UrlContains)), nil
		}
	case *saccadev1.Condition_Text:
		text, err := textOf(ctx, tab.Node{Document: t.Main()}, true)
		if err != nil || !strings.Contains(unspaced(text), unspaced(kind.Text)) {
			return "the page does not say " + words.Quote(kind.Text), err
		}
	case *saccadev1.Condition_Visible:
		if count, err := countVisible(ctx, t, kind.Visible); err != nil || count == 0 {
			return "nothing visible matches " + kind.Visible, err
		}
	case *saccadev1.Condition_Hidden:
		if count, err := countVisible(ctx, t, kind.Hidden); err != nil || count > 0 {
			return kind.Hidden + " is still visible", err
		}
	case *saccadev1.Condition_Navigated:
		if !c.Navigated() || !state.Parsed {
			return "the tab has not navigated", nil
		}
	}
	return "", nil
}

func addressContains(address, part string) bool {
	asPath, _ := url.PathUnescape(address)
	asQuery, _ := url.QueryUnescape(address)
	return strings.Contains(address, part) || strings.Contains(asPath, part) || strings.Contains(asQuery, part)
}

// unspaced folds spacing, and the bars that stand between a table's cells.
func unspaced(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, " | ", " ")), " ")
}

func countVisible(ctx context.Context, t *tab.Tab, text string) (int, error) {
	selector, err := inputs.ParseSelector(text)
	if err != nil {
		return 0, err
	}
	if selector.Kind != "ref" {
		matches, err := locate.All(ctx, t, selector)
		return matches.Count, err
	}
	var found struct {
		Visible bool `json:"visible"`
	}
	node, err := t.Resolve(selector.Query)
	if err == nil {
		err = node.Document.Call(ctx, "box", tab.Args{"id": node.ID}, &found)
	}
	if found.Visible {
		return 1, nil
	}
	if _, stale := errors.AsType[*tab.Refusal](err); stale {
		return 0, nil
	}
	return 0, err
}

// Changed waits until the tab has changed since a capture by more than its ticking.
func Changed(ctx context.Context, t *tab.Tab, since Moment) (bool, error) {
	err := locate.Until(ctx, t, func() (bool, error) {
		if _, same := since.news[t.Main()]; !same || t.State().Moves != since.moves {
			return true, nil
		}
		var documents []*tab.Document
		for d := range since.news {
			documents = append(documents, d)
		}
		news := make([]int, len(documents))
		errs := tab.Each(ctx, documents, 0, func(ctx context.Context, i int, d *tab.Document) error {
			return d.Call(ctx, "news", nil, &news[i])
		})
		for i, d := range documents {
			if errors.Is(errs[i], tab.ErrGone) || (errs[i] == nil && news[i] != since.news[d]) {
				return true, nil
			}
		}
		return false, nil
	})
	if errors.Is(err, locate.ErrNever) || (fault.Is(err, fault.Timeout) && t.State().Navigating) {
		return false, nil
	}
	if errors.Is(err, tab.ErrDialog) {
		return true, nil
	}
	return err == nil, err
}

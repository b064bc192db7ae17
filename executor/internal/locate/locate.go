// Package locate finds the element that a selector names, in any frame or shadow root of a tab.
package locate

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/words"
)

// pause bounds the wait between two looks, for a change that the top document does not show.
const pause = 100 * time.Millisecond

// Match is an element, and what it looks like.
type Match struct {
	tab.Node
	Element *saccadev1.Element
}

// Named returns the match for facts from the script, and gives the element its ref.
func Named(d *tab.Document, facts *saccadev1.Element) Match {
	id, _ := strconv.Atoi(facts.GetRef()) // the script puts its id there
	facts.Ref = d.Ref(id)
	return Match{tab.Node{Document: d, ID: id}, facts}
}

// Matches is what a selector matches now.
type Matches struct {
	// Count is how many visible elements it matches; Shown holds the first few.
	Count  int
	Shown  []Match
	Hidden []Match
	// Texts has the text of each visible element, if that was asked for.
	Texts []string
}

type frameMatches struct {
	Shown   []*saccadev1.Element `json:"shown"`
	Hidden  []*saccadev1.Element `json:"hidden"`
	Texts   []string             `json:"texts"`
	Count   int                  `json:"count"`
	Whole   bool                 `json:"whole"`
	Invalid string               `json:"invalid"`
}

// All returns what a css, text or xpath selector matches now.
func All(ctx context.Context, t *tab.Tab, selector inputs.Selector) (Matches, error) {
	return find(ctx, t, query{Selector: selector})
}

// AllWithTexts is All, and reads each match.
func AllWithTexts(ctx context.Context, t *tab.Tab, selector inputs.Selector) (Matches, error) {
	return find(ctx, t, query{selector, true})
}

type query struct {
	inputs.Selector
	Texts bool `json:"texts"`
}

func find(ctx context.Context, t *tab.Tab, selector query) (Matches, error) {
	// Text is what a person sees, so a closed shadow root may hold its twin, or a better match.
	if selector.Kind != "text" {
		if matches, err := look(ctx, t, selector); err != nil || matches.Count > 0 || selector.Kind == "xpath" {
			return matches, err
		}
	}
	tab.Each(ctx, t.Documents(), 0, func(ctx context.Context, _ int, d *tab.Document) error { return d.AdoptClosedRoots(ctx) })
	return look(ctx, t, selector)
}

func look(ctx context.Context, t *tab.Tab, selector query) (Matches, error) {
	documents := t.Documents()
	found := make([]frameMatches, len(documents))
	errs := tab.Each(ctx, documents, 0, func(ctx context.Context, i int, d *tab.Document) error {
		err := d.Call(ctx, "select", selector, &found[i])
		if err == nil && found[i].Count > 0 {
			var shown bool
			if _, shown, err = Placement(ctx, d); !shown {
				found[i] = frameMatches{Hidden: found[i].Shown}
			}
		}
		return err
	})
	if errs[0] != nil {
		return Matches{}, errs[0]
	}
	if why := found[0].Invalid; why != "" {
		return Matches{}, fault.New(fault.InvalidSelector, "%s: %s", selector, why).WithHint("Check its syntax.")
	}
	anyWhole := false
	for _, each := range found {
		anyWhole = anyWhole || (each.Whole && each.Count > 0)
	}
	var matches Matches
	for i, each := range found {
		if errs[i] != nil || (anyWhole && !each.Whole) {
			continue
		}
		matches.Count += each.Count
		matches.Texts = append(matches.Texts, each.Texts...)
		for _, facts := range each.Shown {
			matches.Shown = append(matches.Shown, Named(documents[i], facts))
		}
		for _, facts := range each.Hidden {
			matches.Hidden = append(matches.Hidden, Named(documents[i], facts))
		}
	}
	return matches, nil
}

// One waits for a selector to match one visible element or, with hiddenToo, one of any kind. For a
// ref, it returns the node as it is; the guard tests its identity.
func One(ctx context.Context, t *tab.Tab, text string, hiddenToo bool) (tab.Node, error) {
	selector, err := inputs.ParseSelector(text)
	if err != nil {
		return tab.Node{}, err
	}
	if selector.Kind == "ref" {
		return t.Resolve(selector.Query)
	}
	var last Matches
	err = Until(ctx, t, func() (bool, error) {
		matches, err := All(ctx, t, selector)
		if err != nil {
			return false, err
		}
		if matches.Count == 0 && hiddenToo {
			matches.Count, matches.Shown = len(matches.Hidden), matches.Hidden
		}
		last = matches
		return matches.Count > 0, nil
	})
	switch {
	case errors.Is(err, ErrNever) && len(last.Hidden) > 0:
		return tab.Node{}, fault.New(fault.ElementNotFound, "%s matches only what is not visible", selector).
			WithHint("Open the menu or section that holds it; `saccade snapshot --find TEXT` shows which control does.")
	case errors.Is(err, ErrNever):
		return tab.Node{}, fault.New(fault.ElementNotFound, "nothing matches %s", selector).
			WithHint("`saccade snapshot` shows what is on the page.")
	case err != nil:
		return tab.Node{}, err
	case last.Count > 1:
		return tab.Node{}, ambiguous(selector, last)
	}
	return last.Shown[0].Node, nil
}

func ambiguous(selector inputs.Selector, matches Matches) error {
	var lines []string
	for _, match := range matches.Shown[:min(len(matches.Shown), 10)] {
		line := "@" + match.Element.GetRef() + " " + words.Element(match.Element)
		if row := match.Element.GetRow(); row != "" {
			line += " in row " + words.Quote(row)
		}
		lines = append(lines, line)
	}
	if more := matches.Count - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return fault.New(fault.AmbiguousSelector, "%s matches %d elements: %s", selector, matches.Count, strings.Join(lines, "; ")).
		WithHint("Use one of these refs, or a narrower selector.")
}

// ErrNever means that the page kept answering, but not as hoped, until the time ran out.
var ErrNever = errors.New("the time ran out")

// Until repeats a test, at each change of the page and through its navigations, until it passes.
func Until(ctx context.Context, t *tab.Tab, test func() (bool, error)) error {
	var answered time.Time
	err := t.Steady(ctx, func(d *tab.Document) error {
		for {
			passed, err := test()
			if err == nil && !passed {
				answered = time.Now()
				err = d.Call(ctx, "nextChange", tab.Args{"ms": pause.Milliseconds()}, nil)
			}
			if errors.Is(err, context.DeadlineExceeded) && time.Since(answered) < time.Second {
				return ErrNever
			}
			if passed || err != nil {
				return err
			}
		}
	})
	return err
}

package ground

import (
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Conventions settle which of several elements is meant when their names fit equally. They are rules, not
// weights: most depend on the run so far, of which generated goals know nothing. Each outranks all below it.
const (
	isMainSearch = 1 << iota // it is the search field of the page's main content
	isWholePage              // it is not a link to a part of a page
	leadsAway                // it is not a link to the page that is showing
	isEnabled
	looksTheRole  // it is called a tab, and is a link of a menu
	liesInPlace   // it is where the place that is named would be
	suitsVerb     // it is what the verb usually applies to
	hasWholeScope // the scope is all that its row or section says
	isVisible
	isInForm // it is in the form that is being filled
	isInDialog
	hasNamedRole
	hasUncutScope
	hasOwnScope // its own row, section or menu has the scope, not just the page's title
)

func (p *Page) precedence(c *Candidate, w *wanted, q *Query) int {
	e, rank := c.Element, 0
	add := func(convention int, holds bool) {
		if holds {
			rank += convention
		}
	}
	add(hasOwnScope, !c.looseScope)
	add(hasUncutScope, c.Features[scopeCutShort] == 0)
	add(hasNamedRole, plays(e, w.Role) && (w.name != "" || w.Role != "list" || e.GetRole() != "button"))
	add(isInDialog, e.GetLandmark() == "dialog" && !e.GetHidden())
	add(isInForm, q.Form != 0 && e.GetForm() == q.Form && w.name != "" && w.Ordinal == 0)
	add(isVisible, !e.GetHidden())
	add(hasWholeScope, c.wholeScope)
	// Counting and sides go over all that a person would see as alike, so the finer conventions are left out.
	if !w.counts() {
		add(suitsVerb, q.Suits != nil && q.Suits(e))
		add(isEnabled, !e.GetDisabled() || e.GetRow() != "")
		add(leadsAway, w.name == "" || e.GetHref() == "" || (e.GetHref() != p.GetUrl() || e.GetRow() != "") && !strings.HasPrefix(p.GetUrl(), e.GetHref()+"?"))
		add(looksTheRole, w.Role == "tab" && e.GetLandmark() == "navigation")
		add(liesInPlace, w.Place != "" && (e.GetLandmark() == w.Place || p.liesAt(e, w.Place)))
		add(isWholePage, w.name == "" || !strings.Contains(strings.TrimSuffix(e.GetHref(), "#"), "#"))
		add(isMainSearch, w.Role == "search" && e.GetLandmark() == "main")
	}
	return rank
}

// mergeTwins keeps one of the candidates that do the same thing: the best named, and of those one in view.
func mergeTwins(candidates []Candidate) []Candidate {
	handy := func(c *Candidate) bool { return c.Element.GetInViewport() && !c.Element.GetCovered() }
	kept := candidates[:0]
	var seen []*saccadev1.Element
	for _, c := range candidates {
		// Among very many different things nothing is likely, so there is no need to find every twin.
		i := slices.IndexFunc(seen, func(e *saccadev1.Element) bool { return sameThing(e, c.Element) })
		switch {
		case i < 0:
			if kept = append(kept, c); len(seen) < 16 {
				seen = append(seen, c.Element)
			}
		case c.Fit > kept[i].Fit, c.Fit == kept[i].Fit && handy(&c) && !handy(&kept[i]):
			kept[i] = c
		}
	}
	return kept
}

// sameThing reports whether it makes no difference which of two elements is used.
func sameThing(a, b *saccadev1.Element) bool {
	if href := a.GetHref(); href != "" {
		// A link to "#" or to a script does whatever its listener does.
		return sameAddress(href, b.GetHref()) && !strings.HasSuffix(href, "#") && !strings.HasPrefix(href, "javascript:") &&
			(a.GetRow() == b.GetRow() || !strings.Contains(href, "#!"))
	}
	if a.GetName() != b.GetName() {
		return false
	}
	if len(a.GetOptions()) > 0 && a.GetName() != "" && a.GetForm() != 0 && a.GetForm() == b.GetForm() && a.GetRow() != "" && a.GetRow() == b.GetRow() && !level(a.GetBox(), b.GetBox()) {
		// A toolbar above a table, and again below it.
		return max(a.GetBox().GetY()-b.GetBox().GetY(), b.GetBox().GetY()-a.GetBox().GetY()) > reach &&
			slices.EqualFunc(a.GetOptions(), b.GetOptions(), func(x, y *saccadev1.Option) bool { return x.GetLabel() == y.GetLabel() })
	}
	if IsSearchField(a) && IsSearchField(b) { // a site's box, above the page and below it
		return a.GetRow() == b.GetRow() || a.GetHint() != "" && a.GetHint() == b.GetHint() && a.GetForm() != b.GetForm()
	}
	return a.GetRow() == b.GetRow() && a.GetForm() != 0 && a.GetForm() == b.GetForm() &&
		a.GetInputType() == "submit" && b.GetInputType() == "submit" && a.GetSection() == b.GetSection()
}

// sameAddress reports whether two addresses differ at most in the order of their parameters.
func sameAddress(a, b string) bool {
	if a == b || len(a) != len(b) {
		return a == b
	}
	pathA, queryA, _ := strings.Cut(a, "?")
	pathB, queryB, _ := strings.Cut(b, "?")
	sorted := func(query string) []string { return slices.Sorted(strings.SplitSeq(query, "&")) }
	return pathA == pathB && slices.Equal(sorted(queryA), sorted(queryB))
}

package ground

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/phrase"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Query says what to look for.
type Query struct {
	// Descriptions is the ways to take the goal's words, the most literal first.
	Descriptions []phrase.Description
	Kind         Kind
	// Least is the worst fit that counts.
	Least Fit
	// Command says that the description starts with a verb, and may go on to what it applies to.
	Command bool
	// Suits, if set, picks out the elements that the verb usually applies to.
	Suits func(*saccadev1.Element) bool
	// Form is the form that is being filled, if any.
	Form int32

	// only, if set, picks out the elements that may be meant at all.
	only func(*saccadev1.Element) bool
}

// Match is what was found: an element, several that the description cannot tell apart, or nothing.
type Match struct {
	Element *saccadev1.Element
	Tied    []*saccadev1.Element
	Fit     Fit
	// P is the probability that Element is what was meant.
	P float64
	// Others is the nearest alternatives, the likeliest first.
	Others []Alternative
}

// Alternative is an element that might have been meant.
type Alternative struct {
	Element *saccadev1.Element
	P       float64
}

// Candidate is an element that a description might mean.
type Candidate struct {
	Element  *saccadev1.Element
	Fit      Fit
	Features Features

	item       *item
	agreement  Feature
	wholeScope bool
	looseScope bool
}

// Find gives the element that a query means, if one is likely enough.
func (p *Page) Find(q Query) Match { return fitted.Choose(p.Candidates(q)) }

// Candidates lists the different things that a query might mean. It takes the description that fits best,
// and of those the most literal.
func (p *Page) Candidates(q Query) []Candidate {
	var candidates []Candidate
	best, miscalled := NoFit, false
	// "The first field" is not a field with those words in its name, which it may only have borrowed from a text nearby.
	counting := slices.ContainsFunc(q.Descriptions, func(d phrase.Description) bool { return d.Name == "" && d.Ordinal != 0 && isRole(d.Role) })
	for i, d := range q.Descriptions {
		if slices.Contains(q.Descriptions[:i], d) {
			continue
		}
		found, fit := p.candidates(newWanted(d), &q)
		if fit == NoFit || counting && (fit == Partial || d.Ordinal == 0 && Control.Has(found[0].Element)) {
			continue
		}
		// Nor is "the last member" an icon with "member" in its tooltip.
		if d.Ordinal != 0 && fit < Synonym && things.Is(p.key(d.Name)) && !isRole(d.Role) {
			continue
		}
		if wrongRole := isRole(d.Role) && !plays(found[0].Element, d.Role); fit > best || fit == best && miscalled && !wrongRole {
			candidates, best, miscalled = found, fit, wrongRole
		}
		if best == Exact && !miscalled {
			break
		}
	}
	if best < InContext && q.Least <= Short && (!counting || best == NoFit) {
		if found, fit := p.loosely(q); fit > best {
			return found
		}
	}
	return candidates
}

func (p *Page) candidates(w *wanted, q *Query) ([]Candidate, Fit) {
	// For each fit, the candidates that the conventions favour.
	var tiers [Exact + 1]struct {
		precedence int
		members    []Candidate
	}
	var scope *anchors
	// A scope that nothing bears can only be a caption in plain text, and only controls have those.
	unborne := w.scope != "" && len(p.Opened) == 0 && !p.traceOf(w.scope).found
	for i := range p.items {
		it := &p.items[i]
		if unborne && !it.control || q.Kind != Anything && !q.Kind.Has(it.Element) {
			continue
		}
		agreement := p.agreement(it, w, q)
		if agreement.fit() < max(q.Least, Unnamed) || !p.stands(it.Element, w.Place) && !p.liesAt(it.Element, w.Place) ||
			q.only != nil && !q.only(it.Element) {
			continue
		}
		if q.Kind == Anything && w.Role != "checkbox" && p.borrowsAction(i) || p.holdsItsTitle(i) {
			continue
		}
		if scope == nil && w.scope != "" {
			scope = p.anchorsOf(w.scope)
		}
		p.prepare(it)
		c := Candidate{Element: it.Element, Fit: agreement.fit(), item: it, agreement: agreement}
		if c.set(agreement, true); !p.place(&c, w, scope) {
			continue
		}
		c.looseScope = c.looseScope || !p.stands(it.Element, w.Place)
		tier := &tiers[c.Fit]
		switch precedence := p.precedence(&c, w, q); {
		case precedence > tier.precedence:
			tier.precedence, tier.members = precedence, append(tier.members[:0], c)
		case precedence == tier.precedence:
			tier.members = append(tier.members, c)
		}
	}
	var all []Candidate
	best := NoFit
	for fit := Exact; fit > NoFit; fit-- {
		members := tiers[fit].members
		if len(members) == 0 {
			continue
		}
		if best == NoFit {
			all, best = members, fit
		} else if !w.counts() && (fit != Synonym || best != Exact) { // the very word leaves no room for another
			all = append(all, members[:min(len(members), 16)]...) // enough to show that there are many
		}
	}
	if all = mergeTwins(p.count(all, w)); len(all) == 0 {
		return nil, NoFit
	}
	p.describe(all, w, q, best)
	return all, best
}

package ground

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Query says what to look for.
type Query struct {
	// Descriptions is the ways to take the goal's words, the most literal first.
	Descriptions []goal.Description
	Kind         Kind
	// Least is the worst fit that counts.
	Least Fit
	// Command says that the description starts with a verb, and may go on to what it applies to.
	Command bool
	// Suits, if set, picks out the elements that the verb usually applies to.
	Suits func(*saccadev1.Element) bool
	// Form is the form that is being filled, if any.
	Form int32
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

type candidate struct {
	*saccadev1.Element
	score int
}

// Find takes the description that fits best, and of those the most literal.
func (p *Page) Find(q Query) Match {
	var best Match
	for _, description := range q.Descriptions {
		if found := p.find(newWanted(description), &q); found.Fit > best.Fit {
			best = found
		}
		if best.Fit == Exact {
			break
		}
	}
	return best
}

func (p *Page) find(w *wanted, q *Query) Match {
	var candidates []candidate
	best := max(q.Least, Unnamed)
	for _, it := range p.items {
		if !q.Kind.Has(it.Element) {
			continue
		}
		fit := p.fit(it, w, q)
		if fit < best || !p.stands(it.Element, w.Place) {
			continue
		}
		facts, ok := p.features(it, w, q)
		if !ok {
			continue
		}
		if fit > best {
			best, candidates = fit, nil
		}
		candidates = append(candidates, candidate{it.Element, facts.score()})
	}
	chosen := choose(candidates, w)
	switch len(chosen) {
	case 0:
		return Match{}
	case 1:
		return Match{Element: chosen[0], Fit: best}
	}
	return Match{Tied: chosen, Fit: best}
}

// features also reports whether the element is within the description's scope.
func (p *Page) features(it item, w *wanted, q *Query) (f features, ok bool) {
	if w.scope != "" {
		own, loosely := p.surrounds(it, w.scope)
		// A button in another row is the wrong button, whatever the page's title says.
		if !own && (!loosely || it.GetRow() != "" && it.GetHref() == "") {
			return f, false
		}
		f[inScope] = own
	}
	f[namedRole] = plays(it.Element, w.Role)
	f[visible] = !it.GetHidden()
	f[inDialog] = it.GetLandmark() == "dialog" && !it.GetHidden()
	f[inForm] = q.Form != 0 && it.GetForm() == q.Form && w.name != ""
	f[suitsVerb] = q.Suits != nil && q.Suits(it.Element)
	f[sameLetters] = strings.EqualFold(it.GetName(), w.Name) && w.name != ""
	f[wholePage] = w.name != "" && !strings.Contains(strings.TrimSuffix(it.GetHref(), "#"), "#")
	f[mainSearch] = w.Role == "search" && it.GetLandmark() == "main"
	f[sameCase] = it.GetName() == w.Name && w.name != ""
	return f, true
}

// stands reports whether an element is in the landmark that a place names. A page that does not mark
// that landmark cannot rule an element out.
func (p *Page) stands(element *saccadev1.Element, place string) bool {
	landmarks := []string{place}
	switch place {
	case "navigation":
		landmarks = append(landmarks, "complementary", "banner")
	case "banner":
		landmarks = append(landmarks, "navigation", "search")
	case "contentinfo", "dialog", "main":
	default:
		return true
	}
	return slices.Contains(landmarks, element.GetLandmark()) ||
		place != "dialog" && !slices.ContainsFunc(p.items, func(it item) bool { return it.GetLandmark() == place })
}

// sides orders elements by how far they lie towards a side of the page.
var sides = map[string]func(*saccadev1.Box) int32{
	"top":    func(b *saccadev1.Box) int32 { return b.GetY() },
	"bottom": func(b *saccadev1.Box) int32 { return -b.GetY() },
	"left":   func(b *saccadev1.Box) int32 { return b.GetX() },
	"right":  func(b *saccadev1.Box) int32 { return -b.GetX() },
}

// choose returns the different things that the description leaves: one, if it is enough.
func choose(candidates []candidate, w *wanted) []*saccadev1.Element {
	if len(candidates) == 0 {
		return nil
	}
	side := sides[w.Place]
	// Counting and sides go over all that a person would see as alike, so the finer features are left out.
	grain := 1
	if w.Ordinal != 0 || side != nil {
		grain = weights[visible]
	}
	top := slices.MaxFunc(candidates, func(a, b candidate) int { return a.score - b.score }).score / grain
	var best []*saccadev1.Element
	for _, c := range candidates {
		if c.score/grain == top {
			best = append(best, c.Element)
		}
	}
	switch {
	case w.Ordinal > len(best):
		return nil
	case w.Ordinal > 0:
		return best[w.Ordinal-1 : w.Ordinal]
	case w.Ordinal < 0:
		return best[len(best)-1:]
	case side != nil:
		edge := side(slices.MinFunc(best, func(a, b *saccadev1.Element) int { return cmp.Compare(side(a.GetBox()), side(b.GetBox())) }).GetBox())
		best = slices.DeleteFunc(best, func(e *saccadev1.Element) bool { return side(e.GetBox()) != edge })
	}
	if slices.ContainsFunc(best[1:], func(e *saccadev1.Element) bool { return !sameThing(best[0], e) }) {
		return best
	}
	handiest := max(0, slices.IndexFunc(best, func(e *saccadev1.Element) bool { return e.GetInViewport() && !e.GetCovered() }))
	return best[handiest : handiest+1]
}

// sameThing reports whether it makes no difference which of two elements is used.
func sameThing(a, b *saccadev1.Element) bool {
	if href := a.GetHref(); href != "" {
		// A link to "#" or to a script does whatever its listener does.
		return href == b.GetHref() && !strings.HasSuffix(href, "#") && !strings.HasPrefix(href, "javascript:") &&
			(a.GetRow() == b.GetRow() || !strings.Contains(href, "#!"))
	}
	if a.GetName() != b.GetName() || a.GetRow() != b.GetRow() {
		return false
	}
	return IsSearchField(a) && IsSearchField(b) ||
		a.GetForm() != 0 && a.GetForm() == b.GetForm() && a.GetInputType() == "submit" && b.GetInputType() == "submit" && a.GetSection() == b.GetSection()
}

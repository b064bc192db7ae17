package ground

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// nearness is how closely some words stand around an element.
type nearness int

const (
	apart   nearness = iota
	inTitle          // they are only in the page's title
	opened           // they name an open tab or a menu just opened, whose contents the page does not mark
	closely          // they are in its own row, section or menu
)

func (p *Page) surrounds(it *item, scope lexicon.Key) nearness {
	row, section := p.rowWith(it, scope), p.key(it.GetSection())
	if row.Contains(scope) || section.Contains(scope) ||
		slices.ContainsFunc(p.Revealers(it.Element), func(e *saccadev1.Element) bool { return p.key(e.GetName()).Contains(scope) }) {
		return closely
	}
	if slices.ContainsFunc(p.Opened, func(name string) bool { return keysOf(name).heart().Equal(scope) }) {
		return opened
	}
	if p.title.Contains(scope) {
		return inTitle
	}
	// In "order 1042", the title may supply the kind, but the row has to supply the rest in one piece.
	for i := 1; i < len(scope)-1 && row != ""; i++ {
		if scope[i] != ' ' {
			continue
		}
		head, rest := scope[:i+1], scope[i:]
		if row.Contains(rest) && (p.title.Contains(head) || section.Contains(head)) || row.Contains(head) && (p.title.Contains(rest) || section.Contains(rest)) {
			return closely
		}
	}
	return apart
}

// anchors are the elements that a scope speaks of: those of that very name, and those of a longer one.
type anchors struct {
	named, longer []*item
	// controls have the scope's words among others, once they have been looked for.
	controls []*item
}

func (p *Page) anchorsOf(scope lexicon.Key) *anchors {
	found := &anchors{}
	sign := needle(scope)
	for i := range p.items {
		if it := &p.items[i]; it.sign.has(&sign) {
			p.prepare(it)
			if it.heart().Equal(scope) || p.drawn(it).heart().Equal(scope) {
				found.named = append(found.named, it)
			} else if it.heart().Contains(scope) && it.GetRow() != "" && it.GetHref() != "" && len(found.longer) < 64 {
				found.longer = append(found.longer, it)
			}
		}
	}
	return found
}

// place checks a candidate against the description's scopes, and notes how well it fits them.
func (p *Page) place(c *Candidate, w *wanted, a *anchors) bool {
	it := c.item
	if w.outer != "" && p.surrounds(it, w.outer) == apart {
		return false
	}
	if w.scope == "" || c.agreement == bareName && it.heart().Contains(w.scope) && !w.name.Contains(w.scope) {
		return true
	}
	near := p.surrounds(it, w.scope)
	if near < opened && !it.GetHidden() && slices.ContainsFunc(a.named, isOpenTab) {
		near = opened
	}
	switch {
	case w.ScopeKind == "column" && slices.ContainsFunc(a.named, func(head *item) bool { return isUnder(it.GetBox(), head.GetBox()) }):
	case near == closely:
		// The row of "Teapot lid" is not the row of "Teapot".
		row := p.key(it.GetRow())
		if row.Contains(w.scope) && !p.key(it.GetSection()).Contains(w.scope) && slices.ContainsFunc(a.longer, func(longer *item) bool {
			return row.Contains(longer.heart()) && !row.Without(longer.heart()).Contains(w.scope)
		}) {
			if slices.ContainsFunc(a.named, func(named *item) bool { return named.GetRow() != "" }) {
				return false
			}
			c.set(scopeCutShort, true)
		}
		c.wholeScope = row.Equal(w.scope) || p.key(it.GetSection()).Equal(w.scope)
	case it.GetRow() == "" && w.Relation != "" && len(a.named) == 1 && a.named[0] != it && neighbours(it, a.named[0], w.Relation):
	case near != apart && (it.GetRow() == "" || it.GetHref() != "" && !p.repeats(it.Element) || near == opened && Choice.Has(it.Element)):
		// One of a column of buttons is not meant, whatever the page's title says.
		c.looseScope = true
		c.set(scopeOnlyInTitle, near == inTitle)
	case p.besideInRecord(it, a), p.besideControl(it, w, a), p.captioned(c, w, a):
		c.looseScope = true
	default:
		return false
	}
	c.set(scoped, true)
	return true
}

func isOpenTab(it *item) bool { return it.GetRole() == "tab" && it.GetSelected() }

// repeats reports whether another row has an element of the same name that does something else.
func (p *Page) repeats(element *saccadev1.Element) bool {
	if p.repeated == nil {
		p.repeated = map[string]bool{}
		first := map[string]*saccadev1.Element{}
		for _, e := range p.GetElements() {
			if e.GetRow() == "" {
				continue
			}
			if earlier, ok := first[e.GetName()]; !ok {
				first[e.GetName()] = e
			} else if !p.repeated[e.GetName()] && !sameThing(earlier, e) {
				p.repeated[e.GetName()] = true
			}
		}
	}
	return p.repeated[element.GetName()]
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
	return slices.Contains(landmarks, element.GetLandmark()) || place != "dialog" && !slices.Contains(p.landmarks, place)
}

package ground

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// reach is how many pixels may lie between neighbours.
const reach = 120

func level(a, b *saccadev1.Box) bool {
	return a.GetY() < b.GetY()+b.GetHeight() && b.GetY() < a.GetY()+a.GetHeight()
}

func aligned(a, b *saccadev1.Box) bool {
	return a.GetX() < b.GetX()+b.GetWidth() && b.GetX() < a.GetX()+a.GetWidth()
}

func isUnder(box, anchor *saccadev1.Box) bool {
	return aligned(box, anchor) && box.GetY() >= anchor.GetY()+anchor.GetHeight()
}

// neighbours reports whether an element is on that side of another, in the same part of the page.
func neighbours(it, anchor *item, relation string) bool {
	return it.GetLandmark() == anchor.GetLandmark() && related(it.GetBox(), anchor.GetBox(), relation)
}

// related reports whether a box is the anchor's neighbour on that side.
func related(box, anchor *saccadev1.Box, relation string) bool {
	switch relation {
	case "below":
		return isUnder(box, anchor) && box.GetY()-anchor.GetY()-anchor.GetHeight() < reach
	case "above":
		return related(anchor, box, "below")
	}
	return level(box, anchor) && max(box.GetX()-anchor.GetX()-anchor.GetWidth(), anchor.GetX()-box.GetX()-box.GetWidth()) < reach
}

// sides orders elements by how far they lie towards a side of the page.
var sides = map[string]func(*saccadev1.Box) int32{
	"top":    func(b *saccadev1.Box) int32 { return b.GetY() },
	"bottom": func(b *saccadev1.Box) int32 { return -b.GetY() },
	"left":   func(b *saccadev1.Box) int32 { return b.GetX() },
	"right":  func(b *saccadev1.Box) int32 { return -b.GetX() },
}

func (w *wanted) counts() bool { return w.Ordinal != 0 || w.ScopeOrdinal != 0 || sides[w.Place] != nil }

// count keeps, of candidates that look alike, those at the description's position.
func (p *Page) count(alike []Candidate, w *wanted) []Candidate {
	if w.ScopeOrdinal != 0 {
		if kept, told := inNthRecord(alike, w.ScopeOrdinal); told && w.ScopeKind == "row" {
			alike = kept
		} else {
			alike = slices.Concat(nth(p.scopes(alike, w.ScopeKind), w.ScopeOrdinal)...)
		}
	}
	if w.Ordinal != 0 {
		return nth(alike, w.Ordinal)
	}
	if side := sides[w.Place]; side != nil && len(alike) > 0 {
		edge := side(slices.MinFunc(alike, func(a, b Candidate) int { return cmp.Compare(side(a.Element.GetBox()), side(b.Element.GetBox())) }).Element.GetBox())
		alike = slices.DeleteFunc(alike, func(c Candidate) bool { return side(c.Element.GetBox()) != edge })
	}
	return alike
}

// nth counts from 1, or back from -1. It gives one item or none.
func nth[T any](all []T, position int) []T {
	if position < 0 {
		position += len(all) + 1
	}
	if position < 1 || position > len(all) {
		return nil
	}
	return all[position-1 : position]
}

// scopes groups candidates by their rows, columns, forms or sections. It gives none where counting those
// groups would not count the scopes, because some scope has no candidate.
func (p *Page) scopes(alike []Candidate, kind string) [][]Candidate {
	var groups [][]Candidate
	for _, c := range alike {
		if !inOne(c.Element, kind) {
			continue
		}
		if i := slices.IndexFunc(groups, func(g []Candidate) bool { return together(g[0].Element, c.Element, kind) }); i >= 0 {
			groups[i] = append(groups[i], c)
		} else {
			groups = append(groups, []Candidate{c})
		}
	}
	if len(groups) == 0 {
		return nil
	}
	first := groups[0][0].Element
	grouped := func(e *saccadev1.Element) bool {
		return slices.ContainsFunc(groups, func(g []Candidate) bool { return together(g[0].Element, e, kind) })
	}
	if kind != "row" {
		if strays := p.Visible(func(e *saccadev1.Element) bool {
			return e.GetLandmark() == first.GetLandmark() && inOne(e, kind) && !grouped(e)
		}); len(strays) > 0 {
			return nil
		}
		return groups
	}
	if first.GetSection() != groups[len(groups)-1][0].Element.GetSection() {
		return nil // the rows of which table?
	}
	// A row without a candidate shows by an element that is like one in the first row.
	neighbours := p.Visible(func(e *saccadev1.Element) bool { return e.GetRow() != "" && together(e, first, kind) })
	for _, e := range p.Visible(func(e *saccadev1.Element) bool { return e.GetRow() != "" && e.GetSection() == first.GetSection() }) {
		if slices.ContainsFunc(neighbours, func(n *saccadev1.Element) bool { return n.GetName() == e.GetName() && n.GetRole() == e.GetRole() }) && !grouped(e) {
			return nil
		}
	}
	return groups
}

// inOne reports whether an element is in any scope of the kind.
func inOne(e *saccadev1.Element, kind string) bool {
	switch kind {
	case "row", "column":
		return e.GetRow() != ""
	case "form":
		return e.GetForm() != 0
	}
	return e.GetSection() != ""
}

func together(a, b *saccadev1.Element, kind string) bool {
	switch kind {
	case "row":
		return a.GetRow() == b.GetRow() && a.GetBox() == nil || level(a.GetBox(), b.GetBox())
	case "column":
		return aligned(a.GetBox(), b.GetBox())
	case "form":
		return a.GetForm() == b.GetForm()
	}
	return a.GetSection() == b.GetSection()
}

// Position is where in a list a description points, as an ordinal: "the top one" is the first. It is 0 for nowhere.
func Position(d phrase.Description) int {
	switch {
	case d.Ordinal != 0:
		return d.Ordinal
	case d.Place == "top":
		return 1
	case d.Place == "bottom":
		return -1
	}
	return 0
}

// Beside lists the elements next to those of a kind, such as "tabs".
func (p *Page) Beside(kind string) []*saccadev1.Element {
	role, _ := roles.Whole(lexicon.Tokenize(string(lexicon.KeyOf(kind)), nil))
	if !isRole(role) {
		return nil
	}
	anchors := p.Visible(func(e *saccadev1.Element) bool { return plays(e, role) })
	return p.Visible(func(e *saccadev1.Element) bool {
		return !plays(e, role) && slices.ContainsFunc(anchors, func(a *saccadev1.Element) bool { return related(e.GetBox(), a.GetBox(), "beside") })
	})
}

var accountMenu = lexicon.Get("account_menu")

// IsAvatar reports whether an element is the picture or the initials of whoever is logged in.
func (p *Page) IsAvatar(e *saccadev1.Element) bool {
	const bar = 70
	if TakesValue(e) || e.GetBox().GetY()+p.GetViewport().GetAbove() >= bar || e.GetBox().GetX() <= p.GetViewport().GetWidth()*2/3 {
		return false
	}
	name := strings.Fields(e.GetName())
	initials := func(word string) bool {
		return len(word) <= 2 && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsUpper(r) })
	}
	return len(name) > 0 && (initials(name[0]) || initials(name[len(name)-1])) || accountMenu.In(lexicon.KeyOf(e.GetName()+" "+e.GetHint()))
}

package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	concerning = lexicon.Get("concerning")
	scopeNouns = lexicon.Get("scope_noun")
	things     = lexicon.Get("thing")
)

// findAbout finds "the ticket about the broken lamp" and, after a search, "the brass one": the link whose name has all of those words.
func (p *planner) findAbout(descriptions []goal.Description) ground.Match {
	for _, d := range descriptions {
		if words := lexicon.KeyOf(d.Name).Words(); d == (goal.Description{Name: d.Name}) && len(words) > 2 && things.Is(words[0]) && concerning.Is(words[1]) {
			return oneOf(p.linksWith(words[2:], pressable), ground.Partial)
		} else if n := len(words); d == (goal.Description{Name: d.Name}) && n > 1 && words[n-1] == " one " && p.at > 0 && p.clauses[p.at-1].Is(goal.Search, goal.Filter) &&
			!slices.ContainsFunc(descriptions, func(d goal.Description) bool { return d.Ordinal != 0 || d.Place != "" }) {
			return oneOf(p.linksWith(words[:n-1], pressable), ground.Partial)
		}
	}
	return p.findNthRecord(descriptions)
}

// linksWith lists the content's links, one for each address, whose names have all the words.
func (p *planner) linksWith(words []lexicon.Key, test func(*saccadev1.Element) bool) []*saccadev1.Element {
	links := p.page.Visible(func(e *saccadev1.Element) bool {
		if !leadsAway(e) || !inContent(e) || !test(e) {
			return false
		}
		name := lexicon.KeyOf(e.GetName())
		return !slices.ContainsFunc(words, func(word lexicon.Key) bool { return !name.Contains(word) })
	})
	return slices.CompactFunc(links, func(a, b *saccadev1.Element) bool { return a.GetHref() == b.GetHref() })
}

// findNthRowBox finds the box of "the second order in the list", on a page about orders with one column of boxes.
func (p *planner) findNthRowBox(descriptions []goal.Description) ground.Match {
	i := slices.IndexFunc(descriptions, func(d goal.Description) bool {
		noun := lexicon.KeyOf(d.Name)
		if d.Ordinal < 1 || d.Scope != "" && !scopeNouns.Is(lexicon.KeyOf(d.Scope)) {
			return false
		}
		about := lexicon.KeyOf(p.page.GetTitle() + " ; " + strings.Join(p.page.GetHeadings(), " ; "))
		return d.Name == "" && d.Role == "row" || things.Is(noun) && (about.Contains(noun) || slices.ContainsFunc(lexicon.Synonyms(noun), about.Contains))
	})
	if i < 0 {
		return ground.Match{}
	}
	// Unless the header's box says what it is, it would be counted as a row's.
	forAll := func(e *saccadev1.Element) bool { return isBox(e) && selectsAll.In(lexicon.KeyOf(e.GetName())) }
	heads := p.page.Visible(forAll)
	if len(heads) == 0 {
		return ground.Match{}
	}
	head := heads[0].GetBox()
	boxes := p.page.Visible(func(e *saccadev1.Element) bool {
		dx := e.GetBox().GetX() - head.GetX()
		return isBox(e) && e.GetRow() != "" && !forAll(e) && e.GetBox().GetY() > head.GetY() && max(dx, -dx) <= head.GetWidth()
	})
	if at := descriptions[i].Ordinal; at <= len(boxes) {
		return oneOf(boxes[at-1:at], ground.Unnamed)
	}
	return ground.Match{}
}

// findNthRecord finds the link of such a row: the first after its box, if no other row has one of that name.
func (p *planner) findNthRecord(descriptions []goal.Description) ground.Match {
	box := p.findNthRowBox(descriptions).Element
	if box == nil {
		return ground.Match{}
	}
	links := p.page.Visible(func(e *saccadev1.Element) bool {
		return leadsAway(e) && inContent(e) && level(e, box) && e.GetBox().GetX() > box.GetBox().GetX()
	})
	if len(links) == 0 || len(p.page.Visible(func(e *saccadev1.Element) bool {
		return leadsAway(e) && e.GetRow() != "" && e.GetName() == links[0].GetName() && !level(e, box)
	})) > 0 {
		return ground.Match{}
	}
	return oneOf(links[:1], ground.Unnamed)
}

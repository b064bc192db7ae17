package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	concerning = lexicon.Get("concerning")
	things     = lexicon.Get("thing")
)

// findAbout finds "the ticket about the broken lamp": the link whose name has all of those words.
func (p *planner) findAbout(descriptions []goal.Description) ground.Match {
	for _, d := range descriptions {
		if words := lexicon.KeyOf(d.Name).Words(); d == (goal.Description{Name: d.Name}) && len(words) > 2 && things.Is(words[0]) && concerning.Is(words[1]) {
			return oneOf(p.linksWith(words[2:], pressable), ground.Partial)
		}
	}
	return ground.Match{}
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

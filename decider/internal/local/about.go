package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

var (
	concerning = lexicon.Get("concerning")
	things     = lexicon.Get("thing")
)

// findAbout finds "the ticket about the broken lamp" and, after a search,
// "the brass one": the link whose name has all of those words.
func (p *planner) findAbout(descriptions []goal.Description) ground.Match {
	searched := p.at > 0 && p.clauses[p.at-1].Is(goal.Search, goal.Filter) &&
		!slices.ContainsFunc(descriptions, func(d goal.Description) bool { return d.Ordinal != 0 || d.Place != "" })
	for _, d := range descriptions {
		name := lexicon.KeyOf(d.Name)
		words := name.Words()
		if d.Place == "main" || resultNoun.Is(lexicon.KeyOf(d.Scope)) {
			d.Place, d.Scope = "", ""
		}
		if d != (goal.Description{Name: d.Name}) || len(words) < 2 {
			continue
		}
		switch last := words[len(words)-1]; {
		case len(words) > 2 && things.Is(words[0]) && concerning.Is(words[1]):
			return oneOf(p.linksWith(words[2:], pressable), ground.Partial)
		// Capitals make a whole name, of which a longer one is a near miss.
		case searched && (last == " one " || (last == " link " || things.Is(last) || resultNoun.Is(last)) && d.Name == strings.ToLower(d.Name)):
			return oneOf(p.linksWith(words[:len(words)-1], pressable), ground.Partial)
		}
	}
	return ground.Match{}
}

// linksWith lists the content's links, one for each address, whose names have all the words.
func (p *planner) linksWith(words []lexicon.Key, test func(*saccadev1.Element) bool) []*saccadev1.Element {
	links := p.page.Visible(func(e *saccadev1.Element) bool {
		if !effect.LeadsAway(e) || !inContent(e) || !test(e) {
			return false
		}
		name := lexicon.KeyOf(e.GetName())
		return !slices.ContainsFunc(words, func(word lexicon.Key) bool { return !ground.HasForm(name, word) })
	})
	// A record's tags and author repeat the words of titles.
	if isTitle := func(e *saccadev1.Element) bool { return e.GetRecord().GetTitle() }; slices.ContainsFunc(links, isTitle) {
		links = slices.DeleteFunc(links, func(e *saccadev1.Element) bool { return e.GetRecord() != nil && !isTitle(e) })
	}
	return slices.CompactFunc(links, func(a, b *saccadev1.Element) bool { return a.GetHref() == b.GetHref() })
}

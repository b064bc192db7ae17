package local

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var appliesFilter = lexicon.Get("applies_filter")

// inPlainerWords takes the step on which the rewordings of a clause that fit best agree.
func (p *planner) inPlainerWords() move {
	clause := p.clauses[p.at]
	var given []string
	for _, text := range p.texts {
		given = append(given, text.GetValue())
	}
	// A place that an earlier clause gave is not in the clause's own words, and must not be lost.
	if slices.ContainsFunc(clause.Readings, func(r goal.Reading) bool {
		return r.Extra == 0 && !r.Scope.Empty() && !strings.Contains(clause.Text, r.Scope.String()) && !p.hasOpenedPlace(r.Scope)
	}) {
		return move{}
	}
	var best move
	agreed := false
	for _, r := range goal.Reword(clause.Text, given) {
		switch m := p.plan(r.Reading); {
		case !p.suits(r, m):
		case m.fit > best.fit:
			best, agreed = m, true
		case m.fit == best.fit && !proto.Equal(m.action, best.action):
			agreed = false
		}
	}
	if !agreed {
		return move{}
	}
	return best
}

// suits reports whether a move is one that a rewording may stand for.
func (p *planner) suits(r goal.Rewording, m move) bool {
	fill := m.action.GetFill()
	switch {
	case m.fit == ground.NoFit || m.fit == ground.Unnamed && r.Action != goal.Search || m.stop != nil || m.unwritten != nil || typesDescription(r.Reading, m):
		return false
	case r.Whole && m.fit < ground.Synonym, r.Choice && (fill != nil || m.element.GetEditable()), r.Adds && m.element.GetFilled():
		return false
	case (r.Action == goal.Click || r.Action == goal.Open) && ground.Control.Has(m.element): // "export as CSV" is not done by ticking CSV
		return false
	case r.Choice && isBox(m.element) && p.inRecord(m.element): // nor "subscribe to News" by selecting its row
		return false
	case r.Action == goal.Clear: // "delete the comment" is not done by emptying an empty box
		return m.element.GetFilled()
	case r.OfRecord && m.element != nil && ground.Control.Has(m.element):
		return !p.inRecord(m.element) && !slices.ContainsFunc(p.sendButtons(m.element, true), func(e *saccadev1.Element) bool { return called(appliesFilter, e) })
	}
	// "Mark it as resolved" is not done by a link to the resolved ones.
	return !r.OfRecord || !r.Choice
}

// hasOpenedPlace reports whether the run has gone into a place, so that all the page is within it.
func (p *planner) hasOpenedPlace(place goal.Phrase) bool {
	return slices.ContainsFunc(p.history, func(s step) bool {
		return s.left() && lexicon.KeyOf(place.String()).Contains(lexicon.KeyOf(s.GetTarget().GetName()))
	})
}

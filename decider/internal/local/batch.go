package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/ground"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// plain reports whether a move gives a control its value at one stroke.
func (m move) plain() bool {
	return m.stop == nil && m.stage == doing && m.extra == 0 && m.unwritten == nil && enters(m.action)
}

// followers plans the clauses after the one in hand, for as long as each gives a value to another control
// of the same form. It asks for a close fit, since a control that fits better may be yet to appear.
func (p *planner) followers(first move) (moves []move) {
	ahead := *p
	ahead.history = slices.Clone(p.history)
	taken := []*saccadev1.Element{first.element}
	for m := first; m.plain() && ahead.clauses[ahead.at].Count <= 1 && !opensList(m.element) && ahead.at+1 < len(p.clauses); {
		ahead.history = append(ahead.history, step{
			&saccadev1.Step{Action: m.action, Target: m.element, Receipt: &saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_DELIVERED}},
			intent{first: ahead.at, last: ahead.at},
		})
		ahead.at++
		if next := ahead.clauses[ahead.at]; next.Negated || next.Count > 1 || !givesValue(next) {
			break
		}
		m, _ = ahead.bestReading()
		if !m.plain() || m.fit < ground.Synonym || m.element.GetDisabled() || m.element.GetForm() != first.element.GetForm() ||
			slices.Contains(taken, m.element) || ahead.forbidden(m) != nil {
			break
		}
		moves, taken = append(moves, m), append(taken, m.element)
	}
	return moves
}

// opensList reports whether typing into a field may bring up a list that covers the next one.
func opensList(field *saccadev1.Element) bool {
	return field.GetEditable() && (field.GetRole() == "combobox" || ground.IsSearchField(field))
}

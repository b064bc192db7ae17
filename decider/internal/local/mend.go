package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/verdict"
)

func givesValue(c goal.Clause) bool {
	return c.Is(goal.Fill, goal.Set, goal.Choose, goal.Tick, goal.Untick, goal.Clear)
}

// mend goes back over the values of the form in hand, before it is sent or the goal is called done. A
// clause that needed no step may need one now, and a text that the page dropped when it drew the form
// again is entered once more.
func (p *planner) mend() *verdict.Answer {
	earlier := *p
	for earlier.at = p.at - 1; earlier.at >= 0 && (p.clauses[earlier.at].Negated || givesValue(p.clauses[earlier.at])); earlier.at-- {
		own := func(s step) bool { return s.took() && s.first <= earlier.at && earlier.at <= s.last }
		last, acted := p.history.latest(own)
		if acted && (!last.entered() || last.left()) {
			break // what came before may be on another page
		}
		if p.clauses[earlier.at].Negated || p.history.count(own) > 1 ||
			acted && (last.stage != doing || last.GetAction().GetCheck() != nil || kept(last, p.current(last))) {
			continue
		}
		m, _ := earlier.bestReading()
		if !m.plain() || m.element.GetRole() == "radio" || slices.ContainsFunc(p.history, func(s step) bool {
			return s.first > earlier.at && s.GetTarget().GetRef() == m.element.GetRef()
		}) {
			continue
		}
		return earlier.answer(m)
	}
	return nil
}

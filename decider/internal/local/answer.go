package local

import (
	"cmp"
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// act turns a move into an answer, unless the goal forbids it or it would send an unfinished form.
func (p *planner) act(m move) *verdict.Answer {
	if stop := p.forbidden(m); stop != nil {
		return stop
	}
	if m.unwritten != nil {
		if stop := p.compose(m); stop != nil {
			return stop
		}
	}
	if m.stage == sending {
		if own, filled := m.element.GetForm(), p.form(); own != 0 && filled != 0 && own != filled && p.awaitsItsForm() {
			return p.stop(abstained, "%s sends another form than the one that was filled in. Name the section of each field.", ground.Label(m.element))
		}
		if refill, ok := p.restoreText(); ok {
			m = refill
		} else if late, ok := p.valueWrittenLate(); ok {
			m = late
		} else if mending := p.mend(); mending != nil {
			return mending
		} else if stop := cmp.Or(p.audit(), p.unservedWish(m.element.GetForm())); stop != nil {
			return stop
		}
	}
	return p.answer(m, p.followers(m)...)
}

// answer puts a move, and those that follow it in a batch, into words.
func (p *planner) answer(m move, followers ...move) *verdict.Answer {
	answer, served, chance := verdict.Act(m.action), intent{p.at, p.at + m.extra, m.stage}, m.match.P
	for _, next := range followers {
		answer.GetAct().Actions = append(answer.GetAct().Actions, next.action)
		served.last, served.stage = served.last+1, together
		if next.match.P < chance { // a batch is as sure as its least sure action
			m, chance = next, next.match.P
		}
	}
	answer.Rationale.Intent = served.describe(p.clauses)
	if chance > 0 {
		answer.Rationale.TargetProbability = &chance
		for _, other := range m.match.Others {
			answer.Rationale.Alternatives = append(answer.Rationale.Alternatives, &saccadev1.Alternative{Description: ground.Label(other.Element), Probability: &other.P})
		}
	}
	return answer
}

// awaitsItsForm reports whether a value would be lost if another form were sent. Scripts gather the ticks of
// rows from anywhere, and a filter that has narrowed its list has done its work.
func (p *planner) awaitsItsForm() bool {
	return slices.ContainsFunc(p.history.unsent(), func(s step) bool {
		target := s.GetTarget()
		picksRow := isBox(target) && target.GetRecord().GetCount() > 1 && selects.In(lexicon.KeyOf(target.GetName()))
		return s.entered() && !picksRow && !s.left() && (!ground.IsSearchField(target) || !s.effects().GetContentChanged())
	})
}

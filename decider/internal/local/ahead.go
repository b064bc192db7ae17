package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// comingForm gives the form of the button that the goal presses after the values in hand; 0 if it names none.
func (p *planner) comingForm() int32 {
	for _, clause := range p.clauses[p.at+1:] {
		if clause.Negated || givesValue(clause) && !clause.Is(goal.Click, goal.Command) || clause.Is(goal.Keep, goal.Scroll) {
			continue
		}
		buttons := p.among(func(e *saccadev1.Element) bool { return isButton(e) && e.GetForm() != 0 })
		for _, r := range clause.Readings {
			if r.Extra > 0 || r.Target.Empty() || !slices.Contains([]goal.Action{goal.Click, goal.Command, goal.Name, goal.Submit}, r.Action) {
				continue
			}
			found := buttons.Find(ground.Query{Descriptions: r.Descriptions(), Command: r.Action != goal.Click, Least: ground.Synonym})
			if found.Element != nil {
				return found.Element.GetForm()
			}
		}
		break
	}
	return 0
}

// inComingForm plans a value again within the form that the goal goes on to send, if the page as a whole
// gives a tie or another form's control. Pages repeat labels: in a filter, a form to add and one to edit.
func (p *planner) inComingForm(best move) move {
	tied := best.stop != nil && best.element == nil && best.fit > ground.NoFit && givesValue(p.clauses[p.at])
	if !tied && (!enters(best.action) || best.stage != doing || best.element.GetForm() == 0) || p.at+1 == len(p.clauses) {
		return best
	}
	form := p.comingForm()
	if form == 0 || form == best.element.GetForm() {
		return best
	}
	within := *p
	within.page = p.pageOf(slices.DeleteFunc(slices.Clone(p.page.GetElements()), func(e *saccadev1.Element) bool { return e.GetForm() != form }))
	if m, _ := within.bestOfReadings(); m.stop == nil && m.fit >= min(best.fit, ground.Synonym) {
		return m
	}
	return best
}

// valueWrittenLate finds a box of the form in hand that the goal names only after a sending that it does
// not spell out, as in "sign in as Ada, tick Remember me". It would be gone afterwards.
func (p *planner) valueWrittenLate() (move, bool) {
	if clause := p.clauses[p.at]; !clause.Is(goal.Login) && !clause.Implied || p.form() == 0 {
		return move{}, false
	}
	later := *p
	for later.at = p.at + 1; later.at < len(p.clauses) && givesValue(p.clauses[later.at]) && !p.clauses[later.at].Negated; later.at++ {
		if p.doneEarly(later.at) {
			continue
		}
		m, _ := later.bestOfReadings()
		if m.stop != nil || m.extra > 0 || m.fit < ground.Partial || m.element.GetForm() != p.form() || !isBox(m.element) || m.stage != doing {
			break
		}
		if m.action == nil { // the history has to show that it was seen to
			m.action = verdict.Check(m.element, m.element.GetChecked())
		}
		m.stage, m.extra = early, later.at-p.at
		return m, true
	}
	return move{}, false
}

func (p *planner) doneEarly(clause int) bool {
	return slices.ContainsFunc(p.history, func(s step) bool { return s.stage == early && s.last == clause && s.took() })
}

// valueOnPath takes "Role > Editor" as a value, where the step before a path's last is a field or a select.
func (p *planner) valueOnPath(r goal.Reading, found ground.Match) (move, bool) {
	if !r.Waypoint || r.Extra > 0 || found.Element == nil || !takesValue(found.Element) || p.at+1 == len(p.clauses) {
		return move{}, false
	}
	for _, next := range p.clauses[p.at+1].Readings {
		if next.Action == goal.Open && next.Extra == 0 && !next.Waypoint {
			m := p.set(goal.Reading{Action: goal.Set, Target: r.Target, Scope: r.Scope, Value: next.Target})
			m.extra = 1
			return m, true
		}
	}
	return move{}, false
}

// Package local is the built-in decider. It reads the goal as clauses (package goal), finds each one's
// element (package ground), and works out from the history which clause is next. It keeps no state,
// and it abstains rather than guesses.
package local

import (
	"context"
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// Name is how results and settings spell this decider.
const Name = "local"

const (
	abstained    = saccadev1.Reason_REASON_ABSTAINED
	actionFailed = saccadev1.Reason_REASON_ACTION_FAILED
)

// Decider is the built-in decider.
type Decider struct {
	// Write, if set, is asked for a field's value when nothing given fits. It returns "" if it has none.
	Write func(context.Context, *deciderv1.DecideRequest, *saccadev1.Element) (string, error)
}

// planner makes one decision.
type planner struct {
	goal    string
	clauses []goal.Clause
	page    *ground.Page
	history history
	texts   []*saccadev1.Text
	write   func(field *saccadev1.Element) (string, error)
	// turnsPages says that the goal allows looking on a list's later pages.
	turnsPages bool
	// at is the clause in hand.
	at int
}

// Decide chooses the next action of the first clause that is not done.
func (d Decider) Decide(ctx context.Context, request *deciderv1.DecideRequest) *verdict.Answer {
	answer := d.decide(ctx, request)
	// Another decider would try again what has not taken, and might send the form without it.
	if stop := answer.GetStop(); stop.GetReason() == actionFailed {
		stop.Final = true
	}
	return answer
}

func (d Decider) decide(ctx context.Context, request *deciderv1.DecideRequest) *verdict.Answer {
	p := &planner{goal: request.GetGoal(), texts: request.GetTexts()}
	p.clauses, p.turnsPages = read(request)
	if d.Write != nil {
		p.write = func(field *saccadev1.Element) (string, error) { return d.Write(ctx, request, field) }
	}
	for _, clause := range p.clauses {
		if len(clause.Readings) == 0 {
			return notUnderstood(clause)
		}
	}
	if !slices.ContainsFunc(p.clauses, func(c goal.Clause) bool { return !c.Negated }) {
		return verdict.Stop(abstained, "The goal names nothing to do. Say what to click, type or choose.")
	}
	var ours bool
	if p.history, ours = readHistory(request.GetHistory(), len(p.clauses)); !ours {
		return verdict.Stop(abstained, "Another decider has acted, so the built-in one cannot tell which clauses are done.")
	}
	p.page = ground.NewPage(request.GetObservation())
	p.at = p.history.pending(p.clauses)
	for _, s := range p.history.since(step.completes) {
		if s.stage == revealing && s.took() {
			p.page.Opened = append(p.page.Opened, s.GetTarget().GetName())
		}
	}
	return p.decide()
}

func (p *planner) decide() *verdict.Answer {
	if stop := p.setback(); stop != nil {
		return stop
	}
	if p.page.GetDialog() != nil {
		return p.answerDialog()
	}
	for ; p.at < len(p.clauses); p.at++ {
		if p.clauses[p.at].Negated || p.doneEarly(p.at) {
			continue
		}
		m := p.bestMove()
		switch other := p.skippedBox(m); {
		case m.stop != nil:
			return m.stop
		case other != nil:
			return p.stop(abstained, "both %s and %s are boxes. Put a comma between their names.", ground.Label(other), ground.Label(m.element))
		case m.action != nil:
			return p.act(m)
		}
		p.at += m.extra
	}
	answer := p.finish()
	if answer.GetAct() == nil {
		answer.Unrepeatable = p.unrepeatable()
	}
	return answer
}

// bestMove is the clause's best reading or, failing one, a way to bring its element within reach.
func (p *planner) bestMove() move {
	if m, ok := p.inOpenMenu(); ok {
		return m
	}
	best, lacking := p.bestReading()
	if m, ok := p.underCover(best); ok {
		return m
	}
	// A tie on a bare role, or a list without the option, may only show that the words were misread.
	if best.stop != nil && (best.fit == ground.Unnamed || best.lacksOption() || best.stop.GetStop().GetReason() == saccadev1.Reason_REASON_NO_TEXT_SOURCE) {
		if m := p.inPlainerWords(); m.fit > ground.NoFit {
			return m
		}
	}
	if best.fit > ground.NoFit {
		return best
	}
	if m := p.justAdded(); m.fit > ground.NoFit {
		return m
	}
	if p.page.GetBarrier() == saccadev1.Barrier_BARRIER_CHALLENGE {
		return move{stop: verdict.Stop(saccadev1.Reason_REASON_BLOCKED, "The page asks for proof that a person is there. Pass it in a headed session, then run the goal again.")}
	}
	if m := p.answerConsent(); m.action != nil {
		return m
	}
	if m := p.lastResort(); m.fit > ground.NoFit {
		return m
	}
	if m := p.inPlainerWords(); m.fit > ground.NoFit {
		return m
	}
	clause := p.clauses[p.at]
	if i := slices.IndexFunc(clause.Readings, func(r goal.Reading) bool { return r.Extra == 0 }); lacking == nil || i < 0 || clause.Readings[i].Action == goal.Name {
		return move{stop: notUnderstood(clause)}
	}
	if m := p.turnPage(); m.action != nil {
		return m
	}
	if m := p.explore(); m.action != nil || m.stop != nil {
		return m
	}
	if m := p.wayToField(); m.action != nil || m.fit > ground.NoFit {
		return m
	}
	return move{stop: lacking()}
}

func (p *planner) plan(r goal.Reading) move {
	switch r.Action {
	case goal.Click, goal.Open, goal.Command, goal.Name, goal.Hover, goal.DoubleClick, goal.RightClick:
		return p.click(r)
	case goal.Fill, goal.Clear, goal.Append:
		return p.fill(r)
	case goal.Set:
		return p.set(r)
	case goal.Choose:
		return p.choose(r)
	case goal.Tick, goal.Untick, goal.Toggle:
		return p.tick(r)
	case goal.Search:
		return p.search(r)
	case goal.Submit, goal.Login:
		return p.submit(r)
	case goal.Press:
		return p.press(r)
	case goal.Scroll:
		return p.scroll(r)
	case goal.Accept, goal.Dismiss, goal.Prompt:
		return p.answerInPage(r)
	case goal.Back, goal.Forward, goal.Reload, goal.Visit:
		return p.navigate(r)
	case goal.Expand, goal.Collapse:
		return p.fold(r)
	case goal.Focus:
		return p.focus(r)
	case goal.Keep:
		return p.keep(r)
	case goal.Drag:
		return p.drag(r)
	case goal.Wait:
		return p.await(r)
	case goal.ScrollTo:
		return p.scrollTo(r)
	case goal.Sort:
		return p.sortBy(r)
	case goal.Filter:
		return p.filter(r)
	case goal.Create:
		return p.create(r)
	}
	return p.beyond(r)
}

func notUnderstood(clause goal.Clause) *verdict.Answer {
	return verdict.Stop(abstained, "The built-in decider does not understand %s. Say what to click, type or choose, by the names on the page.", words.Quote(clause.Text))
}

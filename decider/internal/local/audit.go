package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// maxTries is how often an action is tried that is refused, or a fill that does not take.
const maxTries = 3

func (s step) String() string { return words.Action(s.GetAction(), s.GetTarget()) }

// setback stops the run if the last step went wrong in a way that trying again cannot mend.
func (p *planner) setback() *verdict.Answer {
	if len(p.history) == 0 {
		return nil
	}
	last := p.history[len(p.history)-1]
	receipt := last.GetReceipt()
	if last.took() {
		return nil
	}
	// A refused action has not happened, and filling twice is the same as filling once, unless the form sends itself.
	answered := receipt.GetEffects().GetRequests() > 0 || len(receipt.GetEffects().GetMessages()) > 0
	repeatable := receipt.GetOutcome() == saccadev1.Outcome_OUTCOME_REFUSED || last.GetAction().GetFill() != nil && !answered
	if repeatable && len(p.history.since(step.took)) < maxTries {
		return nil
	}
	return verdict.Stop(actionFailed, "The step to %s ended as %s.", last, words.Receipt(receipt))
}

// audit checks, before a form is sent and before the goal is called done, that every step so far shows
// its effect.
func (p *planner) audit() *verdict.Answer {
	for _, s := range p.history {
		if p.switchedBlindly(s) {
			return p.unproven("After the step to %s, the button reads the same, so nothing shows which way it switched. Say to click it.", s)
		}
		if (s.completes() || s.took() && s.stage == confirming) && (s.GetAction().GetClick() != nil || s.GetAction().GetDrag() != nil) && !s.stirred() && !needsNoEffect(s) && !p.allSelected(s) {
			return p.unproven("The step to %s changed nothing on the page, so nothing shows that it worked. Give a check such as --until-text.", s)
		}
	}
	// A later click or key may rightly have cleared a field, as "Add" does.
	standing := p.history.since(func(s step) bool { return s.completes() && !s.entered() || s.left() })
	for i, s := range standing {
		if s.entered() && !standing[i+1:].overrides(s) && !kept(s, p.current(s)) {
			return verdict.Stop(actionFailed, "The step to %s was delivered, but the page no longer shows it.", s)
		}
	}
	return nil
}

// unproven stops a run whose steps show no effect. Once they are all done, a check may yet show one, and another
// decider could only repeat them.
func (p *planner) unproven(format string, args ...any) *verdict.Answer {
	answer := verdict.Stop(abstained, format, args...)
	answer.GetStop().Unproven = p.at >= len(p.clauses)
	answer.GetStop().Final = answer.GetStop().GetUnproven()
	return answer
}

// needsNoEffect reports whether a click could be right and still change nothing.
func needsNoEffect(s step) bool {
	target := s.GetTarget()
	return ground.Field.Has(target) || len(target.GetOptions()) > 0 || target.GetSelected() || target.GetOpensOnHover() ||
		target.GetRole() == "radio" && target.GetChecked() || target.GetHref() != "" && target.GetHref() == s.GetUrl()
}

// allSelected reports whether a step pressed "Select all", and all is selected or its form has been sent since.
func (p *planner) allSelected(s step) bool {
	if !called(selectsAll, s.GetTarget()) {
		return false
	}
	if p.page.ByRef(s.GetTarget().GetRef()) == nil { // this was checked before the sending
		return p.history.count(func(later step) bool { return later.stage == sending && later.first > s.first }) > 0
	}
	choices := p.page.Visible(func(e *saccadev1.Element) bool {
		return (isBox(e) || e.GetInputType() == "select-multiple") && e.GetForm() == s.GetTarget().GetForm() && e.GetSection() == s.GetTarget().GetSection()
	})
	return len(choices) > 0 && !slices.ContainsFunc(choices, func(e *saccadev1.Element) bool {
		return isBox(e) && !e.GetChecked() || slices.ContainsFunc(e.GetOptions(), func(o *saccadev1.Option) bool { return !o.GetSelected() })
	})
}

// overrides reports whether one of these steps gave the same control another value.
func (h history) overrides(earlier step) bool {
	return h.count(func(s step) bool {
		return s.entered() && (s.GetTarget().GetRef() == earlier.GetTarget().GetRef() || s.stage == typing || s.intent == earlier.intent && s.stage == doing)
	}) > 0
}

// kept reports whether a control still has what a step gave it. One that has gone was read back when
// the step was taken.
func kept(s step, now *saccadev1.Element) bool {
	switch action := s.GetAction(); {
	case now == nil:
		return true
	case action.GetFill() != nil && s.effects() != nil && s.effects().Value != nil && s.effects().GetValue() == "" && action.GetFill().GetText()+action.GetFill().GetSecret() != "":
		return true // its form sent itself
	case action.GetCheck() != nil:
		return now.GetChecked() == action.GetCheck().GetChecked()
	case action.GetSelect() != nil:
		return slices.ContainsFunc(now.GetOptions(), func(o *saccadev1.Option) bool {
			return o.GetSelected() && slices.Contains(action.GetSelect().GetOptions(), o.GetLabel())
		})
	}
	// A page may reformat or shorten what it shows of a text, but not drop it.
	return (now.GetFilled() || now.GetValue() != "") == (s.GetAction().GetFill().GetText()+s.GetAction().GetType().GetText() != "")
}

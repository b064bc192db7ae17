package local

import (
	"fmt"
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// finish calls the goal done, if the page bears that out.
func (p *planner) finish() *verdict.Answer {
	if mending := p.mend(); mending != nil {
		return mending
	}
	if stop := p.audit(); stop != nil {
		return stop
	}
	last, acted := p.history.latest(func(s step) bool { return s.completes() || s.entered() || s.stage == setting && s.took() })
	if question := p.unanswered(); question != "" {
		return verdict.Stop(abstained, "The steps are carried out, but the built-in decider cannot answer %s. Read the page, or leave the question out.", words.Quote(question))
	}
	if !acted || last.entered() && !last.left() {
		if stop := p.unservedWish(last.GetTarget().GetForm()); stop != nil {
			return stop
		}
	}
	if !acted && p.doubtsBoxes() {
		return verdict.Stop(abstained, "No box on the page is ticked, though the goal unticks several, so the page may not report their state. Say which to click.")
	}
	if !acted {
		return verdict.Done("The page is already as the goal asks.")
	}
	if button := p.confirmation(); button != nil {
		p.at = last.first
		return p.act(move{action: verdict.Click(button), element: button, stage: confirming})
	}
	if button := p.awaitsSending(); button != nil {
		return verdict.Stop(abstained, "The values are entered, but nothing is sent until %s is pressed. Add \"and submit\" to the goal, or \"don't submit\".", words.Element(button))
	}
	if lack := p.shortOfOutcome(last); lack != "" {
		answer := verdict.Stop(abstained, "After the step to %s, %s. Say in the goal what to do there.", last, lack)
		// A form that is sent and stays is not to be sent again, and only a check can tell how it went.
		answer.GetStop().Final = last.stage == sending
		answer.GetStop().Unproven = !p.clauses[last.first].Is(goal.Create)
		return answer
	}
	return verdict.Done(fmt.Sprintf("Every clause was carried out. The last step, to %s, gave: %s.", last, words.Receipt(last.GetReceipt())))
}

// awaitsSending finds the bare Submit of a form that the goal gives both a text and a choice, without a word on
// sending it. That is a form being filled in, whatever the verbs.
func (p *planner) awaitsSending() *saccadev1.Element {
	values := p.history.unsent().since(func(s step) bool { return s.completes() && !s.entered() })
	last, ok := values.latest(step.entered)
	typed := values.count(func(s step) bool { return s.entered() && s.GetAction().GetFill() != nil })
	if !ok || last.left() || last.effects().GetRequests() > 0 || typed == 0 || typed == values.count(step.entered) ||
		values.count(func(s step) bool { return s.entered() && s.first != last.first }) == 0 || prohibits(p.clauses) {
		return nil
	}
	for _, button := range p.sendButtons(p.current(last), true) {
		if submitVerbs.Is(lexicon.KeyOf(button.GetName())) {
			return button
		}
	}
	return nil
}

// shortOfOutcome finds signs that a clause which asks for an outcome, not just for a click, has not got it yet.
func (p *planner) shortOfOutcome(last step) string {
	clause := p.clauses[last.first]
	if clause.Is(goal.Create) && (last.left() || len(p.page.Visible(inDialog)) > 0) && !p.clauses[last.first].Is(goal.Click) {
		return "the form for it is open, and nothing is created yet"
	}
	if clause.Is(goal.Click, goal.Open) || !clause.Is(goal.Command, goal.Name, goal.Submit, goal.Login) {
		return ""
	}
	was := last.GetTarget()
	verb := lexicon.KeyOf(was.GetName())
	for _, e := range p.page.Visible(func(*saccadev1.Element) bool { return true }) {
		switch {
		case e.GetLandmark() == "dialog" && was.GetLandmark() != "dialog" && clause.Is(goal.Command, goal.Name):
			return "a dialog is open"
		case clause.Is(goal.Login) && isPassword(e):
			return "the page still asks for a password"
		case last.stage == doing && last.left() && e.GetDefaultButton() && lexicon.KeyOf(e.GetName()).Contains(verb):
			return "the page waits for " + words.Element(e)
		}
	}
	return ""
}

// unrepeatable says why the run's actions would not do the goal on a page that stood otherwise; "" if they would.
func (p *planner) unrepeatable() string {
	for i, clause := range p.clauses {
		acted := p.history.count(func(s step) bool {
			return s.first <= i && i <= s.last && (s.completes() || s.took() && (s.stage == setting || s.stage == early && i == s.last))
		}) > 0
		dependent := slices.ContainsFunc(clause.Readings, func(r goal.Reading) bool { return r.All || r.Action == goal.Toggle })
		switch {
		case clause.Negated:
		case !acted:
			return words.Quote(clause.Text) + " needed no action this time, and may need one the next"
		case dependent:
			return "what " + words.Quote(clause.Text) + " takes depends on how the page stands"
		}
	}
	return ""
}

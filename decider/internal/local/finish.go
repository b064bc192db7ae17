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

var (
	alters = lexicon.Get("alters")
	own    = lexicon.Get("own")
)

// finish calls the goal done, if the page bears that out.
func (p *planner) finish() *verdict.Answer {
	if mending := p.mend(); mending != nil {
		return mending
	}
	if stop := p.audit(); stop != nil {
		return stop
	}
	if problem := p.pageProblem(); problem != "" {
		return verdict.Stop(actionFailed, "Every clause was carried out, but %s.", problem)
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
	if question := p.openQuestion(last); question != "" {
		return verdict.Stop(abstained, "After the step to %s, %s. Say in the goal what to do there.", last, question)
	}
	return verdict.Done(fmt.Sprintf("Every clause was carried out. The last step, to %s, gave: %s.", last, words.Receipt(last.GetReceipt())))
}

// awaitsSending finds the button of a form that the goal fills in and then leaves, without a word on
// sending it. Whoever says what to type, tick or set has said all. Whoever asks for a change, or only lists
// values, may well take "done" for "saved".
func (p *planner) awaitsSending() *saccadev1.Element {
	values := p.history.unsent().since(func(s step) bool { return s.completes() && !s.entered() })
	last, ok := values.latest(step.entered)
	if !ok || last.left() || last.effects().GetRequests() > 0 ||
		slices.ContainsFunc(p.clauses, func(c goal.Clause) bool { return c.Negated }) {
		return nil
	}
	ordered := slices.ContainsFunc(p.clauses, func(c goal.Clause) bool {
		return givesValue(c) && slices.ContainsFunc(c.Readings, func(r goal.Reading) bool { return !r.Guessed })
	})
	// A text and a choice together, beside a bare Submit, are a form being filled in.
	typed := values.count(func(s step) bool { return s.entered() && s.GetAction().GetFill() != nil })
	mixed := typed > 0 && typed < values.count(step.entered)
	several := values.count(func(s step) bool { return s.entered() && s.first != last.first }) > 0
	changes := values.count(func(s step) bool {
		clause := p.clauses[s.first]
		said := lexicon.KeyOf(clause.Text)
		// "Assign it to Ada" and "tag it urgent" name no control, and so ask for the outcome.
		return s.entered() && (clause.Is(goal.Command) || slices.ContainsFunc(goal.Reword(clause.Text, nil), func(r goal.Rewording) bool { return r.OfRecord }) ||
			clause.Is(goal.Set) && !clause.Is(goal.Fill) && (alters.In(said) || own.Index(lexicon.Tokenize(clause.Text, nil)) >= 0))
	}) > 0
	for _, button := range p.sendButtons(p.current(last), true) {
		name := lexicon.KeyOf(button.GetName())
		if several && (mixed || !ordered) && submitVerbs.Is(name) || (several && !ordered || changes) && soundsLikeSending(button) && commitVerbs.In(name) {
			return button
		}
	}
	return nil
}

// openQuestion finds signs that a clause which asks for an outcome, not just for a click, has not got it yet.
func (p *planner) openQuestion(last step) string {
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
		case last.stage == sending && !last.left() && e.GetInvalid() != "" && e.GetFilled():
			return words.Element(e) + " is refused: " + words.Quote(e.GetInvalid())
		}
	}
	return ""
}

package local

import (
	"slices"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

var (
	negation  = lexicon.Get("not")
	asksAgain = lexicon.Get("asks_again")
)

// agreeing lists the buttons that say yes to what the page asks, in a dialog or on a page of its own:
// by a word for yes, or by repeating the control that was just used.
func (p *planner) agreeing() []*saccadev1.Element {
	last, _ := p.history.latest(step.took)
	asking := inDialog
	if len(p.page.Visible(inDialog)) == 0 {
		if !last.left() {
			return nil
		}
		asking = func(e *saccadev1.Element) bool { return isButton(e) && inContent(e) && e.GetRow() == "" }
	}
	return p.page.Visible(func(e *saccadev1.Element) bool {
		if !asking(e) || !pressable(e) {
			return false
		}
		name := lexicon.KeyOf(e.GetName())
		return name != "" && !noWords.Is(name) && !noWords.Is(name.Words()[0]) && !negation.In(name) &&
			(yesWords.Is(name) || yesWords.Is(name.Words()[0]) || repeatsVerb(last, e.GetName()))
	})
}

// repeatsVerb reports whether a text has the first word of the control that a step used.
func repeatsVerb(s step, text string) bool {
	name := s.GetTarget().GetName()
	if !strings.ContainsFunc(name, unicode.IsLetter) {
		name = s.GetTarget().GetHint()
	}
	said := lexicon.KeyOf(name).Words()
	return len(said) > 0 && lexicon.KeyOf(text).Contains(said[0])
}

// asksIfMeant reports whether a line of a text asks "Are you sure?" about a step. A longer question that
// lacks the step's verb is about something else, which the goal has not agreed to.
func asksIfMeant(s step, text string) bool {
	const bareQuestion = 8 // words
	for line := range strings.Lines(text) {
		if key := lexicon.KeyOf(line); asksAgain.In(key) && (key.Len() <= bareQuestion || repeatsVerb(s, line)) {
			return true
		}
	}
	return false
}

// commanded gives the last step, if it was a click for a clause that asks for an outcome, such as "delete
// the draft", and the goal forbids nothing.
func (p *planner) commanded() (step, bool) {
	last, ok := p.history.latest(step.took)
	if !ok || !last.completes() || last.GetAction().GetClick() == nil || prohibits(p.clauses) {
		return last, false
	}
	return last, p.clauses[last.first].Is(goal.Command) && !p.clauses[last.first].Is(goal.Click, goal.Open)
}

// confirmation finds the button of a dialog or a page that asks only whether the last clause was meant; nil if there is none.
func (p *planner) confirmation() *saccadev1.Element {
	last, ok := p.commanded()
	if ok && last.left() {
		return p.pageAsksAgain(last)
	}
	if !ok || inDialog(last.GetTarget()) || len(p.page.Visible(inDialog)) == 0 ||
		len(p.page.Visible(func(e *saccadev1.Element) bool { return inDialog(e) && ground.Control.Has(e) })) > 0 {
		return nil
	}
	if buttons := p.agreeing(); len(buttons) == 1 && (repeatsVerb(last, buttons[0].GetName()) || asksIfMeant(last, p.page.GetText())) {
		return buttons[0]
	}
	return nil
}

// pageAsksAgain finds the button of a page that is headed by the link just followed, and has a form with
// nothing to fill in.
func (p *planner) pageAsksAgain(last step) *saccadev1.Element {
	if len(p.page.GetHeadings()) == 0 || !effect.LeadsAway(last.GetTarget()) ||
		!slices.ContainsFunc(p.page.GetHeadings(), func(heading string) bool { return repeatsVerb(last, heading) }) {
		return nil
	}
	buttons := p.page.Visible(func(e *saccadev1.Element) bool { return e.GetDefaultButton() && inContent(e) })
	if len(buttons) != 1 || buttons[0].GetRow() != "" ||
		len(p.page.Visible(func(e *saccadev1.Element) bool { return e.GetForm() == buttons[0].GetForm() && ground.Control.Has(e) })) > 0 {
		return nil
	}
	if name := lexicon.KeyOf(buttons[0].GetName()); yesWords.Is(name) || submitVerbs.Is(name) || name.Equal(lexicon.KeyOf(last.GetTarget().GetName())) {
		return buttons[0]
	}
	return nil
}

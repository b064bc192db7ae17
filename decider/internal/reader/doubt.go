package reader

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// doubt gives a reason not to call the goal done although every clause is; nil if there is none.
func (t *turn) doubt() *verdict.Answer {
	last, acted := t.Trail.Latest(interpreter.Taken.Took)
	switch button := t.awaitsSending(); {
	case button != nil:
		return verdict.Stop(abstained, `The values are entered, but nothing is sent until %s is pressed. Add "and submit" to the goal, or "don't submit".`, ground.Label(button))
	case !acted && t.boxesLookMute():
		return verdict.Stop(abstained, "No box on the page is ticked, though the goal unticks some, so the page may not report their state. Say which to click.")
	case acted && t.switchedBlindly(last):
		return interpreter.Unproven("The step to %s changed neither its label nor its state, so it may have done the opposite.", last).Stop
	case !acted || last.Entered():
		return t.unmetRemark(t.clauses[len(t.clauses)-1])
	}
	return nil
}

// awaitsSending finds the bare Submit of a form that the goal gives both a text and a choice, without a word on
// sending it. That is a form being filled in, whatever the verbs.
func (t *turn) awaitsSending() *saccadev1.Element {
	values := t.Trail.Unsent().Since(func(taken interpreter.Taken) bool { return taken.Completes() && !taken.Entered() })
	last, _ := values.Latest(interpreter.Taken.Entered)
	typed := values.Has(func(taken interpreter.Taken) bool { return taken.GetAction().GetFill() != nil })
	chose := values.Has(func(taken interpreter.Taken) bool { return taken.Entered() && taken.GetAction().GetFill() == nil })
	if !typed || !chose || len(t.clauses) < 2 || t.Prohibits() || last.Left() || last.Effects().GetRequests() > 0 {
		return nil
	}
	buttons := t.Senders(t.Current(last))
	if i := slices.IndexFunc(buttons, func(e *saccadev1.Element) bool { return class("submit").Is(lexicon.KeyOf(e.GetName())) }); i >= 0 {
		return buttons[i]
	}
	return nil
}

// boxesLookMute reports whether the boxes to untick are drawn as buttons and all say that they are off.
func (t *turn) boxesLookMute() bool {
	const widestBox = 60
	boxes := t.Page.Visible(ground.IsBox)
	return slices.ContainsFunc(t.clauses, func(c clause) bool { return c.act == untick && !c.negated && c.listsBoxes() }) &&
		!slices.ContainsFunc(boxes, (*saccadev1.Element).GetChecked) &&
		slices.ContainsFunc(boxes, func(e *saccadev1.Element) bool { return e.GetBox().GetWidth() > widestBox })
}

// switchedBlindly reports whether "turn on the grid" has pressed a "Show grid" that tells nothing of its state.
func (t *turn) switchedBlindly(last interpreter.Taken) bool {
	was, now := last.GetTarget(), t.Page.ByRef(last.GetTarget().GetRef())
	_, switches := polarityOf(was.GetName())
	silent := len(last.Effects().GetWrites())+len(last.Effects().GetMessages()) == 0
	return t.clauses[len(t.clauses)-1].act.is(turnOn, turnOff) && last.GetAction().GetClick() != nil && switches && silent &&
		now != nil && !now.GetHidden() && now.GetName() == was.GetName() && now.Expanded == nil && now.Checked == nil && !now.GetSelected() && !now.GetDisabled()
}

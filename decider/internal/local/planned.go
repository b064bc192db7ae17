package local

import (
	"cmp"
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	"github.com/saccade-run/saccade/decider/internal/writer"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// A model plans pages that it has not seen, and can be asked again. So its steps are held to other terms than a caller's.

// ask stops at an `ask`, so that the ladder takes it to a model.
func (d *decision) ask(step interpreter.Step) *verdict.Answer {
	note := d.Bound(step.PlanStep).GetAsk()
	if d.GetCommission() == nil && d.plans {
		d.Commission = &deciderv1.Commission{Text: note, Later: d.length() - d.GetPosition() - 1}
	}
	if look := d.survey(); look != nil {
		return look
	}
	if d.GetCommission() == nil {
		return verdict.Final(verdict.Stop(abstained, "The plan asks a model %s, and the run has no chat model. Name one with --model PROVIDER/NAME.", words.Quote(note)))
	}
	return verdict.Stop(abstained, "The plan asks %s.", words.Quote(note))
}

// optional reports whether a model's step is for a question or a Save that the page turns out not to have.
func (d *decision) optional(step interpreter.Step, m interpreter.Move) bool {
	if !step.Note.GetPlanned() || d.Page.GetDialog() != nil || d.awaited() {
		return false
	}
	if step.GetDialog() != "" {
		last, _ := d.Trail.Latest(interpreter.Taken.Took)
		inDialog := len(d.Page.Visible(ground.InDialog)) > 0
		return len(d.Question()) == 0 && (!inDialog || step.GetDialog() == "accept" && last.Wrote() && ground.InDialog(last.GetTarget()))
	}
	// With nothing entered, the button that is found may be another form's.
	idle := d.Edited() == nil && !d.Trail.Unsent().Has(interpreter.Taken.Entered) && len(d.Page.Visible(ground.InDialog))+len(d.Question()) == 0
	return step.GetSubmit() && (m.Fit == ground.NoFit && len(d.Page.Visible(ground.InDialog)) == 0 || idle && d.followsValue())
}

func (d *decision) followsValue() bool {
	return d.GetPosition() > 0 && len(d.step(d.GetPosition()-1).GetSet()) > 0
}

// faltered stops a model's plan whose last action was refused or did nothing, since the steps after it count on it.
func (d *decision) faltered() *verdict.Answer {
	if idle, ok := d.idleClick(); ok {
		return verdict.Stop(abstained, "The step to %s changed nothing on the page.", idle)
	}
	if complaint := d.complaint(); complaint != "" {
		return verdict.Stop(abstained, "After the last step the page says %s.", words.Quote(complaint))
	}
	failed := d.Trail.Since(interpreter.Taken.Took)
	if len(failed) == 0 {
		return nil
	}
	last := failed[len(failed)-1]
	// A field that will not take a value shows that the reader has misread the goal, which a model may read better.
	misread := d.plans && d.GetReading() != nil && last.GetReceipt().GetRefusal() == saccadev1.Refusal_REFUSAL_INVALID_VALUE
	if d.GetCommission() == nil && !misread {
		return nil
	}
	switch last.GetReceipt().GetRefusal() {
	case saccadev1.Refusal_REFUSAL_STALE, saccadev1.Refusal_REFUSAL_COVERED, saccadev1.Refusal_REFUSAL_MOVING, saccadev1.Refusal_REFUSAL_UNSPECIFIED:
		if len(failed) < 2 { // the interpreter may get past these itself
			return nil
		}
	}
	if d.Setback() != nil {
		return nil
	}
	return verdict.Stop(abstained, "The step to %s ended as %s.", last, words.Receipt(last.GetReceipt()))
}

// complaint gives the error with which the page has answered a model's last command, until the model has been told.
func (d *decision) complaint() string {
	last, ok := d.Trail.Latest(interpreter.Taken.Took)
	if !ok || last.Entered() || !last.GetRationale().GetMendable() || int(d.GetCommission().GetAskedAt()) >= len(d.request.GetHistory()) || d.GetSearch() != nil {
		return ""
	}
	if i := slices.IndexFunc(last.Effects().GetMessages(), (*saccadev1.Message).GetError); i >= 0 && d.request.GetHistory()[len(d.request.GetHistory())-1] == last.Step {
		return last.Effects().GetMessages()[i].GetText()
	}
	return ""
}

// idleClick gives the last action, if it is a model's click that the page ignored.
func (d *decision) idleClick() (interpreter.Taken, bool) {
	last, ok := d.Trail.Latest(interpreter.Taken.Took)
	if !ok || !last.Idle() || d.GetCommission() == nil || last.For != d.GetPosition()-1 || !d.step(last.For).Note.GetPlanned() {
		return last, false
	}
	return last, true
}

// forgetIdleWays takes out of the trail a planned `go` that changed nothing, for the page was there already.
func (d *decision) forgetIdleWays() {
	last, ok := d.Trail.Latest(interpreter.Taken.Took)
	if !ok || !last.Idle() || last.For >= d.length() || !d.step(last.For).Note.GetPlanned() || len(d.step(last.For).GetGo()) == 0 {
		return
	}
	d.Trail = slices.DeleteFunc(d.Trail, func(t interpreter.Taken) bool { return t.Step == last.Step })
	for _, move := range d.GetMoves() {
		if d.request.GetHistory()[move.GetAction()] == last.Step {
			move.Stage = interpreter.Look
		}
	}
}

// unexpected answers for a model's `expect` that does not hold. The model may have guessed its words wrongly.
func (d *decision) unexpected(step interpreter.Step, stop *verdict.Answer) *verdict.Answer {
	if d.waitsOnce() {
		return verdict.Wait("what the model expects does not hold yet")
	}
	stop.GetStop().Reason, d.Commission.Unmet = abstained, d.describe(step)
	return about(d.describe(step), stop)
}

// objection gives the stop for a model's move that makes a value up, or sends something a second time; nil for any other.
func (d *decision) objection(step interpreter.Step, m interpreter.Move) *verdict.Answer {
	commission := d.GetCommission()
	if commission == nil || !step.Note.GetPlanned() {
		return nil
	}
	if fill := m.Action.GetFill(); fill != nil {
		fill.Text = writer.Fit(m.Element, fill.GetText())
	}
	text := cmp.Or(m.Action.GetFill().GetText(), m.Action.GetType().GetText(), m.Action.GetAnswerDialog().GetText())
	given := &deciderv1.DecideRequest{Goal: commission.GetText(), Texts: d.Texts, Observation: d.Page.Observation}
	unfounded := step.Note.GetInvented() || m.Element.GetSensitive() || m.Element.GetInputType() == "password"
	if text != "" && unfounded && !ground.IsSearchField(m.Element) && writer.Invented(given, m.Element, text) {
		return verdict.Final(verdict.Stop(saccadev1.Reason_REASON_NO_TEXT_SOURCE,
			"Nothing says what to type into %s, and a model may not make it up. Give it with --var NAME=VALUE, or quote it in the goal.", cmp.Or(words.Element(m.Element), "the prompt")))
	}
	if d.resends(m) {
		return verdict.Final(verdict.Stop(checkFailed, "The step to %s has been accepted by the server, and is not made a second time. Find out on the site whether it took effect.", words.Action(m.Action, m.Element)))
	}
	return nil
}

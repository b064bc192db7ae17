package local

import (
	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// outdated reports whether a remembered step no longer fits the page. An `expect` that fails is a result, unless it
// only says what a model took for granted.
func (d *decision) outdated(step interpreter.Step, m interpreter.Move) bool {
	stop := m.Stop.GetStop()
	if step.Note.GetPlanned() { // it is looked for as it was the first time
		return false
	}
	if stop.GetReason() == checkFailed {
		return byModel(step) && step.Is != nil
	}
	return d.GetRemembered() && (m.Fit == ground.NoFit || stop != nil && !stop.GetFinal())
}

// misled reports whether a remembered plan has stopped at a step that a model planned, so that a model has to go on.
func (d *decision) misled(answer *verdict.Answer) bool {
	stop := answer.GetStop()
	return d.GetRemembered() && stop != nil && !stop.GetFinal() && stop.GetReason() != saccadev1.Reason_REASON_ACTION_FAILED && d.GetPosition() < d.length() && d.step(d.GetPosition()).Note.GetPlanned()
}

// needless reports whether a remembered step only commits values that this run has found in place. With no form
// edited, it might press another's button.
func (d *decision) needless(step interpreter.Step) bool {
	cursor := step.Note.GetCursor()
	unasked := cursor != nil && !cursor.GetOpened() && d.goal.Rest(cursor) == ""
	return d.GetRemembered() && step.GetSubmit() && unasked && d.foundAllSet()
}

// foundAllSet reports whether the last steps were to give values, and none needed an action.
func (d *decision) foundAllSet() (found bool) {
	for i := d.GetPosition() - 1; i >= 0 && (len(d.step(i).GetSet()) > 0 || d.step(i).GetSubmit() && !found); i-- {
		if d.Trail.Has(func(t interpreter.Taken) bool { return t.For == i && (t.Completes() || t.Entered()) }) {
			return false
		}
		found = !d.step(i).GetSubmit()
	}
	return found && !d.Trail.Unsent().Has(interpreter.Taken.Entered)
}

// leaveReplay drops the remembered steps from the one in hand on, once the page has had its time.
func (d *decision) leaveReplay(step interpreter.Step) *verdict.Answer {
	if d.worthWaiting() {
		return verdict.Wait("the page is still answering the last step")
	}
	cursor := step.Note.GetCursor()
	switch {
	case len(d.Trail) == 0 && cursor == nil:
		cursor = &deciderv1.Cursor{}
	case d.wroteFor(cursor):
		cursor = nil
	}
	d.readOn(cursor)
	return nil
}

// wroteFor reports whether a step that was read at a cursor has sent something. Reading there again would repeat it.
func (d *decision) wroteFor(cursor *deciderv1.Cursor) bool {
	return d.Trail.Has(func(t interpreter.Taken) bool {
		step := d.step(t.For)
		return t.Wrote() && len(step.GetGo()) == 0 && step.GetSearch() == "" && proto.Equal(step.Note.GetCursor(), cursor)
	})
}

// readOn ends a replay. The reader carries on at a cursor; without one, a model has to judge what is left.
func (d *decision) readOn(cursor *deciderv1.Cursor) {
	d.Remembered, d.Partial = false, false
	d.abandonRound()
	d.leaveRecord()
	d.remove(d.GetPosition(), d.length())
	d.beginReading(d.request.GetGoal())
	if d.Reading.HandedOver = cursor == nil; cursor != nil {
		d.Reading.Cursor = cursor
	}
}

package local

import (
	"cmp"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// next gives the step in hand, reading plain words for it if need be; or else the answer.
func (d *decision) next() (_ interpreter.Step, answer *verdict.Answer) {
	for answer == nil {
		switch at := d.GetPosition(); {
		case d.atWords():
			answer = d.read()
		case d.GetCommission().GetLater() > 0 && at == d.plannedTo():
			d.Commission, d.goal = nil, reader.Goal{}
		case at == d.length():
			answer = d.finish()
		case d.step(at).GetWords() != "":
			text := d.Bound(d.step(at).PlanStep).GetWords()
			d.remove(at, at+1)
			d.beginReading(text)
		default:
			d.Ahead = d.ahead()
			return d.step(at), nil
		}
	}
	return interpreter.Step{}, answer
}

// atWords reports whether it is the reader's turn.
func (d *decision) atWords() bool { return d.GetReading() != nil && d.GetPosition() == d.readTo() }

// ahead gives the step that is likely to follow the one in hand; nil at the end.
func (d *decision) ahead() *saccadev1.PlanStep {
	if next := d.GetPosition() + 1; next < d.readTo() {
		return d.step(next).PlanStep
	}
	if d.GetReading() == nil {
		return nil
	}
	return d.goal.Guess(d.GetReading().GetCursor(), 0)
}

func (d *decision) beginReading(text string) {
	d.Reading = &deciderv1.Reading{Text: text, Cursor: &deciderv1.Cursor{}, Later: d.length() - d.GetPosition(), FirstAction: int32(len(d.request.GetHistory()))}
	d.goal = reader.Parse(text, d.request.GetTexts())
}

// read has the reader add steps to the plan. It returns an answer if it gives neither steps nor the end of the words.
func (d *decision) read() *verdict.Answer {
	reading := d.GetReading()
	if reading.GetHandedOver() || d.mute {
		return verdict.Stop(abstained, "Another decider has acted, so the built-in one cannot tell what is left to do.")
	}
	before := proto.CloneOf(reading.GetCursor())
	result := d.goal.Next(d.Run, d.seeker, reading.GetCursor())
	d.Unrepeatable = cmp.Or(d.GetUnrepeatable(), result.Unrepeatable)
	if before.GetUncommitted() && !reading.GetCursor().GetUncommitted() && len(result.Steps) == 0 && d.foundAllSet() {
		d.Unrepeatable = "it found nothing to change, so its plan does not say how a change is saved"
	}
	switch {
	case result.Stop != nil:
		reading.Cursor = before
		if result.Clause != "" && !strings.Contains(result.Stop.GetStop().GetDetail(), words.Quote(result.Clause)) {
			return about(result.Clause, result.Stop)
		}
		return result.Stop
	case result.Want != nil:
		if reading.GetCursor().GetClause() != before.GetClause() { // the last search has served its clause
			d.arrive(before)
		}
		return d.look(*result.Want, result.Clause, result.Lacks)
	}
	d.arrive(before)
	if len(result.Steps) == 0 {
		d.Reading = nil
	}
	for _, step := range result.Steps {
		step.Note.Source = Name
		d.insert(d.readTo(), step.PlanStep, step.Note)
	}
	return nil
}

// redrawn reports whether a step was read for an element that the page has replaced before anything was done to it.
func (d *decision) redrawn(step interpreter.Step) bool {
	readFor := d.GetReading() != nil && step.Note.GetRef() != "" && step.Note.GetCursor() != nil && step.GetFound() == nil
	return readFor && len(d.Trail) > 0 && d.Trail[len(d.Trail)-1].For < d.GetPosition()
}

// overwrites stops a reading that would type over what another clause has entered, in a field that it does not name.
func (d *decision) overwrites(step interpreter.Step, m interpreter.Move) *verdict.Answer {
	cursor := step.Note.GetCursor()
	if cursor == nil || m.Action.GetFill() == nil || m.Element.GetName() == "" || ground.IsSearchField(m.Element) || !d.Trail.Unsent().Has(func(t interpreter.Taken) bool {
		earlier := d.step(t.For).Note.GetCursor()
		return t.Entered() && d.Current(t) == m.Element && m.Element.GetFilled() && earlier != nil && earlier.GetClause() != cursor.GetClause()
	}) {
		return nil
	}
	if said := mention.Of(step.Note.GetWords()); said.Cover(ground.Bare(m.Element.GetName()), said.All()).Unsaid == 0 {
		return nil
	}
	return about(d.describe(step), verdict.Stop(abstained, "it would replace what has just been typed into %s.", words.Element(m.Element)))
}

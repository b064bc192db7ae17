// Package local is the built-in decider. It has the reader turn plain words into steps, the interpreter carry steps
// out, and the seeker look for what the page lacks. It keeps no state but the Progress that it answers with.
package local

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/seek"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// The sources, as results and settings spell them.
const (
	Name = "local"
	// Replay is that of a step from a remembered plan.
	Replay = "replay"
)

const (
	abstained     = saccadev1.Reason_REASON_ABSTAINED
	targetMissing = saccadev1.Reason_REASON_TARGET_MISSING
)

// Decider is the built-in decider.
type Decider struct {
	// Write, if set, is asked for a field's value when nothing given fits. It returns "" if it has none.
	Write func(context.Context, *deciderv1.DecideRequest, *saccadev1.Element) (string, error)
	// Mute leaves plain words to another decider.
	Mute bool
}

// decision is the making of one answer.
type decision struct {
	*interpreter.Run
	request *deciderv1.DecideRequest
	seeker  *seek.Seeker
	// goal is the words that are being read.
	goal  reader.Goal
	mute  bool
	write func(field *saccadev1.Element) (string, error)
}

// Decide takes the plan one action further, or a batch of them.
func (d Decider) Decide(ctx context.Context, request *deciderv1.DecideRequest) *verdict.Answer {
	this := resume(request)
	if this.mute = d.Mute; d.Write != nil {
		this.write = func(field *saccadev1.Element) (string, error) { return d.Write(ctx, request, field) }
	}
	answer := this.Setback()
	if answer == nil {
		answer = this.decide()
	}
	// Another decider would try again what has not taken, and might send the form without it.
	if stop := answer.GetStop(); stop.GetReason() == saccadev1.Reason_REASON_ACTION_FAILED {
		stop.Final = true
	}
	answer.Rationale.Planned = true
	if answer.Rationale.Source = Name; this.GetRemembered() && answer.GetStop() == nil {
		answer.Rationale.Source = Replay
	}
	return this.saved(answer)
}

func (d *decision) decide() *verdict.Answer {
	if d.request.GetLookAround() {
		return d.lookAround()
	}
	for {
		step, answer := d.next()
		if answer != nil {
			return answer
		}
		m := d.Try(step)
		d.mindExpectation()
		switch {
		case m.Fit == ground.NoFit || m.Stop != nil && step.Note.GetRef() == "" && d.GetRemembered() && len(step.GetExpect()) == 0:
			if answer := d.missed(step, m); answer != nil {
				return answer
			}
		case m.Stop != nil:
			return d.stopped(step, m.Stop)
		case m.Action != nil:
			return d.act(step, m)
		default:
			d.passed(step, m)
		}
	}
}

// next gives the step in hand, reading plain words for it if need be; or else the answer.
func (d *decision) next() (interpreter.Step, *verdict.Answer) {
	for {
		at, steps := int(d.GetPosition()), d.GetPlan().GetSteps()
		switch reading := d.GetReading(); {
		case reading != nil && at == len(steps)-int(reading.GetLater()):
			if answer := d.read(); answer != nil {
				return interpreter.Step{}, answer
			}
		case at == len(steps):
			if answer := d.finish(); answer != nil {
				return interpreter.Step{}, answer
			}
		case steps[at].GetWords() != "":
			text := d.Bound(steps[at]).GetWords()
			d.splice(at, at+1)
			d.beginReading(text, &deciderv1.Cursor{})
		default:
			if d.Ahead = nil; at+1 < len(steps)-int(reading.GetLater()) || reading == nil && at+1 < len(steps) {
				d.Ahead = steps[at+1]
			} else if reading != nil {
				d.Ahead = d.goal.Guess(reading.GetCursor(), 0)
			}
			return interpreter.Step{PlanStep: steps[at], Note: d.GetNotes()[at]}, nil
		}
	}
}

// read has the reader add steps to the plan. It returns an answer if there are none to add.
func (d *decision) read() *verdict.Answer {
	reading := d.GetReading()
	if reading.GetHandedOver() || d.mute {
		return verdict.Stop(abstained, "Another decider has acted, so the built-in one cannot tell what is left to do.")
	}
	before := proto.CloneOf(reading.GetCursor())
	result := d.goal.Next(d.Run, d.seeker, reading.GetCursor())
	d.Unrepeatable = cmp.Or(d.GetUnrepeatable(), result.Unrepeatable)
	switch {
	case result.Stop != nil:
		reading.Cursor = before
		if result.Clause != "" && !strings.Contains(result.Stop.GetStop().GetDetail(), words.Quote(result.Clause)) {
			return about(result.Clause, result.Stop)
		}
		return result.Stop
	case result.Want != nil:
		if reading.GetCursor().GetClause() != before.GetClause() {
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
	}
	d.splice(int(d.GetPosition()), int(d.GetPosition()), result.Steps...)
	return nil
}

func about(what string, answer *verdict.Answer) *verdict.Answer {
	if stop := answer.GetStop(); stop != nil {
		stop.Detail = "For " + words.Quote(what) + ": " + stop.GetDetail()
	}
	return answer
}

// stopped says which step a stop is about. Only plain words can be left to another decider.
func (d *decision) stopped(step interpreter.Step, answer *verdict.Answer) *verdict.Answer {
	if stop := answer.GetStop(); stop.GetReason() == saccadev1.Reason_REASON_CHECK_FAILED {
		if stop.Final = true; d.GetRemembered() && step.Note.GetSource() != Name && step.Is == nil {
			stop.Reason = saccadev1.Reason_REASON_CACHE_REPLAY_UNVERIFIED
			stop.Detail = "The remembered steps were delivered, but " + stop.GetDetail() + " They were not repeated, and the run is forgotten."
			return answer
		}
	}
	return about(d.describe(step), answer)
}

// passed moves on from a step that needs no action.
func (d *decision) passed(step interpreter.Step, m interpreter.Move) {
	d.arrive(step.Note.GetCursor())
	d.pin(step, m)
	switch {
	case len(step.GetRead()) > 0:
		d.Values = append(slices.DeleteFunc(d.Values, func(v *saccadev1.Text) bool { return v.GetName() == step.GetAs() }), &saccadev1.Text{Name: step.GetAs(), Value: m.Value})
	case len(step.GetFind()) > 0:
		d.Record = m.Value
	case len(step.GetGo()) > 0:
		d.Record = ""
	}
	d.Expected = d.GetExpected() || step.Note.GetPending()
	d.Position++
}

// mindExpectation notes that an `expect` after the step in hand does not hold yet, so that its holding later proves something.
func (d *decision) mindExpectation() {
	at, steps := int(d.GetPosition())+1, d.GetPlan().GetSteps()
	for ; at < len(steps) && len(steps[at].GetExpect()) > 0 && d.Page.GetDialog() == nil; at++ {
		if len(steps[d.GetPosition()].GetExpect()) == 0 {
			m := d.Try(interpreter.Step{PlanStep: steps[at]})
			d.Notes[at].Pending = m.Stop != nil || m.Fit == ground.NoFit
		}
	}
}

// finish calls the plan done, if the page bears that out. It returns nil if there are words to read after all.
func (d *decision) finish() *verdict.Answer {
	if d.GetPartial() {
		d.Partial = false
		d.beginReading(d.request.GetGoal(), &deciderv1.Cursor{})
		d.Reading.HandedOver = true
		return nil
	}
	m := d.Audit()
	if d.Page.GetDialog().GetKind() == "alert" {
		m = d.Try(interpreter.Step{})
	}
	switch last, acted := d.Trail.Latest(interpreter.Taken.Took); {
	case m.Stop != nil:
		return m.Stop
	case m.Action != nil:
		return d.answer(m, d.GetPosition()-1)
	case d.Page.GetDialog() != nil && d.request.GetGoal() != "":
		return d.Try(interpreter.Step{}).Stop
	case acted:
		return d.done("Every step was carried out. The last, to " + last.String() + ", gave: " + words.Receipt(last.GetReceipt()) + ".")
	}
	return d.done("The page is already as it is asked to be.")
}

func (d *decision) done(detail string) *verdict.Answer {
	answer := verdict.Done(detail)
	answer.GetDone().Expected = d.GetExpected()
	if i := slices.IndexFunc(d.GetValues(), func(v *saccadev1.Text) bool { return v.GetName() == reader.Answer }); i >= 0 {
		answer.GetDone().Answer, answer.GetDone().Detail = d.GetValues()[i].GetValue(), "The answer was read from the page."
	}
	return answer
}

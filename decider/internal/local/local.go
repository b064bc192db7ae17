// Package local is the built-in decider. It has the reader turn plain words into steps, the interpreter carry steps
// out, and the seeker look for what the page lacks. It keeps no state but the Progress that it answers with.
package local

import (
	"cmp"
	"context"
	"slices"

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
	// Vision is that of a click that a grounder has placed.
	Vision = "vision"
)

const (
	abstained     = saccadev1.Reason_REASON_ABSTAINED
	checkFailed   = saccadev1.Reason_REASON_CHECK_FAILED
	targetMissing = saccadev1.Reason_REASON_TARGET_MISSING
)

// Decider is the built-in decider.
type Decider struct {
	// Write, if set, is asked for a field's value when nothing given fits. It returns "" if it has none.
	Write func(context.Context, *deciderv1.DecideRequest, *saccadev1.Element) (string, error)
	// Mute leaves plain words to another decider.
	Mute bool
	// Plans says that a chat model can be asked for a plan.
	Plans bool
	// Adviser, if set, settles ties and says where to look.
	Adviser Adviser
}

// decision is the making of one answer.
type decision struct {
	*interpreter.Run
	request *deciderv1.DecideRequest
	seeker  *seek.Seeker
	// goal is the words that are being read or, in a replay, that were.
	goal  reader.Goal
	mute  bool
	plans bool
	write func(field *saccadev1.Element) (string, error)
	advice
}

// Decide takes the plan one action further, or a batch of them.
func (b Decider) Decide(ctx context.Context, request *deciderv1.DecideRequest) *verdict.Answer {
	d := resume(request, request.GetProgress())
	d.mute, d.plans = b.Mute, b.Plans
	if b.Write != nil {
		d.write = func(field *saccadev1.Element) (string, error) {
			return b.Write(ctx, ForModel(request, d.Progress), field)
		}
	}
	d.glimpse()
	d.advise(ctx, b.Adviser)
	answer := d.decide()
	if misled := d.misled(answer); misled && d.worthWaiting() {
		answer = verdict.Wait("the page is still answering the last step")
	} else if misled {
		d.readOn(nil)
	}
	// Another decider would try again what has not taken, and might send the form without it.
	if stop := answer.GetStop(); stop.GetReason() == saccadev1.Reason_REASON_ACTION_FAILED {
		stop.Final = true
	}
	// A plan that a check once ended may be ended by one again.
	answer.Rationale.Source, answer.Rationale.Planned = cmp.Or(answer.GetRationale().GetSource(), Name), !d.GetPartial() && !d.GetCommission().GetSingle()
	if d.GetRemembered() && answer.GetStop() == nil {
		answer.Rationale.Source = Replay
	}
	return d.save(d.credit(answer))
}

func (d *decision) decide() *verdict.Answer {
	d.forgetIdleWays()
	if setback := cmp.Or(d.faltered(), d.Setback()); setback != nil {
		return setback
	}
	if actions := d.seeker.Resend(); actions != nil {
		return d.looking(actions, "send the search")
	}
	if d.request.GetLookAround() {
		return d.lookAround()
	}
	for {
		step, answer := d.next()
		if answer == nil {
			answer = d.take(step)
		}
		if answer != nil && !d.settle(answer) {
			return answer
		}
	}
}

// take gives what a step comes to; nil if the plan has moved on without an action.
func (d *decision) take(step interpreter.Step) *verdict.Answer {
	switch {
	case len(step.GetEach()) > 0:
		return d.round(step)
	case step.GetAsk() != "":
		return d.ask(step)
	case step.GetAnswer() != "":
		return d.answer(step)
	}
	return d.follow(step, d.Try(step))
}

// follow is take for a step that has come to a move.
func (d *decision) follow(step interpreter.Step, m interpreter.Move) *verdict.Answer {
	switch {
	case d.needless(step), d.optional(step, m):
		d.Position++
		return nil
	case d.outdated(step, m):
		return d.leaveReplay(step)
	case m.Fit == ground.NoFit:
		return d.missed(step, m)
	case m.Stop != nil:
		return d.stopped(step, m.Stop)
	case m.Action != nil:
		return d.act(step, m)
	default:
		d.pass(step, m)
		return nil
	}
}

// stopped says which step a stop is about. No other decider may talk a failed `expect` away.
func (d *decision) stopped(step interpreter.Step, answer *verdict.Answer) *verdict.Answer {
	if stop := answer.GetStop(); stop.GetReason() == checkFailed {
		if step.Note.GetPlanned() && d.GetCommission() != nil {
			return d.unexpected(step, answer)
		}
		stop.Final = true
		if byModel(step) {
			stop.Reason = saccadev1.Reason_REASON_CACHE_REPLAY_UNVERIFIED
			stop.Detail = "The remembered steps were delivered, but " + stop.GetDetail() + " They were not repeated, and the run is forgotten."
			return answer
		}
	}
	return about(d.describe(step), answer)
}

func about(what string, answer *verdict.Answer) *verdict.Answer {
	if stop := answer.GetStop(); stop != nil {
		stop.Detail = "For " + words.Quote(what) + ": " + stop.GetDetail()
	}
	return answer
}

// pass moves on from a step that needs no action.
func (d *decision) pass(step interpreter.Step, m interpreter.Move) {
	d.reach(step, m)
	switch {
	case len(step.GetRead()) > 0:
		d.keep(step, m)
	case len(step.GetFind()) > 0:
		d.Record, d.RecordFound = m.Value, d.Bound(step.PlanStep).GetFound()
	case len(step.GetExpect()) > 0 && !byModel(step): // only what the caller asked for verifies a run
		d.Expected = d.GetExpected() || step.Note.GetPending() || d.Announced(step)
	}
	d.Position++
}

// finish calls the plan done, if the page bears that out. It returns nil if there are words to read after all.
func (d *decision) finish() *verdict.Answer {
	if d.GetPartial() {
		d.readOn(nil)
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
		return d.add(verdict.Act(), m, d.GetPosition()-1)
	case d.Page.GetDialog() != nil && d.request.GetGoal() != "": // only typed steps may leave a question open
		return d.Try(interpreter.Step{}).Stop
	case d.GetCommission() != nil && d.goal.Asks() && d.valueNamed(reader.Answer) == nil:
		return verdict.Stop(abstained, "The goal asks a question, and the plan has given no answer.")
	case d.unproven() != "":
		return verdict.Stop(abstained, "%s", d.unproven())
	case acted:
		return d.done("Every step was carried out. The last, to " + last.String() + ", gave: " + words.Receipt(last.GetReceipt()) + ".")
	case len(d.request.GetHistory()) > 0:
		return d.done("Looking has led to " + d.Page.GetUrl() + ", which is as it is asked to be.")
	}
	return d.done("The page is already as it is asked to be.")
}

func (d *decision) done(detail string) *verdict.Answer {
	answer := verdict.Done(detail)
	done := answer.GetDone()
	done.Expected = d.GetExpected()
	if value := d.valueNamed(reader.Answer); value != nil {
		done.Answer, done.Support, done.Detail = value.GetValue(), value.GetSupport(), "The answer was read from the page."
		if slices.ContainsFunc(d.GetNotes(), func(note *deciderv1.StepNote) bool { return note.GetGrounds() != "" }) {
			done.Detail = "A model wrote the answer. Its support is the page's own words."
		}
	}
	return answer
}

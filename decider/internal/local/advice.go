package local

import (
	"cmp"
	"context"
	"slices"

	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/seek"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Adviser is a model that makes one choice for the built-in decider, which then carries on. It is given the goal, the
// history and the page, and the words of the step in hand. Its grounds are nil if it chooses nothing.
type Adviser interface {
	// Which says which of some rivals the words mean.
	Which(ctx context.Context, run *deciderv1.DecideRequest, step string, rivals []*saccadev1.Element) (chosen int, grounds *saccadev1.Rationale)
	// Where says behind which of some doors the step is likeliest to be possible.
	Where(ctx context.Context, run *deciderv1.DecideRequest, step string, doors []string) (chosen int, grounds *saccadev1.Rationale, err error)
}

// advice is a decision's adviser. Its functions are nil without one.
type advice struct {
	which func(step string, rivals []*saccadev1.Element) (int, *saccadev1.Rationale)
	where func(step string, doors []string) (int, *saccadev1.Rationale, error)
	// completed is how many actions have carried a step out.
	completed int32
}

// advise makes an adviser, which may be nil, the decision's. It forgets the ties of steps that are done.
func (d *decision) advise(ctx context.Context, adviser Adviser) {
	if adviser == nil {
		return
	}
	run := func() *deciderv1.DecideRequest {
		history := slices.DeleteFunc(slices.Clone(d.request.GetHistory()), (*saccadev1.Step).GetLooking)
		return &deciderv1.DecideRequest{Goal: d.wording(), History: history, Observation: d.request.GetObservation()}
	}
	d.which = func(step string, rivals []*saccadev1.Element) (int, *saccadev1.Rationale) {
		return adviser.Which(ctx, run(), step, rivals)
	}
	d.where = func(step string, doors []string) (int, *saccadev1.Rationale, error) {
		return adviser.Where(ctx, run(), step, doors)
	}
	for _, taken := range d.Trail {
		if taken.Completes() {
			d.completed++
		}
	}
	d.Referee = interpreter.NewReferee()
	d.Ties = slices.DeleteFunc(d.Ties, func(tie *deciderv1.Tie) bool { return tie.GetAfter() != d.completed })
}

// wording gives the plain words that the step in hand serves.
func (d *decision) wording() string {
	return cmp.Or(d.GetReading().GetText(), d.GetCommission().GetText(), d.request.GetGoal())
}

// advisable reports whether the step in hand may go to a model, which a caller's typed step never does.
func (d *decision) advisable() bool {
	return d.Referee != nil && (d.GetReading() != nil || d.GetPosition() < d.length() && d.step(d.GetPosition()).Note.GetPlanned())
}

// guide gives the seeker's guide to where some words can be carried out; nil if it has to do without.
func (d *decision) guide(step string) seek.Guide {
	if !d.advisable() || d.GetUnguided() {
		return nil
	}
	return func(doors []string) (int, *saccadev1.Rationale) {
		chosen, grounds, err := d.where(step, doors)
		d.Unguided = err != nil
		return chosen, grounds
	}
}

// credit names the adviser as the source of an answer that rests on its choice.
func (d *decision) credit(answer *verdict.Answer) *verdict.Answer {
	var grounds *saccadev1.Rationale
	switch {
	case answer.GetAct().GetLooking():
		grounds = d.seeker.Grounds()
	case answer.GetAct() != nil || answer.GetDone() != nil:
		for _, tie := range d.GetTies() {
			grounds = cmp.Or(tie.GetGrounds(), grounds)
			for _, note := range d.GetNotes() {
				if tie.GetChosen() != "" && note.GetRef() == tie.GetChosen() && note.GetSource() == Name {
					note.Source = grounds.GetSource()
				}
			}
		}
	}
	if own := answer.GetRationale(); grounds != nil {
		own.Source, own.TargetProbability, own.Alternatives = grounds.GetSource(), grounds.TargetProbability, grounds.GetAlternatives()
	}
	return answer
}

package local

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/outline"
	"github.com/saccade-run/saccade/decider/internal/planner"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// mostRequests bounds the plan and the repairs of one goal.
const mostRequests = 10

// Commissioned reports whether the words in hand are a chat model's to plan, and no other model's to decide.
func Commissioned(progress *deciderv1.Progress) bool { return progress.GetCommission() != nil }

// Consult has a chat model plan the words in hand, or mend its plan. why is the stop that it is asked about,
// and passed who has passed that on. An answer without a verdict says that its progress has steps to carry on with.
func Consult(ctx context.Context, model planner.Planner, request *deciderv1.DecideRequest, progress *deciderv1.Progress, why *saccadev1.Escalation, passed []*saccadev1.Escalation) *verdict.Answer {
	d := resume(request, progress)
	d.plans = true
	answer := d.consult(ctx, model, why, passed)
	if !answer.GetAct().GetLooking() {
		answer.Rationale.Source = planner.Name
	}
	answer.Rationale.Planned = true
	return d.save(answer)
}

func (d *decision) consult(ctx context.Context, model planner.Planner, why *saccadev1.Escalation, passed []*saccadev1.Escalation) *verdict.Answer {
	if d.GetCommission() == nil {
		if len(d.request.GetHistory()) == 0 && d.worthWaiting() { // the reader may need no model once it is there
			return verdict.Wait("the application is starting")
		}
		d.commission(passed)
		if look := d.survey(); look != nil {
			return look
		}
	}
	commission := d.GetCommission()
	switch {
	case commission.GetRefusal() != "":
		return d.refusal()
	case commission.GetRequests() >= mostRequests || d.circles(why):
		return verdict.Final(verdict.Stop(saccadev1.Reason_REASON_STUCK, "The model was asked %d times, and its plans did not get there. The last stopped so: %s", commission.GetRequests(), why.GetDetail()))
	case d.awaited() && d.waitsOnce():
		return verdict.Wait("the page is still answering the last step")
	}
	var meter endpoint.Meter
	brief := d.brief(why)
	reply, err := model.Ask(ctx, brief, &meter)
	answer := &verdict.Answer{Rationale: &saccadev1.Rationale{}}
	switch {
	case errors.Is(err, endpoint.ErrInvalid):
		answer = verdict.Stop(saccadev1.Reason_REASON_INVALID_RESPONSE, "Asking the chat model at %s gave %v.", model.Host(), err)
	case err != nil:
		answer = verdict.Stop(saccadev1.Reason_REASON_DECIDER_UNAVAILABLE, "Asking the chat model at %s gave %v.", model.Host(), err)
	case reply.Refusal != "":
		commission.Refusal = reply.Refusal
		answer = d.refusal()
	default:
		d.adoptPlan(reply, brief)
	}
	if commission.GetRequests() == 0 {
		answer.Rationale.Escalations = commission.GetPassed()
	} else if !brief.Judging {
		answer.Rationale.Escalations = passed
	}
	commission.Repeats, commission.AskedAt = commission.GetRepeats()+1, int32(len(d.request.GetHistory()))
	commission.Requests, commission.Passed, commission.Surveys = commission.GetRequests()+1, nil, false
	answer.Usage, answer.ServerModels = meter.Usage(), meter.Models()
	return answer
}

// circles reports whether a plan has stopped as two before it did, with nothing done in between.
func (d *decision) circles(why *saccadev1.Escalation) bool {
	commission := d.GetCommission()
	stop := fmt.Sprintf("%d %d %s %s", len(d.Trail), len(d.GetValues()), d.Page.GetFingerprint(), why.GetDetail())
	if commission.GetLastStop() != stop {
		commission.LastStop, commission.Repeats = stop, 0
		return false
	}
	return commission.GetRepeats() >= 2
}

func (d *decision) refusal() *verdict.Answer {
	return verdict.Stop(saccadev1.Reason_REASON_BLOCKED, "The model finds no way to the goal: %s", words.Quote(d.GetCommission().GetRefusal()))
}

// waitsOnce reports whether the page has not been waited for since the last action, and notes that it now is.
func (d *decision) waitsOnce() bool {
	commission, now := d.GetCommission(), int32(len(d.request.GetHistory()))
	first := commission.WaitedAt == nil || commission.GetWaitedAt() != now
	commission.WaitedAt = &now
	return first
}

// commission takes the words in hand from the reader. An `ask` stands for them until the model has answered.
func (d *decision) commission(passed []*saccadev1.Escalation) {
	if d.GetReading() == nil {
		d.readOn(nil)
	}
	reading := d.GetReading()
	cursor := reading.GetCursor()
	if d.GetPosition() < d.readTo() {
		cursor = cmp.Or(d.step(d.GetPosition()).Note.GetCursor(), cursor)
	}
	if !d.seeker.Retract() { // where the reader's search has ended, it has found nothing
		d.arrive(cursor)
	}
	d.Commission = &deciderv1.Commission{Text: reading.GetText(), Later: reading.GetLater(), Passed: passed, Surveys: true}
	if !reading.GetHandedOver() && cursor.GetClause() > 0 && d.GetPosition() > 0 {
		d.Commission.Rest = d.goal.Rest(cursor)
	}
	d.Reading = nil
	d.dropPlan()
	d.insert(d.GetPosition(), &saccadev1.PlanStep{Ask: cmp.Or(d.GetCommission().GetRest(), reading.GetText())}, &deciderv1.StepNote{})
}

// plannedTo gives the index after the steps that the model has given.
func (d *decision) plannedTo() int32 { return d.length() - d.GetCommission().GetLater() }

// dropPlan takes out the steps that are still to do. What the one in hand has opened or typed stays so, and becomes steps.
func (d *decision) dropPlan() {
	begun := slices.DeleteFunc(slices.Clone(d.Trail), func(t interpreter.Taken) bool { return t.For < d.GetPosition() || !t.Took() || t.Completes() })
	for _, move := range d.GetMoves() {
		if move.GetStep() >= d.GetPosition() {
			move.Stage = interpreter.Look
		}
	}
	d.Trail = slices.DeleteFunc(d.Trail, func(t interpreter.Taken) bool { return t.For >= d.GetPosition() })
	d.remove(d.GetPosition(), d.plannedTo())
	for _, t := range begun {
		if step := stepOn(t.GetTarget(), t.GetAction()); step != nil && t.GetTarget().GetName() != "" {
			*interpreter.Names(step) = []string{t.GetTarget().GetName()}
			d.insertDone(step, &deciderv1.StepNote{Source: planner.Name, Planned: true, Gesture: true})
		}
	}
}

// brief says where the run stands. why is the reason that the last plan, or the reader, stopped.
func (d *decision) brief(why *saccadev1.Escalation) planner.Brief {
	commission := d.GetCommission()
	if idle, ok := d.idleClick(); ok {
		d.Position = idle.For
	}
	if commission.GetSurveys() && d.GetSearch().GetOver() {
		d.Search = nil
	}
	d.arrive(nil)
	steps := d.GetPlan().GetSteps()
	brief := planner.Brief{
		Commission: commission, Page: d.Page, Texts: d.Texts, Files: d.Files, Record: d.GetRecord(), Values: d.GetValues(), Places: d.places(), Sights: d.freshSights(),
		Done: slices.Clone(steps[:d.GetPosition()]), Left: slices.Clone(steps[d.GetPosition():d.plannedTo()]), Why: why.GetDetail(),
	}
	if len(brief.Left) > 0 && brief.Left[0].GetAsk() != "" {
		if commission.GetRequests() > 0 { // it has asked for this page
			brief.Sights = nil
		}
		brief.Why, brief.Judging = "You asked: "+d.Bound(brief.Left[0]).GetAsk(), !commission.GetSurveys()
		if brief.Left = brief.Left[1:]; commission.GetRequests() == 0 {
			brief.Why = cmp.Or(d.request.GetFeedback(), d.handOver())
		}
	}
	if d.GetRound() != nil {
		if brief.InRound = !slices.ContainsFunc(brief.Left, func(step *saccadev1.PlanStep) bool { return len(step.GetEach()) > 0 }); !brief.InRound {
			brief.Why += d.abandonRound()
		}
	}
	const recent = 4
	for _, t := range d.Trail[max(0, len(d.Trail)-recent):] {
		brief.Effects = append(brief.Effects, t.String()+": "+words.Receipt(t.GetReceipt()))
	}
	return brief
}

// handOver says who has made the steps that a model's first plan comes after; "" if there are none.
func (d *decision) handOver() string {
	passed := d.GetCommission().GetPassed()
	if len(d.Trail) == 0 || len(passed) == 0 {
		return ""
	}
	said := "A simpler program made the steps so far, and may have erred. It stopped so: " + outline.Line(passed[len(passed)-1].GetDetail(), 300)
	if d.unsaved() {
		said += " What it entered is not saved yet."
	}
	return said
}

// adoptPlan puts a model's steps in the place of those that were left.
func (d *decision) adoptPlan(reply planner.Reply, brief planner.Brief) {
	commission := d.GetCommission()
	switch note, asked := strings.CutPrefix(brief.Why, "You asked: "); {
	case asked:
		commission.Notes = append(commission.Notes, note)
	case commission.GetRequests() > 0:
		commission.Misses, commission.MendedAt = append(commission.Misses, brief.Why), int32(len(d.request.GetHistory()))
	}
	d.dropPlan()
	for i, step := range reply.Steps {
		d.insert(d.GetPosition()+int32(i), step.PlanStep, step.Note)
	}
	d.mindReply(reply)
	commission.Single = reply.Single
	for _, sight := range d.GetSights() {
		sight.Shown = true
	}
}

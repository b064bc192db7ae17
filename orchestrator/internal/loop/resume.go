package loop

import (
	"context"
	"fmt"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/saccade-run/saccade/orchestrator/internal/redact"
	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/phase"
)

// Progress returns how far the run has come, without its terms. It shares memory with the loop.
func (l *Loop) Progress() *recordpb.Progress {
	run := l.Run
	return &recordpb.Progress{Attempts: l.attempts, InFlight: l.inFlight, CheckFalseBefore: l.checkFalseBefore,
		Planning: l.planning, TurnedByLook: l.looking.turnedCheck,
		Paused: l.steering.paused, Halts: l.steering.halts, Deadline: timestamppb.New(l.Deadline), Run: &saccadev1.Run{
			Id: run.GetId(), Goal: run.GetGoal(), Session: run.GetSession(), State: run.GetState(), TraceId: run.GetTraceId(),
			StartTime: run.GetStartTime(), Resumes: run.GetResumes(), Steps: run.GetSteps(), Url: run.GetUrl(), Phases: run.GetPhases(),
			Usage: run.GetUsage(), ServerModels: run.GetServerModels(), Blocked: run.GetBlocked(), Halt: run.GetHalt(), History: run.GetHistory(),
		}}
}

// Resume returns the loop of a run that another orchestrator began. The task's Run is the progress's. What
// is left of a batch is decided afresh, in the light of the history.
func Resume(task Task, from *recordpb.Progress) *Loop {
	l := &Loop{
		Task: task, times: phase.Times{}, tokens: redact.KnownTokens(task.Terms.GetTokens()), attempts: from.GetAttempts(), inFlight: from.GetInFlight(),
		checkFalseBefore: from.GetCheckFalseBefore(), resumed: true, lacking: from.GetTerms().GetWithheld(),
		steering: steering{paused: from.GetPaused(), halts: from.GetHalts()},
		planning: from.GetPlanning(), looking: looking{turnedCheck: from.GetTurnedByLook()},
	}
	if l.Deadline = from.GetDeadline().AsTime(); l.Run.GetHalt() != nil { // it is asked for afresh
		l.Deadline = l.Deadline.Add(-max(0, time.Until(l.Run.GetHalt().GetLapseTime().AsTime())))
	}
	l.Run.Halt = nil
	for _, step := range l.Run.GetHistory() {
		if step.GetNumber() > 0 { // its pages are lost, and its receipt has to do
			l.dossier.Saw(nil)
			l.dossier.Took(step)
		} else if dispatchedLook(step) {
			l.looking.moves++
			l.dossier.Saw(nil)
			l.dossier.Looked()
		}
	}
	if l.Run.Phases == nil {
		l.Run.Phases = map[string]float64{}
	}
	return l
}

// Standing says where a run is taken up.
func (l *Loop) Standing() string {
	if l.inFlight != nil {
		return fmt.Sprintf("at step %d, whose receipt is asked for", l.Run.GetSteps()+1)
	}
	return fmt.Sprintf("before step %d", l.Run.GetSteps()+1)
}

// catchUp does what the last holder had left to do about its last action.
func (l *Loop) catchUp(ctx context.Context) *ending {
	end := l.settle(ctx)
	l.moved = nil // the page before it is not known, so its effect cannot be judged
	if end != nil || len(l.lacking) == 0 {
		return end
	}
	// To go on with the operator's keys, or with another decider, would be a run that nobody asked for.
	end = ended(saccadev1.Reason_REASON_INTERRUPTED, "its orchestrator went away, and the run cannot go on without the caller's %s, which is never stored. "+
		"See the history for what was done", strings.Join(l.lacking, " and "))
	if !l.hasCheck() || l.Spec.GetExtract() != nil || l.lastDispatched().GetRationale().GetPlanned() { // a plan may have more steps
		return end
	}
	return l.lastCheck(ctx, end)
}

// settle finds out what became of the action that was in flight when the run changed hands.
func (l *Loop) settle(ctx context.Context) *ending {
	if l.inFlight == nil {
		return l.judge(ctx, l.latest())
	}
	receipt, err := l.askReceipt(ctx, l.actionTime(ctx)+receiptTime)
	switch {
	case err != nil:
		return l.took(ctx, unknownOutcome(err), err)
	case receipt != nil:
		return l.took(ctx, receipt, nil)
	}
	l.inFlight = nil
	return nil
}

// Abandon returns the result of a run whose session went away with its orchestrator. inFlight may be nil.
func Abandon(run *saccadev1.Run, inFlight *saccadev1.Step, why error) *saccadev1.Run {
	if inFlight != nil && !inFlight.GetLooking() {
		run.Steps++
		inFlight.Number, inFlight.Receipt = run.GetSteps(), unknownOutcome(why)
		run.History = append(run.History, inWords(inFlight))
	}
	end := sessionLost(run.GetSession(), why)
	run.Reason, run.Halt = end.reason, nil
	run.Detail = doubtFirst(run, end.detail)
	return run
}

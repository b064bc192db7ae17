package loop

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/saccade-run/saccade/orchestrator/internal/evidence"
	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

const (
	defaultApprovalTime = 2 * time.Minute
	// longestHalt bounds any wait for a person, who may have forgotten the run.
	longestHalt = 30 * time.Minute
)

// steering is what people have told the run.
type steering struct {
	// paused is set until the run is resumed, and stepping until it has acted once.
	paused, stepping bool
	halts            int32
	// asked is the decision last acted on, and approved the step of it to which a person has just said yes.
	asked    *choice
	approved *saccadev1.Step
}

type choice struct {
	decision *deciderv1.DecideResponse
	targets  []*saccadev1.Element
}

// pausing reports whether the run is to halt rather than act.
func (l *Loop) pausing() bool {
	for len(l.Orders) > 0 {
		order := <-l.Orders // any other is for a halt that is over
		l.steering.paused = l.steering.paused || order.GetSteering() == saccadev1.Steering_STEERING_PAUSE
	}
	if !l.steering.paused || l.steering.stepping {
		return false
	}
	l.Run.Halt = &saccadev1.Halt{Kind: saccadev1.HaltKind_HALT_KIND_PAUSED, Detail: fmt.Sprintf("paused before step %d", l.Run.GetSteps()+1)}
	return true
}

// askApproval reports whether a refused step becomes a question to a person. Until that is answered, it is
// no part of the history.
func (l *Loop) askApproval(step *saccadev1.Step) bool {
	if !l.Spec.GetApprove() || step.GetLooking() || l.steering.asked == nil || step.GetReceipt().GetRefusal() != saccadev1.Refusal_REFUSAL_DANGEROUS_ACTION {
		return false
	}
	l.times.Add(step.GetReceipt().GetPhases())
	question := "approve? " + words.Action(step.GetAction(), step.GetTarget())
	if row := step.GetTarget().GetRow(); row != "" {
		question += " in row " + words.Quote(row)
	} else if section := step.GetTarget().GetSection(); section != "" {
		question += " under " + words.Quote(section)
	}
	l.Run.Halt = &saccadev1.Halt{Kind: saccadev1.HaltKind_HALT_KIND_APPROVAL, Step: inWords(step), Detail: question + " at " + step.GetUrl()}
	l.refusals--
	return true
}

// actAsApproved tries the action again, behind every guard but the refusal that was overruled.
func (l *Loop) actAsApproved(ctx context.Context) *ending {
	l.Policy.Approved, l.steering.approved = l.steering.approved.GetReceipt().GetDetail(), nil
	defer func() { l.Policy.Approved = "" }()
	return l.act(ctx, l.steering.asked.decision, l.steering.asked.targets)
}

// consultPerson waits for a person if the turn has asked for one, or has ended where one could help.
func (l *Loop) consultPerson(ctx context.Context, end *ending) *ending {
	if end != nil && l.Spec.GetTakeOver() && aboutPage(end.reason) && l.dossier.Halts() == nil {
		l.Run.Halt = &saccadev1.Halt{
			Kind: saccadev1.HaltKind_HALT_KIND_TAKE_OVER, Detail: fmt.Sprintf("take over in session %s, and then hand back: %s", l.Session.Name, end.detail),
		}
	} else if end != nil || l.Run.GetHalt() == nil {
		return end
	}
	halt := l.Run.GetHalt()
	answer, failure := l.halt(ctx, halt)
	switch {
	case failure != nil:
		return failure
	case halt.GetKind() == saccadev1.HaltKind_HALT_KIND_APPROVAL:
		return l.afterQuestion(proto.CloneOf(halt.GetStep()), answer) // watchers may still be reading the halt
	case answer == saccadev1.Steering_STEERING_UNSPECIFIED:
		return cmp.Or(end, ended(saccadev1.Reason_REASON_TIMED_OUT, "the run was paused for %s, and nobody resumed it", longestHalt))
	case end != nil: // what a person did cannot be replayed, and gives the run a fresh start
		l.Replay, l.stall, l.moved, l.movement, l.doubted, l.feedback = nil, nil, nil, policy.Progress{}, false, "A person has just worked on the page."
		l.dossier = evidence.Dossier{}
	}
	l.steering.stepping = answer == saccadev1.Steering_STEERING_STEP
	l.steering.paused, l.current, l.verdict, l.patience = l.steering.stepping, false, nil, patience{}
	return nil
}

func (l *Loop) afterQuestion(step *saccadev1.Step, answer saccadev1.Steering) *ending {
	if answer == saccadev1.Steering_STEERING_APPROVE {
		l.steering.approved = step
		return nil
	}
	l.record(step)
	why := "A person said no"
	if answer != saccadev1.Steering_STEERING_DENY {
		why = "Nobody approved it in time"
	}
	return &ending{reason: saccadev1.Reason_REASON_GUARD_REJECTED, detail: sentences(describe(step), why), refusal: saccadev1.Refusal_REFUSAL_DANGEROUS_ACTION}
}

// halt announces a halt, and returns its answer; none if it lapses. The run's clock stands meanwhile.
func (l *Loop) halt(ctx context.Context, halt *saccadev1.Halt) (answer saccadev1.Steering, _ *ending) {
	limit := longestHalt
	if halt.GetKind() == saccadev1.HaltKind_HALT_KIND_APPROVAL {
		limit = min(cmp.Or(l.Spec.GetApprovalTimeout().AsDuration(), defaultApprovalTime), limit)
	}
	l.steering.halts++
	lapses := time.Now().Add(limit)
	halt.Number, halt.LapseTime, l.Deadline = l.steering.halts, timestamppb.New(lapses), l.Deadline.Add(limit)
	if err := cmp.Or(l.Record.Outlast(l.Deadline), l.Record.Lend(true)); err != nil {
		return answer, l.broken(ctx, err)
	}
	l.annotate(ctx, halt.GetDetail())
	l.Record.Note(l.Progress(), &saccadev1.RunEvent{Kind: &saccadev1.RunEvent_Halted{Halted: halt}})
	l.Record.Commit()

	waiting, done := l.times.Start(ctx, "person")
	waiting, cancel := context.WithDeadline(waiting, lapses)
	defer cancel()
	for answer == saccadev1.Steering_STEERING_UNSPECIFIED && waiting.Err() == nil {
		select {
		case <-waiting.Done():
		case order := <-l.Orders:
			if order.GetSteering() == saccadev1.Steering_STEERING_PAUSE {
				l.steering.paused = true
			} else if order.GetHalt() == halt.GetNumber() {
				answer = order.GetSteering()
			}
		}
	}
	done()
	if end := interrupted(ctx); end != nil {
		return answer, end
	}
	if err := l.Record.Lend(false); err != nil {
		return answer, l.broken(ctx, err)
	}
	l.Run.Halt, l.Deadline = nil, l.Deadline.Add(-max(0, time.Until(lapses)))
	l.Record.Note(l.Progress(), &saccadev1.RunEvent{Kind: &saccadev1.RunEvent_Continued{Continued: "answer: " + cmp.Or(words.Enum(answer), "none in time")}})
	return answer, nil
}

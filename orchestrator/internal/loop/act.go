package loop

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
)

const (
	// maxRefusals in a row end a run.
	maxRefusals = 3
	// receiptTime is how long past an action's own timeout its receipt is waited for.
	receiptTime = 5 * time.Second
)

// act tries a decision's actions in order, for as long as the page is the one that they were chosen on.
func (l *Loop) act(ctx context.Context, decision *deciderv1.DecideResponse, targets []*saccadev1.Element) *ending {
	l.movedFrom = l.page
	actions := decision.GetAct().GetActions()
	// Cut beforehand, so that the last action done knows that it is the last, and lets the page settle.
	most := int(cmp.Or(l.Spec.GetMaxSteps(), defaultSteps) - l.Run.GetSteps())
	if l.Spec.GetNoBatch() {
		most = 1
	}
	actions = actions[:min(len(actions), most)]
	for i, action := range actions {
		if end := interrupted(ctx); end != nil {
			return end
		}
		step := &saccadev1.Step{Action: action, Target: targets[i], Rationale: decision.GetRationale(), Url: l.page.GetUrl()}
		if end := l.attempt(ctx, step, inBatch{following: actions[i+1:], continues: i > 0}); end != nil {
			return end
		}
		if receipt := step.GetReceipt(); !policy.Took(receipt) || i+1 < len(actions) && policy.Interrupts(receipt, actions[i+1]) != "" {
			break
		}
	}
	return nil
}

// inBatch is an action's place among those of its decision. The zero value is an action alone.
type inBatch struct {
	following []*saccadev1.Action
	continues bool
}

// attempt executes a step, and records what became of it.
func (l *Loop) attempt(ctx context.Context, step *saccadev1.Step, place inBatch) *ending {
	l.current, l.verdict = false, nil
	l.refusals++
	receipt, err := l.execute(ctx, step.GetAction(), place)
	if receipt == nil { // nothing was dispatched
		if (fault.Is(err, fault.Unavailable) || fault.Is(err, fault.ElementNotFound)) && l.refusals < maxRefusals {
			return nil
		}
		return l.broken(ctx, err)
	}
	step.Receipt = receipt
	l.noteBlocked(receipt)
	l.times.Add(receipt.GetPhases())
	l.Run.Url = cmp.Or(receipt.GetUrl(), l.Run.GetUrl())
	if receipt.GetOutcome() == saccadev1.Outcome_OUTCOME_REFUSED {
		l.record(step)
		if receipt.GetRefusal() == saccadev1.Refusal_REFUSAL_DANGEROUS_ACTION || fenced(receipt) || receipt.GetRefusal() == saccadev1.Refusal_REFUSAL_SECRET_ORIGIN || l.refusals >= maxRefusals {
			return l.rejected()
		}
		return nil
	}

	l.Run.Steps++
	step.Number = l.Run.GetSteps()
	l.record(step)
	l.moved, l.refusals, l.patience = append(l.moved, step), 0, patience{}
	switch {
	case lost(err):
		return l.broken(ctx, err)
	case receipt.GetOutcome() != saccadev1.Outcome_OUTCOME_DELIVERED:
		return ended(saccadev1.Reason_REASON_ACTION_OUTCOME_UNKNOWN, "%s. It was not repeated: look at the page before running again", describe(step))
	case fenced(receipt):
		return l.rejected()
	case receipt.GetEffects().GetNavigationError() != "":
		// The browser's error page has the address that was wanted, and would pass a check of it.
		return ended(saccadev1.Reason_REASON_ACTION_FAILED, "%s. Check that the server is running", describe(step))
	}
	return nil
}

// execute sends an action once. The receipt is nil only if the action is known not to have been
// dispatched; where that cannot be found out, it is an unknown one, and comes with the error.
func (l *Loop) execute(ctx context.Context, action *saccadev1.Action, place inBatch) (*saccadev1.Receipt, error) {
	l.attempts++
	id := fmt.Sprintf("%s/%d", l.Run.GetId(), l.attempts)
	timeout := inputs.Timeout(l.Spec.GetActionTimeout())
	if deadline, ok := ctx.Deadline(); ok {
		timeout = max(min(timeout, time.Until(deadline)), time.Millisecond)
	}
	// Cancelling the call would leave the action's fate unknown, so it outlives the run's context.
	ctx = context.WithoutCancel(ctx)
	sending, cancel := context.WithTimeout(ctx, timeout+receiptTime)
	defer cancel()
	executed, err := l.Session.Client.Execute(sending, &executorpb.ExecuteRequest{
		SessionId: l.Session.ID, Action: action, ActionId: id, Policy: l.Policy, Timeout: durationpb.New(timeout),
		Following: place.following, Continues: place.continues,
	})
	if err == nil {
		return executed.GetReceipt(), nil
	}
	if fault.Is(err, fault.SessionNotFound) {
		return nil, err
	}

	asking, cancel := context.WithTimeout(ctx, receiptTime)
	defer cancel()
	kept, askErr := l.Session.Client.GetReceipt(asking, &executorpb.GetReceiptRequest{SessionId: l.Session.ID, ActionId: id}, grpc.WaitForReady(true))
	switch {
	case askErr != nil:
		if lost(err) {
			askErr = err // waiting for an executor that does not come back ends as a mere timeout
		}
		return &saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_UNKNOWN, Detail: fault.From(err).Message}, askErr
	case kept.GetReceipt() != nil:
		return kept.GetReceipt(), nil
	}
	return nil, err
}

// record adds a step to the history, and announces it without what it typed as a password.
func (l *Loop) record(step *saccadev1.Step) {
	step.Phases = l.takeTimes()
	l.history = append(l.history, step)
	if step.GetTarget().GetInputType() == "password" {
		step = proto.CloneOf(step)
		switch kind := step.GetAction().GetKind().(type) {
		case *saccadev1.Action_Fill:
			kind.Fill.Text = ""
		case *saccadev1.Action_Type:
			kind.Type.Text = ""
		}
	}
	l.Run.History = append(l.Run.History, step)
	l.Record(&saccadev1.RunEvent{Kind: &saccadev1.RunEvent_Step{Step: step}})
}

// lastStep returns the latest step tried, or nil.
func (l *Loop) lastStep() *saccadev1.Step {
	if len(l.history) == 0 {
		return nil
	}
	return l.history[len(l.history)-1]
}

func (l *Loop) lastRefusal() saccadev1.Refusal { return l.lastStep().GetReceipt().GetRefusal() }

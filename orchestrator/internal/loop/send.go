package loop

import (
	"context"
	"errors"
	"fmt"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/saccade-run/saccade/orchestrator/internal/redact"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
)

// receiptTime is how long past an action's own timeout its receipt is waited for.
const receiptTime = 5 * time.Second

// execute sends the action in flight, once. The receipt is nil only if the action is known not to have been
// dispatched; where that cannot be found out, it is an unknown one, and comes with the error.
func (l *Loop) execute(ctx context.Context, step *saccadev1.Step, place inBatch) (*saccadev1.Receipt, error) {
	action, timeout := l.withFileIDs(step.GetAction()), l.actionTime(ctx)
	if len(l.tokens.Found()) > 0 {
		action = redact.Message(action, l.tokens.Reveal)
	}
	sending, cancel := outliving(ctx, timeout+receiptTime)
	defer cancel()
	executed, err := l.Session.Client.Execute(sending, &executorpb.ExecuteRequest{
		SessionId: l.Session.ID, Action: action, ActionId: l.actionID(), Policy: l.policyFor(step), Timeout: durationpb.New(timeout),
		Following: place.following, Continues: place.continues, Lease: l.Lease, Looking: step.GetLooking(),
	})
	if err == nil {
		return executed.GetReceipt(), nil
	}
	if fault.Is(err, fault.SessionNotFound) {
		return nil, err
	}
	deadline, _ := sending.Deadline()
	receipt, askErr := l.askReceipt(ctx, max(time.Until(deadline), receiptTime))
	switch {
	case askErr != nil && lost(err): // waiting for an executor that does not come back ends as a mere timeout
		return unknownOutcome(err), err
	case askErr != nil:
		return unknownOutcome(err), askErr
	case receipt != nil:
		return receipt, nil
	}
	return nil, err
}

// askReceipt returns the receipt of the action in flight; nil if it was not dispatched, and now never will be.
func (l *Loop) askReceipt(ctx context.Context, within time.Duration) (*saccadev1.Receipt, error) {
	asking, cancel := outliving(ctx, within)
	defer cancel()
	kept, err := persist(asking, l.Outage, l.Session.Client.GetReceipt, &executorpb.GetReceiptRequest{SessionId: l.Session.ID, ActionId: l.actionID()})
	return kept.GetReceipt(), err
}

// unknownOutcome is the receipt of an action whose own could not be had.
func unknownOutcome(why error) *saccadev1.Receipt {
	detail := fault.From(why).Message
	if fault.Is(why, fault.Cancelled) {
		detail = ErrBrowserLost.Error()
	}
	return &saccadev1.Receipt{Outcome: saccadev1.Outcome_OUTCOME_UNKNOWN, Detail: detail}
}

func (l *Loop) actionID() string { return fmt.Sprintf("%s/%d", l.Run.GetId(), l.attempts) }

func (l *Loop) actionTime(ctx context.Context) time.Duration {
	timeout := inputs.Timeout(l.Spec.GetActionTimeout())
	if deadline, ok := ctx.Deadline(); ok {
		timeout = max(min(timeout, time.Until(deadline)), time.Millisecond)
	}
	return timeout
}

// outliving returns the context of a call that must outlast a cancelled run, since cutting it would leave
// an action's fate unknown. It still ends once no answer can come, or none is wanted here.
func outliving(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	call, cancel := context.WithTimeout(context.WithoutCancel(ctx), limit)
	stop := context.AfterFunc(ctx, func() {
		if cause := context.Cause(ctx); errors.Is(cause, ErrBrowserLost) || errors.Is(cause, ErrLetGo) {
			cancel()
		}
	})
	return call, func() {
		stop()
		cancel()
	}
}

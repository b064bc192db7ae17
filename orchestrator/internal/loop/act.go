package loop

import (
	"cmp"
	"context"
	"errors"

	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	"github.com/saccade-run/saccade/orchestrator/internal/redact"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// maxRefusals in a row end a run.
const maxRefusals = 3

// act tries a decision's actions in order, for as long as the page is the one that they were chosen on.
func (l *Loop) act(ctx context.Context, decision *deciderv1.DecideResponse, targets []*saccadev1.Element) *ending {
	l.movedFrom = l.page
	l.noteUnmet() // a look may have led here
	actions := decision.GetAct().GetActions()
	// Cut beforehand, so that the last action done knows that it is the last, and lets the page settle.
	most := int(cmp.Or(l.Spec.GetMaxSteps(), defaultSteps) - l.Run.GetSteps())
	if l.Spec.GetNoBatch() || l.Spec.GetApprove() {
		most = 1
	}
	actions = actions[:min(len(actions), most)]
	for i, action := range actions {
		if end := interrupted(ctx); end != nil {
			return end
		}
		step := &saccadev1.Step{Action: action, Target: targets[i], Rationale: decision.GetRationale(), Url: l.page.GetUrl(), Confined: decision.GetAct().GetConfined()}
		if end := l.sentTwice(step); end != nil {
			return end
		}
		if end := l.beforeLeaving(ctx, step); end != nil {
			return end
		}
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

// attempt executes a step, and records what became of it. The step and its id are stored first, so that
// whoever carries the run on asks for its receipt, and does not decide it again.
func (l *Loop) attempt(ctx context.Context, step *saccadev1.Step, place inBatch) *ending {
	l.current, l.verdict = false, nil
	if !step.GetLooking() {
		l.refusals++
	}
	l.attempts, l.inFlight = l.attempts+1, step
	_, done := l.times.Start(ctx, "record")
	l.Record.Note(l.Progress())
	l.Record.Commit()
	done()
	if end := interrupted(ctx); end != nil {
		return end
	}
	receipt, err := l.execute(ctx, step, place)
	if receipt == nil && step.GetLooking() && !lost(err) && interrupted(ctx) == nil {
		receipt, err = notTried(err), nil
	}
	if receipt == nil { // nothing was dispatched
		l.inFlight = nil
		if step.GetLooking() { // which counts only when its executor is away
			l.refusals++
		}
		if (fault.Is(err, fault.Unavailable) || fault.Is(err, fault.ElementNotFound)) && l.refusals < maxRefusals {
			return nil
		}
		return l.broken(ctx, err)
	}
	return l.took(ctx, receipt, err)
}

// took records the receipt of the step in flight. err is why the receipt is an unknown one, if it is ours.
func (l *Loop) took(ctx context.Context, receipt *saccadev1.Receipt, err error) *ending {
	if errors.Is(context.Cause(ctx), ErrLetGo) { // the next holder may learn more
		return interrupted(ctx)
	}
	step, address := l.inFlight, redact.WithoutPasswords(receipt.GetUrl())
	receipt = redact.Message(receipt, l.tokens.Hide)
	step.Receipt, l.inFlight = receipt, nil
	l.noteBlocked(receipt)
	if policy.Took(receipt) {
		l.undelivered--
	}
	if l.askApproval(step) {
		return nil
	}
	l.times.Add(receipt.GetPhases())
	l.Run.Url = cmp.Or(address, l.Run.GetUrl())
	switch {
	case dispatchedLook(step):
		l.patience = patience{}
		l.dossier.Looked()
	case receipt.GetOutcome() != saccadev1.Outcome_OUTCOME_REFUSED:
		l.Run.Steps++
		step.Number = l.Run.GetSteps()
		l.moved, l.refusals, l.patience = append(l.moved, step), 0, patience{}
		l.dossier.Took(step)
	}
	l.record(step)
	if lost(err) || err != nil && errors.Is(context.Cause(ctx), ErrBrowserLost) {
		return l.broken(ctx, err)
	}
	return l.judge(ctx, step)
}

// judge returns the ending of a run that cannot go on after its last step.
func (l *Loop) judge(ctx context.Context, step *saccadev1.Step) *ending {
	switch receipt := step.GetReceipt(); {
	case receipt == nil, step.GetLooking():
	case receipt.GetOutcome() == saccadev1.Outcome_OUTCOME_REFUSED:
		if receipt.GetRefusal() == saccadev1.Refusal_REFUSAL_DANGEROUS_ACTION || fenced(receipt) || receipt.GetRefusal() == saccadev1.Refusal_REFUSAL_SECRET_ORIGIN || l.refusals >= maxRefusals {
			return l.rejected()
		}
	case receipt.GetOutcome() != saccadev1.Outcome_OUTCOME_DELIVERED:
		return ended(saccadev1.Reason_REASON_ACTION_OUTCOME_UNKNOWN, "%s", sentences(describe(step), lookFirst))
	case fenced(receipt):
		return l.rejected()
	case outstanding(step):
		return cmp.Or(l.awaitWrites(ctx), l.objected(l.dossier.Halts()))
	case receipt.GetEffects().GetNavigationError() != "":
		// The browser's error page has the address that was wanted, and would pass a check of it.
		return ended(saccadev1.Reason_REASON_ACTION_FAILED, "%s. Check that the server is running", describe(step))
	}
	return nil
}

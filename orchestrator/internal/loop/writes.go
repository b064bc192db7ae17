package loop

import (
	"context"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/saccade-run/saccade/orchestrator/internal/evidence"
	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	"github.com/saccade-run/saccade/orchestrator/internal/redact"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/words"
)

// awaitWrites waits for what the run's actions may still write, and brings their receipts up to date. What is
// new is put down to the last one.
func (l *Loop) awaitWrites(ctx context.Context) *ending {
	last := l.lastDispatched()
	if last.GetReceipt().GetEffects() == nil {
		return nil
	}
	waitCtx, done := l.times.Start(ctx, "writes")
	answer, err := persist(waitCtx, l.Outage, l.Session.Client.AwaitWrites, &executorpb.AwaitWritesRequest{
		SessionId: l.Session.ID, RunId: l.Run.GetId(), Timeout: durationpb.New(l.actionTime(ctx)),
		Conditions: l.Spec.GetUntil(), LeaveField: !l.Terms.GetLatitude().GetEdits() && typesValue(last) && !l.away(),
	})
	done()
	if err != nil {
		return l.broken(ctx, err)
	}
	answer = redact.Message(answer, l.tokens.Hide)
	owners := map[int32]*saccadev1.Step{}
	for _, step := range withoutLooks(l.Run.GetHistory()) {
		if effects := step.GetReceipt().GetEffects(); effects != nil {
			for _, write := range effects.GetWrites() {
				owners[write.GetNumber()] = step
			}
			effects.Writes = nil
		}
	}
	for _, write := range answer.GetWrites() {
		owner, known := owners[write.GetNumber()]
		if !known {
			owner = last
		}
		owner.Receipt.Effects.Writes = append(owner.Receipt.Effects.Writes, write)
	}
	effects := last.GetReceipt().GetEffects()
	if effects.MayWriteLater = false; !l.away() {
		effects.Messages = append(effects.Messages, answer.GetMessages()...)
	}
	for _, step := range l.Run.GetHistory() {
		inWords(step)
	}
	if answer.GetWaited() {
		if l.current, l.verdict = false, nil; answer.GetMet() {
			l.verdict = &executorpb.WaitResponse{Met: true}
		}
	}
	return nil
}

// typesValue reports whether a step typed into a field, and not for suggestions, which leaving it would close.
func typesValue(step *saccadev1.Step) bool {
	return effect.Types(step.GetAction()) && !effect.Searches(step.GetTarget()) && step.GetTarget().GetRole() != "combobox"
}

// outstanding reports whether nothing may be made of a step until its writes are known: one is under way, or
// has failed and may be sent again, or the step has shown no effect but a timer.
func outstanding(step *saccadev1.Step) bool {
	effects := step.GetReceipt().GetEffects()
	return !effect.Types(step.GetAction()) && (effect.AnyPending(effects.GetWrites()) || effect.AnyFailed(effects.GetWrites())) ||
		evidence.Commands(step) && effects.GetMayWriteLater() && !effects.GetChanged() && effects.GetRequests() == 0
}

// beforeLeaving waits for a write that would be lost with the page, if a step is about to leave that.
func (l *Loop) beforeLeaving(ctx context.Context, step *saccadev1.Step) *ending {
	here, _, _ := strings.Cut(l.page.GetUrl(), "#")
	there, _, _ := strings.Cut(step.GetTarget().GetHref(), "#")
	action := step.GetAction()
	leaves := action.GetNavigate() != nil || action.GetCloseTab() != nil || action.GetSwitchTab() != nil || action.GetClick() != nil && strings.HasPrefix(there, "http") && there != here
	if !leaves || !l.writeDue() {
		return nil
	}
	if end := l.awaitWrites(ctx); end != nil {
		return end
	}
	return l.objected(l.dossier.Halts())
}

// writeDue reports whether the last step has a write under way, or may yet make one.
func (l *Loop) writeDue() bool {
	effects := l.lastDispatched().GetReceipt().GetEffects()
	return effect.AnyPending(effects.GetWrites()) || effects.GetMayWriteLater() && l.changedSomething()
}

// changedSomething reports whether the run has done more than look, since its page was loaded.
func (l *Loop) changedSomething() bool {
	for _, step := range slices.Backward(l.Run.GetHistory()) {
		if step.GetReceipt().GetEffects().GetHttpStatus() != 0 {
			return false
		}
		if !step.GetLooking() && (evidence.Commands(step) || evidence.Edits(step) && !effect.Searches(step.GetTarget())) {
			return true
		}
	}
	return false
}

// sentTwice ends a run in which a model, asked for what is missing, would only send again what the goal's own
// steps have sent.
func (l *Loop) sentTwice(step *saccadev1.Step) *ending {
	if !l.doubted || step.GetRationale().GetPlanned() {
		return nil
	}
	for _, earlier := range withoutLooks(l.Run.GetHistory()) {
		if earlier.GetRationale().GetPlanned() && evidence.Commands(earlier) && evidence.Wrote(earlier) &&
			policy.Signature(earlier.GetAction(), earlier.GetTarget()) == policy.Signature(step.GetAction(), step.GetTarget()) {
			return ended(saccadev1.Reason_REASON_CHECK_FAILED, "the step to %s has been accepted by the server, and is not made a second time. See that the check fits the last page",
				words.Action(step.GetAction(), step.GetTarget()))
		}
	}
	return nil
}

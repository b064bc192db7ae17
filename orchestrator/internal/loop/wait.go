package loop

import (
	"context"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/inputs"
)

// A run waits only when it would otherwise fail, and every wait ends as soon as the page changes.
const (
	// grace is given to a page that shows no sign of work, since a timer shows none.
	grace = time.Second
	// maxWait bounds all the waiting between two actions.
	maxWait = 10 * time.Second
	// maxStillWaits bounds the waits, between two actions, on a page that shows no sign of work.
	maxStillWaits = 3
	maxEmptyLooks = 3
)

// patience is how much a run has waited since its last action.
type patience struct {
	waited     time.Duration
	stillWaits int
	emptyLooks int
}

// timeToWait returns how much longer the run may wait before its next action.
func (l *Loop) timeToWait() time.Duration {
	return min(maxWait, inputs.Timeout(l.Spec.GetActionTimeout())) - l.patience.waited
}

// outOfPatience reports whether the run has waited for this page as long as it may.
func (l *Loop) outOfPatience() bool {
	return l.timeToWait() <= 0 || !l.page.GetChanging() && l.patience.stillWaits >= maxStillWaits
}

// awaitChange waits until the page differs from the one last seen: for as long as it is at work, and
// for the grace if it is not. It leaves the check and the observation up to date.
func (l *Loop) awaitChange(ctx context.Context, why string) (changed bool, end *ending) {
	if l.outOfPatience() {
		return false, nil
	}
	if !l.page.GetChanging() {
		l.patience.stillWaits++
	}
	l.announceWait(why)
	seen, held, began, allowed := l.page, l.verdict.GetMet(), time.Now(), l.timeToWait()
	defer func() { l.patience.waited += time.Since(began) }()
	for {
		// Work may end without changing anything, so even a busy page is looked at again after the grace.
		left := allowed - time.Since(began)
		if !l.page.GetChanging() {
			left = min(left, grace-time.Since(began))
		}
		if left <= 0 {
			return false, nil
		}
		waitCtx, done := l.times.Start(ctx, "wait")
		_, err := persist(waitCtx, l.Outage, l.Session.Client.WaitForChange, &executorpb.WaitForChangeRequest{SessionId: l.Session.ID, Timeout: durationpb.New(min(left, grace))})
		done()
		if err != nil {
			return false, l.broken(ctx, err)
		}
		l.current, l.verdict = false, nil
		if end := l.look(ctx); end != nil {
			return false, end
		}
		// Lifting a cover offers more elements, and leaves the fingerprint as it was.
		if l.page.GetFingerprint() != seen.GetFingerprint() || len(l.page.GetElements()) != len(seen.GetElements()) ||
			len(l.page.GetRegions()) != len(seen.GetRegions()) || l.verdict.GetMet() != held {
			return true, nil
		}
	}
}

// awaitTargets waits for an empty page to change, and ends the run after three looks at a still one.
func (l *Loop) awaitTargets(ctx context.Context) *ending {
	for {
		if !l.page.GetChanging() {
			l.patience.emptyLooks++
		}
		if l.patience.emptyLooks >= maxEmptyLooks || l.outOfPatience() {
			return ended(saccadev1.Reason_REASON_NO_TARGETS, "the page offers nothing to act on. Check the address, or see it with `saccade -s %s snapshot -f`", l.Session.Name)
		}
		unseen := l.page.GetChanging() // by the decider, who may find the goal done in it
		if changed, end := l.awaitChange(ctx, "the page has nothing to act on yet"); changed || end != nil || unseen {
			return end
		}
	}
}

// awaitExpected has the decider asked again when the page changes, and else ends a run whose `expect` does not hold.
func (l *Loop) awaitExpected(ctx context.Context, failed *ending) *ending {
	for !l.outOfPatience() {
		if changed, end := l.awaitChange(ctx, "what is expected does not hold yet"); changed || end != nil {
			return end
		}
	}
	return failed
}

// awaitCheck tests the check again. With patiently, it gives it the time that the page's work may need.
func (l *Loop) awaitCheck(ctx context.Context, patiently bool) *ending {
	var wait time.Duration
	if patiently {
		if wait = grace; l.busy() {
			wait = maxWait
		}
	}
	if wait = min(wait, l.timeToWait()); wait > 0 {
		l.announceWait("the check does not hold yet")
	}
	held, began := l.verdict.GetMet(), time.Now()
	err := l.check(ctx, wait)
	l.patience.waited += time.Since(began)
	if err != nil {
		return l.broken(ctx, err)
	}
	l.current = l.current && l.verdict.GetMet() == held
	return nil
}

// busy reports whether the page is at work, or was when the last action's wait for it ran out.
func (l *Loop) busy() bool { return l.page.GetChanging() || l.latest().GetReceipt().GetUnsettled() }

func (l *Loop) announceWait(why string) {
	l.Record.Note(l.Progress(), &saccadev1.RunEvent{Kind: &saccadev1.RunEvent_Waiting{Waiting: why}})
}

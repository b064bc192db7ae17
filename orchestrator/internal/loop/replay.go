package loop

import (
	"cmp"
	"context"
	"slices"

	"github.com/saccade-run/saccade/orchestrator/internal/replay"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// forgoReplay keeps the run from being remembered, if there is a reason.
func (l *Loop) forgoReplay(because string) {
	if l.Replay != nil {
		l.Replay.Forgo(because)
	}
}

// followStart takes a session's page for the start where it is when the run first acts, since an application that
// is still starting may go on to another address by itself.
func (l *Loop) followStart(ctx context.Context) {
	at := l.page.GetUrl()
	if l.Replay == nil || l.Spec.GetUrl() != "" || l.resumed || len(l.Run.GetHistory()) > 0 || at == cmp.Or(l.startedAt, l.Terms.GetStartUrl()) {
		return
	}
	l.startedAt, l.Replay = at, l.Replay.From(ctx, l.Spec, at)
	if start := l.Replay.Start(); start != nil || l.planning.GetRemembered() {
		l.planning = start
	}
}

// doneReason names a success without a check.
func (l *Loop) doneReason(decision *deciderv1.DecideResponse) saccadev1.Reason {
	if l.planning.GetRemembered() && decision.GetRationale().GetSource() == replay.Source {
		return saccadev1.Reason_REASON_REPLAY_DONE
	}
	return saccadev1.Reason_REASON_DECIDER_DONE
}

// settleCache remembers, repairs or drops the run's entry. Only the goal counts, and not an extraction after it.
func (l *Loop) settleCache(ctx context.Context, end *ending) {
	if l.Replay == nil {
		return
	}
	_, done := l.times.Start(ctx, "replay")
	defer done()
	switch {
	case l.Spec.GetDryRun():
		l.Run.Cache = l.Replay.Failed(false)
	case end.succeeded():
		// A check never cuts short the steps of a plan, unless that was partial already.
		byCheck := l.done == nil && !l.lastDispatched().GetRationale().GetPlanned()
		l.Run.Cache = l.Replay.Succeeded(replay.Success{Progress: l.planning, ByCheck: byCheck, CutShort: l.undelivered > 0})
	default:
		replayed := slices.ContainsFunc(l.Run.GetHistory(), func(step *saccadev1.Step) bool {
			return step.GetNumber() > 0 && step.GetRationale().GetSource() == replay.Source
		})
		onPage := aboutPage(end.reason) || end.reason == saccadev1.Reason_REASON_ACTION_OUTCOME_UNKNOWN || end.reason == saccadev1.Reason_REASON_ACTION_FAILED
		l.Run.Cache = l.Replay.Failed(replayed && onPage || end.reason == saccadev1.Reason_REASON_CACHE_REPLAY_UNVERIFIED)
	}
}

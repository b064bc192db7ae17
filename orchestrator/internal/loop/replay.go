package loop

import (
	"cmp"
	"context"
	"slices"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"

	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	"github.com/saccade-run/saccade/orchestrator/internal/replay"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// recall is what the loop keeps for the ladder's first rung.
type recall struct {
	// passed is why replay passed on the question in hand, if it has something to say.
	passed *saccadev1.Escalation
	// judged is the page on which a decider found the goal done.
	judged replay.Move
	// checkAwaited is set once the check has been given its time after the last remembered step.
	checkAwaited bool
}

// verifyReplay sees that a replayed move had its recorded effect. again is set if the page changed while
// that was waited for.
func (l *Loop) verifyReplay(ctx context.Context) (again bool, end *ending) {
	if l.Replay == nil {
		return false, nil
	}
	mismatch := l.Replay.Verify(l.page)
	if mismatch == nil {
		return false, nil
	}
	if !mismatch.Final && l.Replay.AtEnd() && l.verified() { // which is the effect that counts
		l.Replay.Accept()
		return false, nil
	}
	if !mismatch.Final {
		if changed, end := l.awaitChange(ctx, "the replayed action has not had its effect yet"); changed || end != nil {
			return changed, end
		}
	}
	last := l.lastStep()
	return false, ended(saccadev1.Reason_REASON_CACHE_REPLAY_UNVERIFIED,
		"the remembered step to %s was delivered, but %s. It was not repeated, and the run is forgotten. Look at the page",
		words.Action(last.GetAction(), last.GetTarget()), mismatch.Detail)
}

// tryReplay takes the turn if the remembered run has an answer, or is worth waiting for.
func (l *Loop) tryReplay(ctx context.Context) (taken bool, end *ending) {
	if l.Replay == nil || l.Replay.Finished() && l.doubted {
		return false, nil
	}
	if l.Replay.Finished() && l.checkTurned() {
		return true, l.onDone(ctx, &deciderv1.DecideResponse{Rationale: &saccadev1.Rationale{Source: replay.Source}})
	}
	decision, targets, miss := l.askReplay(ctx)
	switch {
	case decision != nil:
		return true, l.follow(ctx, decision, targets)
	case l.Replay.Finished() && l.hasCheck() && !l.verdict.GetMet() && !l.recall.checkAwaited:
		l.recall.checkAwaited, l.current = true, false
		return true, l.awaitCheck(ctx, true)
	case miss.Early && (l.page.GetChanging() || miss.Awaited && l.patience.stillWaits == 0):
		if changed, end := l.awaitChange(ctx, miss.Detail); changed || end != nil {
			return true, end
		}
		// The page may have come to rest as it was.
		if decision, targets, miss = l.askReplay(ctx); decision != nil {
			return true, l.follow(ctx, decision, targets)
		}
	}
	l.Replay.Missed(miss)
	if l.recall.passed = nil; miss.Detail != "" {
		l.recall.passed = &saccadev1.Escalation{Source: replay.Source, Reason: miss.Reason, Detail: miss.Detail}
	}
	return false, nil
}

// askReplay holds replay's answer to what is asked of any decider's.
func (l *Loop) askReplay(ctx context.Context) (*deciderv1.DecideResponse, []*saccadev1.Element, replay.Miss) {
	ctx, done := l.times.Start(ctx, "replay")
	defer done()
	_, span := otel.Tracer("saccade").Start(ctx, "ask "+replay.Source)
	defer span.End()
	decision, miss := l.Replay.Next(l.page)
	if decision != nil {
		targets, err := policy.CheckDecision(decision, l.Spec.GetGoal(), l.page)
		if err == nil {
			return decision, targets, miss
		}
		miss = replay.Miss{Reason: saccadev1.Reason_REASON_TARGET_MISSING, Detail: err.Error()}
	}
	span.SetAttributes(attribute.String("saccade.stop", words.Enum(cmp.Or(miss.Reason, saccadev1.Reason_REASON_ABSTAINED))))
	return nil, nil, miss
}

// creditReplay puts replay first among those who passed a decision on.
func (l *Loop) creditReplay(decision *deciderv1.DecideResponse) {
	if l.recall.passed != nil && decision.GetAct() != nil {
		decision.Rationale = cmp.Or(decision.GetRationale(), &saccadev1.Rationale{})
		decision.Rationale.Escalations = slices.Insert(decision.Rationale.Escalations, 0, l.recall.passed)
	}
}

// actAndRecall acts, and shows replay what came of it.
func (l *Loop) actAndRecall(ctx context.Context, decision *deciderv1.DecideResponse, targets []*saccadev1.Element) *ending {
	move, before := l.thisPage(), len(l.Run.GetHistory())
	end := l.act(ctx, decision, targets)
	if l.Replay != nil {
		move.Steps = l.Run.GetHistory()[before:]
		l.Replay.Saw(move)
	}
	return end
}

func (l *Loop) thisPage() replay.Move {
	return replay.Move{Page: l.page, Awaited: l.patience.waited > 0}
}

// doneReason names a success without a check.
func (l *Loop) doneReason(decision *deciderv1.DecideResponse) saccadev1.Reason {
	if l.Replay != nil && l.Replay.Finished() && decision.GetRationale().GetSource() == replay.Source {
		return saccadev1.Reason_REASON_REPLAY_DONE
	}
	l.recall.judged = l.thisPage()
	if l.Replay != nil && l.Replay.Finished() && l.Replay.Open() {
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
	if end.succeeded() {
		l.Run.Cache = l.Replay.Succeeded(l.recall.judged)
		return
	}
	l.Run.Cache = l.Replay.Failed(aboutPage(end.reason) || slices.Contains([]saccadev1.Reason{
		saccadev1.Reason_REASON_CACHE_REPLAY_UNVERIFIED, saccadev1.Reason_REASON_ACTION_OUTCOME_UNKNOWN, saccadev1.Reason_REASON_ACTION_FAILED,
	}, end.reason))
}

package loop

import (
	"cmp"
	"context"

	"github.com/saccade-run/saccade/orchestrator/internal/evidence"
	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// weigh is the one way to a success. It waits for the run's writes, looks at the page as they leave it, and
// returns the ending of a run that something speaks against.
func (l *Loop) weigh(ctx context.Context, latitude *recordpb.Latitude) *ending {
	if end := l.awaitWrites(ctx); end != nil {
		return end
	}
	if end := l.look(ctx); end != nil {
		return end
	}
	objection := l.dossier.Against(latitude)
	for ; objection != nil && objection.Passing && !l.outOfPatience(); objection = l.dossier.Against(latitude) {
		if _, end := l.awaitChange(ctx, "the page is still saving"); end != nil {
			return end
		}
	}
	if objection != nil {
		return l.objected(objection)
	}
	if failed := policy.Unmended(withoutLooks(l.Run.GetHistory())); failed != nil {
		return ended(saccadev1.Reason_REASON_ACTION_FAILED, "%s", describe(failed))
	}
	return nil
}

var objections = map[saccadev1.ObjectionKind]struct {
	reason saccadev1.Reason
	advice string
}{
	saccadev1.ObjectionKind_OBJECTION_KIND_WRITE_REJECTED:   {saccadev1.Reason_REASON_ACTION_FAILED, "It was not sent again"},
	saccadev1.ObjectionKind_OBJECTION_KIND_WRITE_UNANSWERED: {saccadev1.Reason_REASON_ACTION_OUTCOME_UNKNOWN, lookFirst},
	saccadev1.ObjectionKind_OBJECTION_KIND_ERROR_SHOWN:      {saccadev1.Reason_REASON_ACTION_FAILED, ""},
	saccadev1.ObjectionKind_OBJECTION_KIND_ERROR_STATUS:     {saccadev1.Reason_REASON_ACTION_FAILED, ""},
	saccadev1.ObjectionKind_OBJECTION_KIND_LOGIN_WALL:       {saccadev1.Reason_REASON_BLOCKED, ""},
	saccadev1.ObjectionKind_OBJECTION_KIND_OPEN_QUESTION:    {saccadev1.Reason_REASON_UNFINISHED, `Say in the goal how to answer, as in "and confirm"`},
	saccadev1.ObjectionKind_OBJECTION_KIND_UNCOMMITTED_EDIT: {saccadev1.Reason_REASON_UNFINISHED, `Add "and save" to the goal, or "don't save"`},
}

// objected returns the ending for an objection; nil for nil.
func (l *Loop) objected(objection *evidence.Objection) *ending {
	if objection == nil {
		return nil
	}
	how := objections[objection.Kind]
	return &ending{reason: how.reason, detail: sentences(objection.Detail, how.advice), objection: objection}
}

// onDone takes a decider's word for a success, unless the evidence or the check speaks against it. If more steps
// could mend that, the decider is told once.
func (l *Loop) onDone(ctx context.Context, decision *deciderv1.DecideResponse) *ending {
	end := l.weigh(ctx, l.Terms.GetLatitude())
	if end == nil && l.hasCheck() && !l.verdict.GetMet() {
		end = l.awaitCheck(ctx, l.doubted || l.busy())
		if end == nil && l.verdict.GetMet() {
			end = l.weigh(ctx, l.Terms.GetLatitude())
		}
	}
	switch {
	case end.mendable() && !l.doubted:
		return l.doubt("The goal is not reached yet: " + end.objection.Detail)
	case end != nil:
		return end
	case l.hasCheck() && !l.verdict.GetMet() && !l.doubted:
		return l.doubt("The goal is not reached yet, because its check does not hold: " + l.verdict.GetDetail())
	case l.hasCheck() && !l.verdict.GetMet():
		return l.checkFailed()
	case l.lastRefusal() != saccadev1.Refusal_REFUSAL_UNSPECIFIED:
		return l.rejected()
	case l.page.GetBarrier() == saccadev1.Barrier_BARRIER_CHALLENGE && !l.checkTurned() && !l.away():
		return ended(saccadev1.Reason_REASON_BLOCKED, "the decider found the goal done, but no check confirms it")
	}
	l.done = decision.GetDone()
	reason := l.doneReason(decision)
	if l.hasCheck() {
		return l.passed()
	}
	return ended(reason, "%s", decision.GetDone().GetDetail())
}

// doubt has the decider asked again, with what is wrong.
func (l *Loop) doubt(feedback string) *ending {
	l.doubted, l.stepsWhenDoubted, l.current, l.feedback = true, l.Run.GetSteps(), false, feedback
	return nil
}

func (l *Loop) checkFailed() *ending {
	return ended(saccadev1.Reason_REASON_CHECK_FAILED, "the decider found the goal done, but the check does not hold. See that the goal names every step, and that the check fits the last page")
}

// checkTurned reports whether the check holds, and did not at some time in the run.
func (l *Loop) checkTurned() bool { return l.verdict.GetMet() && l.checkFalseBefore > 0 }

// checkEndsRun reports whether the check has turned true under a decider that goes step by step. Nothing else
// says when such a one has done enough, whereas the steps of a plan are all to be done.
func (l *Loop) checkEndsRun() bool {
	turner := cmp.Or(numbered(l.Run, l.checkFalseBefore), l.lastDispatched())
	return l.checkTurned() && !l.away() && !l.looking.turnedCheck && !turner.GetRationale().GetPlanned()
}

// exitByCheck ends a run whose check has turned true, unless a step is plainly still due. No decider has said
// that the goal asks for no more, so it gets no latitude for that.
func (l *Loop) exitByCheck(ctx context.Context) *ending {
	end := l.weigh(ctx, &recordpb.Latitude{Login: l.Terms.GetLatitude().GetLogin()})
	switch {
	case end.mendable(), end == nil && !l.verdict.GetMet():
		return nil
	case end != nil:
		return end
	}
	return l.passed()
}

// lastCheck gives the check the time that the page's work may need, before a run that has no more to do ends
// otherwise. It has to turn true.
func (l *Loop) lastCheck(ctx context.Context, otherwise *ending) *ending {
	if end := l.awaitCheck(ctx, !l.verdict.GetMet()); end != nil || !l.checkTurned() {
		return cmp.Or(end, otherwise)
	}
	if end := l.weigh(ctx, l.Terms.GetLatitude()); end != nil || !l.verdict.GetMet() {
		return cmp.Or(end, otherwise)
	}
	return l.passed()
}

// passed ends a run whose check holds, and that nothing speaks against.
func (l *Loop) passed() *ending {
	end := &ending{reason: saccadev1.Reason_REASON_CHECK_PASSED_AFTER_STEP}
	if l.Run.GetSteps() == 0 {
		end.reason = saccadev1.Reason_REASON_CHECK_PASSED
	}
	if !l.verified() && !l.done.GetExpected() {
		end.detail = "the check held before the step that was meant to bring it about, so it proves nothing. Give one that only the goal makes true"
	}
	return end
}

// verified reports whether the run's own steps made its check true. A page that echoes what is typed proves
// nothing about the press that follows.
func (l *Loop) verified() bool {
	if !l.checkTurned() {
		return false
	}
	echoed := evidence.Edits(numbered(l.Run, l.checkFalseBefore))
	for _, step := range l.Run.GetHistory() {
		if echoed && step.GetNumber() > l.checkFalseBefore && evidence.Commands(step) {
			return false
		}
	}
	return true
}

package loop

import (
	"cmp"
	"context"
	"slices"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/secrets"
	"github.com/saccade-run/saccade/services/words"
)

// decide asks the decider, and returns its answer only if it is among those offered.
func (l *Loop) decide(ctx context.Context) (*deciderv1.DecideResponse, []*saccadev1.Element, *ending) {
	decision, end := l.ask(ctx, nil)
	if end == nil {
		decision, end = l.showRegions(ctx, decision)
	}
	if end != nil {
		return nil, nil, end
	}
	l.feedback = ""
	targets, err := policy.CheckDecision(decision, l.addressesFor(decision), l.page)
	if err == nil {
		err = cmp.Or(policy.CheckSecrets(decision, targets, l.Spec), policy.CheckUploads(decision, l.Spec))
	}
	if err != nil {
		return nil, nil, invalid(err)
	}
	l.planning = cmp.Or(decision.GetProgress(), l.planning)
	l.undelivered = len(decision.GetAct().GetActions())
	return decision, targets, nil
}

func invalid(err error) *ending {
	return ended(saccadev1.Reason_REASON_INVALID_RESPONSE, "the decider's answer was not acted on: %v. Try again, or use another with --decider", err)
}

// ask puts one question to the decider. picture is the one that it asked for, if it did.
func (l *Loop) ask(ctx context.Context, picture *deciderv1.Picture) (*deciderv1.DecideResponse, *ending) {
	decideCtx, done := l.times.Start(ctx, "decide")
	decision, err := AskDecider(decideCtx, l.Outage, l.Decider.Decide, &deciderv1.DecideRequest{
		Goal: l.Spec.GetGoal(), Observation: l.page, History: l.Run.GetHistory(), Texts: l.Spec.GetTexts(), Secrets: secrets.Names(l.Spec),
		Feedback: l.feedback, Options: l.Spec.GetDecider(), Settings: l.DeciderSettings, Picture: picture,
		Progress: l.planning, Map: l.Site.Hint(), LookAround: l.Spec.GetLookAround(), Files: inputs.UploadNames(l.Spec), HasCheck: l.hasCheck(),
	})
	done()
	if err != nil {
		return nil, cmp.Or(interrupted(ctx), ended(saccadev1.Reason_REASON_DECIDER_UNAVAILABLE, "the decider did not answer: %s", explain(err)))
	}
	l.account(decision)
	l.forgoReplay(decision.GetUnrepeatable())
	return decision, nil
}

// account adds what a decision cost to the result.
func (l *Loop) account(decision *deciderv1.DecideResponse) {
	for _, model := range decision.GetServerModels() {
		if !slices.Contains(l.Run.ServerModels, model) {
			l.Run.ServerModels = append(l.Run.ServerModels, model)
		}
	}
	used, total := decision.GetUsage(), l.Run.GetUsage()
	l.Run.Usage = &saccadev1.Usage{
		Requests:     total.GetRequests() + used.GetRequests(),
		InputTokens:  total.GetInputTokens() + used.GetInputTokens(),
		OutputTokens: total.GetOutputTokens() + used.GetOutputTokens(),
	}
}

// follow carries out a decision.
func (l *Loop) follow(ctx context.Context, decision *deciderv1.DecideResponse, targets []*saccadev1.Element) *ending {
	trace.SpanFromContext(ctx).SetAttributes(attribute.String("saccade.source", decision.GetRationale().GetSource()))
	if end := l.liftTyped(ctx, decision, targets); end != nil {
		return end
	}
	switch {
	case decision.GetStop() != nil:
		return l.onStop(ctx, decision)
	case decision.GetAct().GetLooking():
		return l.lookAround(ctx, decision, targets)
	case l.Spec.GetDryRun() && (decision.GetWait() == nil || l.looking.moves == 0): // a page that is looked at may be slow
		return l.onDryRun(decision, targets)
	case decision.GetWait() != nil:
		return l.onWait(ctx, cmp.Or(decision.GetWait().GetDetail(), "the decider expects the page to change"))
	case decision.GetDone() != nil:
		return l.onDone(ctx, decision)
	case l.Run.GetSteps() == 0 && !decision.GetRationale().GetPlanned() && l.checkEndsRun(): // the page got there by itself
		if end := l.exitByCheck(ctx); end != nil {
			return end
		}
	}
	if spent := l.spent(); spent != nil {
		return spent
	}
	if l.pausing() { // it came while the decider thought
		return nil
	}
	l.steering.asked = &choice{decision, targets}
	return l.act(ctx, decision, targets)
}

func (l *Loop) onDryRun(decision *deciderv1.DecideResponse, targets []*saccadev1.Element) *ending {
	plan := "find the goal done"
	if decision.GetWait() != nil {
		plan = "wait for the page"
	}
	for i, action := range decision.GetAct().GetActions() {
		if l.record(&saccadev1.Step{Action: action, Target: targets[i], Rationale: decision.GetRationale(), Url: l.page.GetUrl()}); i == 0 {
			plan = words.Action(action, targets[i])
		}
	}
	return ended(saccadev1.Reason_REASON_DRY_RUN, "nothing was done; the run would first %s", plan)
}

func (l *Loop) onWait(ctx context.Context, why string) *ending {
	if l.empty() && (l.page.GetText() == "" || l.latest() == nil) {
		return l.awaitTargets(ctx)
	}
	if l.outOfPatience() {
		return ended(saccadev1.Reason_REASON_NO_PROGRESS, "the decider kept waiting (%s), and the page did not get there. Run again when the page is ready", why)
	}
	changed, end := l.awaitChange(ctx, why)
	if !changed {
		l.feedback = "The page did not change while the run waited."
	}
	return end
}

func (l *Loop) onStop(ctx context.Context, decision *deciderv1.DecideResponse) *ending {
	stop, missing := decision.GetStop(), l.targetMissing(decision)
	reason := stop.GetReason()
	given := ended(reason, "%s", cmp.Or(stop.GetDetail(), "the decider gave up without saying why. Reword the goal, or use another with --decider"))
	stillDoubted := l.doubted && l.stepsWhenDoubted == l.Run.GetSteps()
	switch {
	case stop.GetUnproven() && l.hasCheck():
		return l.lastCheck(ctx, given)
	case stop.GetUnproven():
		return cmp.Or(l.weigh(ctx, l.Terms.GetLatitude()), given)
	case reason == saccadev1.Reason_REASON_CHECK_FAILED || reason == saccadev1.Reason_REASON_CACHE_REPLAY_UNVERIFIED:
		return l.awaitExpected(ctx, given)
	case !aboutPage(reason) || stop.GetFinal() || stop.GetSearched():
		return given
	case l.stall != nil:
		return l.spent()
	case l.empty() && !stillDoubted && (missing || l.latest() == nil || l.page.GetText() == ""):
		return l.awaitTargets(ctx)
	case missing || l.page.GetChanging() && reason != saccadev1.Reason_REASON_STUCK:
		// A page at work may still be drawing, which no observation shows.
		drawing := len(l.page.GetRegions()) > 0 && l.page.GetChanging() && !l.outOfPatience()
		if changed, end := l.awaitChange(ctx, "what the goal names is not on the page yet"); changed || drawing || end != nil {
			return end
		}
	}
	if refusal := l.lastRefusal(); refusal != saccadev1.Refusal_REFUSAL_UNSPECIFIED && refusal != saccadev1.Refusal_REFUSAL_STALE {
		return l.rejected()
	}
	if stillDoubted { // nobody has mended what was wrong with its "done"
		return l.onDone(ctx, decision)
	}
	if end := l.awaitCheck(ctx, false); end != nil || decision.GetRationale().GetPlanned() || !l.checkEndsRun() {
		return cmp.Or(end, given)
	}
	return cmp.Or(l.exitByCheck(ctx), given)
}

package loop

import (
	"cmp"
	"context"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/saccade-run/saccade/orchestrator/internal/redact"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// restTime bounds the wait for a page's work before it is read, since some pages never rest.
const restTime = 5 * time.Second

// trySelector refuses a selector that the browser cannot parse. It need not match anything yet.
func (l *Loop) trySelector(ctx context.Context) error {
	selector := l.Spec.GetExtract().GetSelector()
	if selector == "" {
		return nil
	}
	_, err := l.Session.Client.Wait(ctx, &executorpb.WaitRequest{
		SessionId: l.Session.ID, Once: true, Timeout: l.Spec.GetActionTimeout(),
		Conditions: []*saccadev1.Condition{{Kind: &saccadev1.Condition_Visible{Visible: selector}}},
	})
	if fault.Is(err, fault.InvalidSelector) {
		return err
	}
	return nil
}

// withoutGoal stands in for the steps of a run that only extracts. Its check must hold all the same, and its
// page be neither an error nor a login that it was sent on to.
func (l *Loop) withoutGoal(ctx context.Context) *ending {
	if end := l.look(ctx); end != nil {
		return end
	}
	if l.hasCheck() && !l.verdict.GetMet() {
		if end := l.awaitCheck(ctx, true); end != nil || !l.verdict.GetMet() {
			return cmp.Or(end, ended(saccadev1.Reason_REASON_CHECK_FAILED, "nothing was extracted, because the check does not hold. See that this is the right page, or give a goal that leads there"))
		}
	}
	asked := strings.TrimSuffix(l.page.GetUrl(), "/") == strings.TrimSuffix(l.Terms.GetStartUrl(), "/")
	return cmp.Or(l.weigh(ctx, &recordpb.Latitude{Login: asked}), &ending{reason: saccadev1.Reason_REASON_EXTRACTED})
}

// extractAfter reads the data from the page of a run that has succeeded so far, and returns how it ends.
func (l *Loop) extractAfter(ctx context.Context, success *ending) *ending {
	if l.Spec.GetDryRun() {
		return ended(saccadev1.Reason_REASON_DRY_RUN, "nothing was done; the run would first extract from this page")
	}
	if failure := l.awaitRest(ctx); failure != nil {
		return afterGoal(success, failure)
	}
	if l.page.GetBarrier() == saccadev1.Barrier_BARRIER_CHALLENGE && !l.hasCheck() && l.Spec.GetExtract().GetSelector() == "" {
		return afterGoal(success, ended(saccadev1.Reason_REASON_BLOCKED, "no check or selector shows that the data is on this page"))
	}
	if unread := l.page.GetWarnings(); len(unread) > 0 && l.Spec.GetExtract().GetSelector() == "" {
		return afterGoal(success, ended(saccadev1.Reason_REASON_ACTION_FAILED, "the data could be incomplete: %s", sentences(unread[0], "Name the part that holds it with --selector")))
	}
	if failure := l.extract(ctx); failure != nil {
		return afterGoal(success, failure)
	}
	return success
}

// afterGoal tells the caller that a failed run's actions need not be repeated.
func afterGoal(success, failure *ending) *ending {
	if success.reason != saccadev1.Reason_REASON_EXTRACTED {
		failure.detail = "the goal was reached, but nothing was extracted: " + failure.detail
	}
	return failure
}

// awaitRest observes the page until it is no longer at work, since the data may be on its way.
func (l *Loop) awaitRest(ctx context.Context) *ending {
	l.patience = patience{}
	deadline := time.Now().Add(min(restTime, l.timeToWait()))
	for announced := false; ; announced = true {
		if !l.current {
			if err := l.observe(ctx); err != nil {
				return l.broken(ctx, err)
			}
		}
		left := time.Until(deadline)
		if !l.page.GetChanging() || left <= 0 {
			return nil
		}
		if !announced {
			l.announceWait("the page is still at work")
		}
		waitCtx, done := l.times.Start(ctx, "wait")
		_, err := persist(waitCtx, l.Outage, l.Session.Client.WaitForChange, &executorpb.WaitForChangeRequest{SessionId: l.Session.ID, Timeout: durationpb.New(min(left, grace))})
		done()
		if l.current = false; err != nil {
			return l.broken(ctx, err)
		}
	}
}

// extract puts the data into the result.
func (l *Loop) extract(ctx context.Context) *ending {
	ctx, done := l.times.Start(ctx, "extract")
	defer done()
	content, end := l.content(ctx)
	if end != nil {
		return end
	}
	answer, err := AskDecider(ctx, l.Outage, l.Decider.Extract, &deciderv1.ExtractRequest{
		Extract: l.Spec.GetExtract(), Url: l.page.GetUrl(), Title: l.page.GetTitle(), Content: l.tokens.Hide(content),
		Options: l.Spec.GetDecider(), Settings: l.DeciderSettings,
	})
	if err != nil {
		return cmp.Or(interrupted(ctx), ended(saccadev1.Reason_REASON_DECIDER_UNAVAILABLE, "the decider did not answer: %s", explain(err)))
	}
	l.account(&deciderv1.DecideResponse{ServerModels: answer.GetServerModels(), Usage: answer.GetUsage()})
	switch stop := answer.GetStop(); {
	case answer.GetData() != nil:
		answer = redact.Message(answer, l.forCaller)
		l.Run.Data, l.Run.Unsupported = answer.GetData(), answer.GetUnsupported()
		return nil
	case stop.GetReason() == saccadev1.Reason_REASON_TEXT_MODEL_FAILED, stop.GetReason() == saccadev1.Reason_REASON_SCHEMA_VALIDATION_FAILED:
		return ended(stop.GetReason(), "%s", stop.GetDetail())
	}
	return ended(saccadev1.Reason_REASON_INVALID_RESPONSE, "the decider gave neither data nor a reason that fits an extraction")
}

// content returns the Markdown of the page, or of the selector's element and nothing wider.
func (l *Loop) content(ctx context.Context) (string, *ending) {
	selector := l.Spec.GetExtract().GetSelector()
	request := &executorpb.GetContentRequest{SessionId: l.Session.ID, Selector: selector, Markdown: true, Timeout: l.Spec.GetActionTimeout()}
	if selector != "" {
		request.Timeout = durationpb.New(l.timeToWait())
	}
	content, err := persist(ctx, l.Outage, l.Session.Client.GetContent, request)
	switch {
	case fault.Is(err, fault.ElementNotFound):
		return "", cmp.Or(interrupted(ctx), ended(saccadev1.Reason_REASON_TARGET_MISSING, "%s", explain(err)))
	case err != nil:
		return "", l.broken(ctx, err)
	case strings.TrimSpace(content.GetText()) == "":
		return "", ended(saccadev1.Reason_REASON_TARGET_MISSING, "%s shows no text to extract from. See it with `saccade -s %s screenshot`", cmp.Or(selector, "the page"), l.Session.Name)
	}
	return content.GetText(), nil
}

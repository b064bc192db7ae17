package loop

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/plans"
)

// maxLooks bounds the pictures that one decision may ask for.
const maxLooks = 4

// showRegions gives the decider each picture that it asks for, until it answers otherwise.
func (l *Loop) showRegions(ctx context.Context, decision *deciderv1.DecideResponse) (*deciderv1.DecideResponse, *ending) {
	passed := decision.GetRationale().GetEscalations()
	var shown []string
	for decision.GetLook() != nil {
		ref := decision.GetLook().GetRef()
		if _, err := policy.CheckDecision(decision, l.wording(), l.page); err != nil {
			return nil, invalid(err)
		}
		l.planning = cmp.Or(decision.GetProgress(), l.planning)
		if len(shown) == maxLooks || slices.Contains(shown, ref) {
			return nil, ended(saccadev1.Reason_REASON_INVALID_RESPONSE, "the decider kept asking for pictures. Use another with --decider, or pass --no-visual-fallback")
		}
		shown = append(shown, ref)
		picture, err := l.picture(ctx, ref)
		if fault.Is(err, fault.ElementNotFound) || fault.Is(err, fault.DialogOpen) {
			wait := &deciderv1.Wait{Detail: "the page changed before its drawing could be looked at"}
			return &deciderv1.DecideResponse{Verdict: &deciderv1.DecideResponse_Wait{Wait: wait}}, nil
		}
		if err != nil {
			return nil, l.broken(ctx, err)
		}
		var end *ending
		if decision, end = l.ask(ctx, picture); end != nil {
			return nil, end
		}
	}
	if len(shown) > 0 {
		// The decider keeps no state, so only its first answer knows why it came to look.
		decision.Rationale = cmp.Or(decision.GetRationale(), &saccadev1.Rationale{})
		decision.Rationale.Escalations = slices.Concat(passed, decision.Rationale.GetEscalations())
		if stop := decision.GetStop(); stop != nil && len(passed) > 0 {
			last := passed[len(passed)-1]
			stop.Detail += " Before that, " + last.GetSource() + " said: " + last.GetDetail()
		}
	}
	for _, action := range decision.GetAct().GetActions() {
		// A point has no name of its own, and must not get past the guard for want of one.
		if click := action.GetClick(); click.GetPosition() != nil && click.GetLabel() == "" {
			click.Label = cmp.Or(l.Spec.GetGoal(), strings.Join(plans.Words(l.Spec.GetPlan()), " "))
		}
	}
	return decision, nil
}

func (l *Loop) picture(ctx context.Context, ref string) (*deciderv1.Picture, error) {
	ctx, done := l.times.Start(ctx, "capture")
	defer done()
	stream, err := l.Session.Client.Screenshot(ctx, &executorpb.ScreenshotRequest{
		SessionId: l.Session.ID, Options: &saccadev1.ScreenshotOptions{Selector: "@" + ref}, Timeout: l.Spec.GetActionTimeout(),
	})
	picture := &deciderv1.Picture{Ref: ref}
	for err == nil {
		var part *executorpb.ScreenshotResponse
		part, err = stream.Recv()
		picture.Data, picture.MediaType = append(picture.Data, part.GetData()...), cmp.Or(picture.GetMediaType(), part.GetMediaType())
	}
	if errors.Is(err, io.EOF) {
		return picture, nil
	}
	return nil, err
}

// targetMissing reports whether a stop is for want of a target, which may yet appear. A decider that
// cannot look into the page's drawings abstains, after its other sources have missed the target.
func (l *Loop) targetMissing(decision *deciderv1.DecideResponse) bool {
	reason := decision.GetStop().GetReason()
	if passed := decision.GetRationale().GetEscalations(); reason == saccadev1.Reason_REASON_ABSTAINED && len(l.page.GetRegions()) > 0 && len(passed) > 0 {
		reason = passed[len(passed)-1].GetReason()
	}
	return reason == saccadev1.Reason_REASON_TARGET_MISSING
}

package loop

import (
	"context"
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	observerpb "github.com/saccade-run/saccade/proto/saccade/observer/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// look brings the check and the observation up to date. The check comes first because it is much the
// cheaper, and once it passes nobody needs the observation.
func (l *Loop) look(ctx context.Context) *ending {
	if l.verdict == nil {
		if err := l.check(ctx, 0); err != nil {
			return l.broken(ctx, err)
		}
	}
	if l.verdict.GetMet() {
		return l.passed(ctx)
	}
	if l.current {
		return nil
	}
	checkedAt := l.Run.GetUrl()
	if err := l.observe(ctx); err != nil {
		return l.broken(ctx, err)
	}
	if l.page.GetUrl() != checkedAt { // the page moved on between the two, perhaps to the goal
		return l.recheck(ctx, 0)
	}
	return nil
}

func (l *Loop) observe(ctx context.Context) error {
	about := l.Spec.GetGoal()
	for _, text := range l.Spec.GetTexts() {
		about += "\n" + text.GetName() + " " + text.GetValue()
	}
	for _, secret := range l.Spec.GetSecrets() {
		about += "\n" + secret.GetName()
	}
	seen, err := persist(ctx, l.Outage, l.Observer.Observe, &observerpb.ObserveRequest{
		Executor: l.Session.Address, SessionId: l.Session.ID, Timeout: l.Spec.GetActionTimeout(),
		Reader: &observerpb.ObserveRequest_Decider{Decider: &observerpb.DeciderView{Goal: about}},
	})
	if unreachable(err) {
		return fmt.Errorf("%w: %s", errNoObserver, fault.From(err).Message)
	} else if err != nil {
		return err
	}
	l.times.Add(seen.GetPhases())
	l.page, l.current, l.Run.Url = seen.GetObservation(), true, seen.GetObservation().GetUrl()
	if l.page != nil && l.Spec.GetNoVisualFallback() {
		l.page.Regions = nil
	}
	return nil
}

func (l *Loop) hasCheck() bool { return len(l.Spec.GetUntil()) > 0 }

// check sets the verdict, waiting up to that long for the check to hold.
func (l *Loop) check(ctx context.Context, wait time.Duration) error {
	if !l.hasCheck() {
		return nil
	}
	request := &executorpb.WaitRequest{SessionId: l.Session.ID, Conditions: l.Spec.GetUntil(), Once: true, Timeout: l.Spec.GetActionTimeout()}
	name := "check"
	if wait > 0 {
		request.Once, request.Timeout, name = false, durationpb.New(wait), "wait"
	}
	ctx, end := l.times.Start(ctx, name)
	defer end()
	verdict, err := persist(ctx, l.Outage, l.Session.Client.Wait, request)
	switch {
	case fault.Is(err, fault.DialogOpen):
		verdict, err = &executorpb.WaitResponse{Detail: "a dialog is open"}, nil
	case verdict.GetMet() && l.Run.GetSteps() == 0 && slices.ContainsFunc(l.Spec.GetUntil(), (*saccadev1.Condition).GetNavigated):
		verdict = &executorpb.WaitResponse{Detail: "no action has navigated"} // loading the start page does not count
	}
	l.verdict = verdict
	return err
}

// recheck ends the run if the check holds within that long.
func (l *Loop) recheck(ctx context.Context, wait time.Duration) *ending {
	if err := l.check(ctx, wait); err != nil {
		return l.broken(ctx, err)
	}
	if l.verdict.GetMet() {
		return l.passed(ctx)
	}
	return nil
}

// passed ends a run whose check holds.
func (l *Loop) passed(ctx context.Context) *ending {
	// The check may have held at a later address than the last one seen. The proof stands either way.
	ctx, end := l.times.Start(ctx, "check")
	defer end()
	if page, err := l.Session.Client.GetPage(ctx, &executorpb.GetPageRequest{SessionId: l.Session.ID, Timeout: durationpb.New(grace)}); err == nil {
		l.Run.Url = page.GetUrl()
	}
	if l.Run.GetSteps() == 0 {
		return &ending{reason: saccadev1.Reason_REASON_CHECK_PASSED}
	}
	return &ending{reason: saccadev1.Reason_REASON_CHECK_PASSED_AFTER_STEP}
}

// empty reports whether the page offers nothing to act on.
func (l *Loop) empty() bool {
	return len(l.page.GetElements()) == 0 && len(l.page.GetRegions()) == 0 && l.page.GetDialog() == nil
}

package loop

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/saccade-run/saccade/orchestrator/internal/redact"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	observerpb "github.com/saccade-run/saccade/proto/saccade/observer/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/plans"
)

// look brings the check and the observation up to date.
func (l *Loop) look(ctx context.Context) *ending {
	if l.verdict == nil {
		if err := l.check(ctx, 0); err != nil {
			return l.broken(ctx, err)
		}
	}
	if l.current {
		return nil
	}
	checkedAt := l.Run.GetUrl()
	err := l.observe(ctx)
	if err == nil && l.Run.GetUrl() != checkedAt { // the page moved on between the two, perhaps to the goal
		err = l.check(ctx, 0)
	}
	if err != nil {
		return l.broken(ctx, err)
	}
	return nil
}

func (l *Loop) observe(ctx context.Context) error {
	about := l.Spec.GetGoal() + "\n" + strings.Join(plans.Words(l.planning.GetPlan()), "\n")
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
	l.page, l.current = cmp.Or(seen.GetObservation(), new(saccadev1.Observation)), true
	if l.Run.Url = redact.WithoutPasswords(l.page.GetUrl()); l.Spec.GetNoVisualFallback() {
		l.page.Regions = nil
	}
	l.strayed = l.strayed || l.Site.Elsewhere(l.page.GetUrl())
	l.tokens.HidePage(l.page)
	l.dossier.Saw(l.page)
	return nil
}

func (l *Loop) hasCheck() bool { return len(l.Spec.GetUntil()) > 0 }

// check sets the verdict, waiting up to that long for the check to hold.
func (l *Loop) check(ctx context.Context, wait time.Duration) error {
	if !l.hasCheck() {
		return nil
	}
	conditions := slices.DeleteFunc(slices.Clone(l.Spec.GetUntil()), l.announced)
	if len(conditions) == 0 {
		l.verdict = &executorpb.WaitResponse{Met: true}
		return nil
	}
	request := &executorpb.WaitRequest{SessionId: l.Session.ID, Conditions: conditions, Once: true, Timeout: l.Spec.GetActionTimeout()}
	name := "check"
	if wait > 0 {
		request.Once, request.Timeout, name = false, durationpb.New(wait), "wait"
	}
	ctx, end := l.times.Start(ctx, name)
	defer end()
	verdict, err := persist(ctx, l.Outage, l.Session.Client.Wait, request)
	switch {
	case fault.Is(err, fault.DialogOpen):
		verdict, err = &executorpb.WaitResponse{Detail: "a dialog is open", Unseen: true}, nil
	case verdict.GetMet() && l.Run.GetSteps() == 0 && slices.ContainsFunc(l.Spec.GetUntil(), (*saccadev1.Condition).GetNavigated):
		verdict = &executorpb.WaitResponse{Detail: "no action has navigated"} // loading the start page does not count
	}
	switch l.verdict = verdict; {
	case err != nil:
	case verdict.GetMet():
		l.looking.turnedCheck = l.looking.turnedCheck || l.away() && l.checkFalseBefore > l.Run.GetSteps()
	default:
		if verdict.Detail = l.tokens.Hide(verdict.GetDetail()); !l.away() { // or looking back would pass for the run's doing
			l.noteUnmet()
		}
	}
	return err
}

// noteUnmet notes that the check does not hold before the next step, if so. What a dialog hides may have held all along.
func (l *Loop) noteUnmet() {
	if l.verdict != nil && !l.verdict.GetMet() && (l.checkFalseBefore > 0 || !l.verdict.GetUnseen()) {
		l.checkFalseBefore, l.looking.turnedCheck = l.Run.GetSteps()+1, false
	}
}

// announced reports whether the page has said a condition's text in answer to the last step, perhaps in a toast
// that has gone since. An error beside it takes that back.
func (l *Loop) announced(condition *saccadev1.Condition) bool {
	messages, text := l.lastDispatched().GetReceipt().GetEffects().GetMessages(), strings.Join(strings.Fields(condition.GetText()), " ")
	return text != "" && !slices.ContainsFunc(messages, (*saccadev1.Message).GetError) &&
		slices.ContainsFunc(messages, func(message *saccadev1.Message) bool { return strings.Contains(message.GetText(), text) })
}

// empty reports whether the page offers nothing to act on.
func (l *Loop) empty() bool {
	return len(l.page.GetElements()) == 0 && len(l.page.GetRegions()) == 0 && l.page.GetDialog() == nil
}

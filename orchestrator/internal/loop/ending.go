package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/evidence"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/words"
)

// The causes with which a run's context may end, besides the caller's cancelling and the deadline.
var (
	// ErrBrowserLost says that the run's browser, or its executor, has gone or is silent.
	ErrBrowserLost = errors.New("its browser or executor has stopped answering")
	// ErrLetGo says that the run is another orchestrator's to finish. The loop's result is then void.
	ErrLetGo = errors.New("the run has passed to another orchestrator")
	// ErrShutdown says that the run cannot be handed over, for its browser ends with this process.
	ErrShutdown = errors.New("the server was shut down")
)

var errNoObserver = errors.New("the observer did not answer")

// ending is why a run ends.
type ending struct {
	reason  saccadev1.Reason
	detail  string
	refusal saccadev1.Refusal
	// objection is what prevented a success, if that is why.
	objection *evidence.Objection
}

// lookFirst ends what is said of an action that may have taken effect.
const lookFirst = "It was not repeated. Find out on the site whether it took effect"

func ended(reason saccadev1.Reason, format string, args ...any) *ending {
	return &ending{reason: reason, detail: fmt.Sprintf(format, args...)}
}

func (e *ending) mendable() bool { return e != nil && e.objection != nil && e.objection.Mendable }

func (e *ending) succeeded() bool {
	switch e.reason {
	case saccadev1.Reason_REASON_CHECK_PASSED, saccadev1.Reason_REASON_CHECK_PASSED_AFTER_STEP,
		saccadev1.Reason_REASON_DECIDER_DONE, saccadev1.Reason_REASON_REPLAY_DONE, saccadev1.Reason_REASON_EXTRACTED:
		return true
	}
	return false
}

// Interruption returns why a run whose context has ended is over; no reason if it has not.
func Interruption(ctx context.Context) (reason saccadev1.Reason, detail string) {
	end := cmp.Or(interrupted(ctx), &ending{})
	return end.reason, end.detail
}

// interrupted returns the ending of a run whose context has ended.
func interrupted(ctx context.Context) *ending {
	// A server may report the deadline a moment before the context's own timer fires.
	deadline, bounded := ctx.Deadline()
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, ErrBrowserLost):
		return ended(saccadev1.Reason_REASON_BROWSER_LOST, "the session was lost: %v. See the history for what was done", cause)
	case errors.Is(cause, ErrLetGo), errors.Is(cause, ErrShutdown):
		return ended(saccadev1.Reason_REASON_INTERRUPTED, "%v. See the history for what was done", cause)
	case errors.Is(ctx.Err(), context.Canceled):
		return ended(saccadev1.Reason_REASON_CANCELLED, "the run was cancelled; its history shows what had been done")
	case bounded && time.Until(deadline) < 5*time.Millisecond:
		return ended(saccadev1.Reason_REASON_TIMED_OUT, "the run's time ran out. Allow more with --run-timeout")
	}
	return nil
}

// broken returns the ending of a run whose call to the executor or the observer failed.
func (l *Loop) broken(ctx context.Context, err error) *ending {
	if end := interrupted(ctx); end != nil {
		return end
	}
	switch {
	case errors.Is(err, errNoObserver):
		return ended(saccadev1.Reason_REASON_INTERRUPTED, "%v. Check that it is running, and see the history for what was done", err)
	case lost(err):
		return sessionLost(l.Session.Name, err)
	case fault.Is(err, fault.Timeout):
		return ended(saccadev1.Reason_REASON_TIMED_OUT, "the page did not answer in time: %s", explain(err))
	}
	return ended(saccadev1.Reason_REASON_ACTION_FAILED, "%s", explain(err))
}

func sessionLost(name string, why error) *ending {
	return ended(saccadev1.Reason_REASON_BROWSER_LOST, "session %q was lost: %s. See the history for what was done", name, fault.From(why).Message)
}

func lost(err error) bool {
	return fault.Is(err, fault.SessionNotFound) || fault.Is(err, fault.BrowserNotRunning) ||
		fault.Is(err, fault.PageCrashed) || fault.Is(err, fault.Unavailable)
}

// rejected ends a run on the refusal of its last step.
func (l *Loop) rejected() *ending {
	step := l.lastStep()
	advice := step.GetReceipt().GetHint()
	if l.lastRefusal() == saccadev1.Refusal_REFUSAL_DANGEROUS_ACTION {
		advice = "If that is meant, run again with --allow-dangerous, or with --approve to be asked"
	}
	return &ending{reason: saccadev1.Reason_REASON_GUARD_REJECTED, detail: sentences(describe(step), advice), refusal: l.lastRefusal()}
}

// aboutPage reports whether a reason says that the page gave no way forward, rather than that a part of
// Saccade or a limit of the caller's ended the run.
func aboutPage(reason saccadev1.Reason) bool {
	switch reason {
	case saccadev1.Reason_REASON_ABSTAINED, saccadev1.Reason_REASON_TARGET_MISSING, saccadev1.Reason_REASON_NO_TARGETS,
		saccadev1.Reason_REASON_BLOCKED, saccadev1.Reason_REASON_STUCK, saccadev1.Reason_REASON_NO_PROGRESS,
		saccadev1.Reason_REASON_LOW_CONFIDENCE, saccadev1.Reason_REASON_NO_TEXT_SOURCE, saccadev1.Reason_REASON_CHECK_FAILED,
		saccadev1.Reason_REASON_UNFINISHED:
		return true
	}
	return false
}

var barrierAdvice = map[saccadev1.Barrier]string{
	saccadev1.Barrier_BARRIER_CHALLENGE: "the page has a test for robots, which Saccade does not answer. Pass it yourself in a named session (-s NAME --headed), and run again there",
	saccadev1.Barrier_BARRIER_LOGIN:     "the page asks for a login. Put the login in the goal, or log in yourself in a named session (-s NAME --headed) and run again there",
}

// conclude writes an ending into the result, with what the page adds to it.
func (l *Loop) conclude(end *ending) {
	run := l.Run
	run.Reason, run.GuardReason, run.Evidence = end.reason, end.refusal, evidenceOf(run, end.objection)
	run.Success, run.Halt = end.succeeded(), nil
	run.Verified = run.Success && (l.verified() || l.done.GetExpected())
	l.reportPlan()
	run.Detail = l.tokens.Hide(doubtFirst(run, l.detail(end)))
}

func evidenceOf(run *saccadev1.Run, objection *evidence.Objection) *saccadev1.Evidence {
	found := new(saccadev1.Evidence)
	for _, step := range withoutLooks(run.GetHistory()) {
		found.Writes = append(found.Writes, step.GetReceipt().GetEffects().GetWrites()...)
	}
	if objection != nil {
		found.Objection = &saccadev1.Objection{Kind: objection.Kind, Detail: objection.Detail}
	} else if len(found.GetWrites()) == 0 {
		return nil
	}
	return found
}

// doubtFirst starts the detail of a run that was cut short by saying so if its last action may have taken effect.
func doubtFirst(run *saccadev1.Run, detail string) string {
	last := numbered(run, run.GetSteps())
	unknown := last.GetReceipt().GetOutcome() == saccadev1.Outcome_OUTCOME_UNKNOWN || effect.AnyPending(last.GetReceipt().GetEffects().GetWrites())
	if !unknown || run.GetReason() == saccadev1.Reason_REASON_ACTION_OUTCOME_UNKNOWN {
		return detail
	}
	return sentences("the outcome of the step to "+last.GetDescription()+" is unknown", lookFirst, "The run ended because "+detail)
}

// detail adds to an ending what the page says about it. A barrier there becomes the run's reason.
func (l *Loop) detail(end *ending) string {
	if !aboutPage(end.reason) && end.reason != saccadev1.Reason_REASON_MAX_STEPS_REACHED && end.objection == nil {
		return end.detail
	}
	page := l.page
	if l.away() { // what was only looked at explains nothing
		page = nil
	}
	parts, barrier := []string{end.detail}, page.GetBarrier()
	if end.objection != nil && end.objection.Kind == saccadev1.ObjectionKind_OBJECTION_KIND_LOGIN_WALL {
		barrier = saccadev1.Barrier_BARRIER_LOGIN
	}
	if advice, barred := barrierAdvice[barrier]; barred && aboutPage(end.reason) && end.reason != saccadev1.Reason_REASON_UNFINISHED {
		l.Run.Reason, parts = saccadev1.Reason_REASON_BLOCKED, []string{advice, "The run stopped because " + end.detail}
	}
	if detail := l.verdict.GetDetail(); detail != "" {
		parts = append(parts, "The check: "+detail)
	}
	if status := page.GetHttpStatus(); status >= 400 && !strings.Contains(end.detail, "HTTP status") {
		parts = append(parts, fmt.Sprintf("The page came with HTTP status %d", status))
	}
	for _, message := range page.GetMessages() {
		if message.GetError() && !strings.Contains(end.detail, message.GetText()) {
			parts = append(parts, "The page says "+words.Quote(message.GetText()))
			break
		}
	}
	return sentences(parts...)
}

// describe says what a step tried, and what became of it.
func describe(step *saccadev1.Step) string {
	return words.Action(step.GetAction(), step.GetTarget()) + ": " + strings.TrimSuffix(words.Receipt(step.GetReceipt()), ".")
}

func explain(err error) string {
	problem := cmp.Or(fault.From(err), fault.New(fault.Internal, "the executor gave no receipt"))
	return sentences(problem.Message, problem.Hint)
}

// sentences joins those of its parts that are not empty.
func sentences(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part = strings.TrimSuffix(part, "."); part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, ". ")
}

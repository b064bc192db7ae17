// Package loop pursues one goal: check, observe, decide, execute, until a named reason ends it.
package loop

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/saccade-run/saccade/orchestrator/internal/directory"
	"github.com/saccade-run/saccade/orchestrator/internal/evidence"
	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	"github.com/saccade-run/saccade/orchestrator/internal/redact"
	"github.com/saccade-run/saccade/orchestrator/internal/replay"
	"github.com/saccade-run/saccade/orchestrator/internal/sitemap"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	observerpb "github.com/saccade-run/saccade/proto/saccade/observer/v1alpha1"
	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/phase"
)

const defaultSteps = 50

// Task is a run whose session is open, and what it works with.
type Task struct {
	// Run is the result so far. The loop fills in the rest.
	Run *saccadev1.Run
	// Spec is that of the Terms, and holds no secret's value.
	Spec    *saccadev1.RunSpec
	Terms   *recordpb.Terms
	Policy  *executorpb.Policy
	Session directory.Session

	Observer observerpb.ObserverServiceClient
	Decider  deciderv1.DeciderServiceClient
	// DeciderSettings is the part of the caller's configuration that the decider may see.
	DeciderSettings *saccadev1.Settings
	// Replay is nil if the run does without the cache.
	Replay *replay.Recall
	Site   *sitemap.Site
	// Lease goes with each action, so that the executor refuses an orchestrator that has been replaced.
	Lease  *executorpb.Lease
	Record Record
	// Outage is how long a service may be out of reach before the run gives up on it.
	Outage time.Duration
	// Deadline is when the run's time is up. Waiting for a person moves it.
	Deadline time.Time
	Orders   <-chan *saccadev1.SteerRunRequest
}

// Record keeps a run's progress, which is for use at once.
type Record interface {
	// Note is given each step and each wait as it happens.
	Note(*recordpb.Progress, ...*saccadev1.RunEvent)
	// Commit returns once all that was noted is stored. If that fails, or if the run turns out to be
	// cancelled, it ends the run's context first.
	Commit()
	// Outlast is told before a halt how long the run may then go on.
	Outlast(until time.Time) error
	// Lend lets other callers act in the run's session, or ends that.
	Lend(lent bool) error
}

// Loop is the state of a run. Its methods that return an *ending return nil to go on.
type Loop struct {
	Task
	// tokens keeps those in addresses out of all that the loop holds, but for the result's address and data.
	tokens  *redact.Tokens
	dossier evidence.Dossier
	// times holds the phases since the last step was recorded.
	times phase.Times

	// page is the latest observation. It is current if nothing was done or awaited since.
	page    *saccadev1.Observation
	current bool
	// verdict is the latest result of the check; nil if the page may have changed since.
	verdict *executorpb.WaitResponse
	// checkFalseBefore is the last step before which the check did not hold; 0 if it always has.
	checkFalseBefore int32

	// moved holds the steps whose effect is still to be judged, and movedFrom the page before them.
	moved     []*saccadev1.Step
	movedFrom *saccadev1.Observation
	movement  policy.Progress
	stall     *policy.Stall

	// planning is what the decider last said of its plan, and done its word that the goal is reached, once that stands.
	planning *deciderv1.Progress
	done     *deciderv1.Done
	looking  looking
	// undelivered counts the actions of the last decision that have not taken.
	undelivered int
	// startedAt is where the session's page has gone by itself before the first action, if it has.
	startedAt string
	// strayed is set once the run has seen a page of another site.
	strayed bool

	// feedback goes to the decider with the next question.
	feedback string
	// doubted is set once the decider has been told that its "done" does not stand.
	doubted          bool
	stepsWhenDoubted int32

	// attempts counts the action ids used. inFlight is the step of the last, until its fate is recorded.
	attempts int32
	inFlight *saccadev1.Step
	// resumed is set if another orchestrator began the run, and lacking names what it took with it.
	resumed bool
	lacking []string
	// refusals counts the attempts since an action was last dispatched.
	refusals int
	patience patience
	steering steering
}

// New returns the loop of a task. It tries the check and the extraction's selector once, so that one
// which the browser cannot evaluate is an error before the run starts.
func New(ctx context.Context, task Task) (*Loop, error) {
	l := &Loop{Task: task, times: phase.Times{}, tokens: redact.KnownTokens(task.Terms.GetTokens()), steering: steering{paused: task.Spec.GetPaused()}}
	if plan := task.Spec.GetPlan(); plan != nil {
		l.planning = &deciderv1.Progress{Plan: plan}
	} else if task.Replay != nil {
		l.planning = task.Replay.Start()
	}
	if err := l.trySelector(ctx); err != nil {
		return nil, err
	}
	return l, l.check(ctx, 0)
}

// Pursue runs the loop to its end, and returns the result. When ctx ends, so does the run, after the
// action in hand.
func (l *Loop) Pursue(ctx context.Context) *saccadev1.Run {
	var end *ending
	if l.resumed {
		end = l.inTime(ctx, l.catchUp)
	}
	if end == nil && !policy.HasAim(l.Spec) {
		end = l.inTime(ctx, l.withoutGoal)
	}
	for end == nil {
		stepCtx, span := otel.Tracer("saccade").Start(ctx, "step")
		span.SetAttributes(attribute.Int("saccade.step", int(l.Run.GetSteps())+1))
		end = l.inTime(stepCtx, l.turn)
		span.End()
		end = l.consultPerson(ctx, end)
	}
	l.annotate(ctx, "")
	l.settleCache(ctx, end)
	l.settleMap(end)
	if l.Spec.GetExtract() != nil && end.succeeded() {
		success := end
		end = l.inTime(ctx, func(ctx context.Context) *ending { return l.extractAfter(ctx, success) })
	}
	l.conclude(end)
	l.takeTimes()
	roundOff(l.Run.Phases)
	l.Run.State, l.Run.EndTime = saccadev1.RunState_RUN_STATE_FINISHED, timestamppb.Now()
	return l.Run
}

func (l *Loop) inTime(ctx context.Context, work func(context.Context) *ending) *ending {
	ctx, cancel := context.WithDeadline(ctx, l.Deadline)
	defer cancel()
	return work(ctx)
}

// turn looks at the page, and does what the decider makes of it.
func (l *Loop) turn(ctx context.Context) *ending {
	if l.steering.approved != nil {
		return l.actAsApproved(ctx)
	}
	if end := l.look(ctx); end != nil {
		return end
	}
	if viewport := l.page.GetViewport(); l.page.GetDialog() == nil && viewport != nil && (viewport.GetWidth() == 0 || viewport.GetHeight() == 0) {
		return ended(saccadev1.Reason_REASON_VIEWPORT_DEGRADED, "the viewport is %dx%d, so nothing can be seen or clicked. Set one with --force-viewport 1280x900",
			viewport.GetWidth(), viewport.GetHeight())
	}
	if end := l.objected(l.dossier.Halts()); end != nil {
		return end
	}
	if l.Run.GetSteps() > 0 && l.checkEndsRun() {
		if end := l.exitByCheck(ctx); end != nil {
			return end
		}
	}
	if l.moved != nil {
		l.stall, l.moved = l.movement.Record(l.moved, l.movedFrom, l.page), nil
	}
	// Unless its check is to say so, a run that may act no more still lets the decider say that it is done.
	if spent := l.spent(); spent != nil && !l.away() && l.hasCheck() && !l.verdict.GetMet() && !l.lastDispatched().GetRationale().GetPlanned() {
		return l.lastCheck(ctx, spent)
	}
	// A page with text alone may well be the goal, so the decider sees it once it has come to rest.
	if l.empty() && !l.checkTurned() && (l.page.GetChanging() && !l.outOfPatience() || l.page.GetText() == "" && l.latest() == nil) {
		return l.awaitTargets(ctx)
	}
	if !l.checkTurned() && l.pausing() { // if it has, there may be no step left to pause before
		return nil
	}
	l.followStart(ctx)
	l.annotate(ctx, fmt.Sprintf("step %d", l.Run.GetSteps()+1))
	decision, targets, end := l.decide(ctx)
	if end != nil {
		return end
	}
	return l.follow(ctx, decision, targets)
}

// spent returns the ending of a run that may act no more.
func (l *Loop) spent() *ending {
	if l.stall != nil {
		return ended(l.stall.Reason, "%s. Look at the page with `saccade -s %s snapshot`, and reword the goal", l.stall.Detail, l.Session.Name)
	}
	if budget := cmp.Or(l.Spec.GetMaxSteps(), defaultSteps); l.Run.GetSteps() >= budget {
		return ended(saccadev1.Reason_REASON_MAX_STEPS_REACHED, "the goal was not reached within the step budget of %d. Allow more with --steps", budget)
	}
	return nil
}

// takeTimes adds the phases since the last step to the run's, and returns them.
func (l *Loop) takeTimes() phase.Times {
	times := l.times
	l.times = phase.Times{}
	phase.Times(l.Run.Phases).Add(times)
	roundOff(times)
	return times
}

// roundOff drops the noise that adding floats leaves below a microsecond.
func roundOff(times map[string]float64) {
	const perMillisecond = float64(time.Millisecond / time.Microsecond)
	for name, ms := range times {
		times[name] = math.Round(ms*perMillisecond) / perMillisecond
	}
}

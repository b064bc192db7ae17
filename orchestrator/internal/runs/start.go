package runs

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/saccade-run/saccade/orchestrator/internal/loop"
	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	"github.com/saccade-run/saccade/orchestrator/internal/replay"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/phase"
	"github.com/saccade-run/saccade/services/telemetry"
	"github.com/saccade-run/saccade/services/words"
)

const (
	defaultRunTimeout = 5 * time.Minute
	idLength          = 12
)

// startRequest is what StreamRun and StartRun are both asked.
type startRequest interface {
	GetSpec() *saccadev1.RunSpec
	GetSettings() *saccadev1.Settings
	GetRequestId() string
}

// startOnce starts a run unless the request is a repeat, and returns its id.
func (s *Server) startOnce(ctx context.Context, request startRequest) (string, error) {
	return s.started.Do(ctx, request.GetRequestId(), func() (string, error) {
		if err := policy.CheckSpec(request.GetSpec()); err != nil {
			return "", err
		}
		id := strings.ToLower(rand.Text()[:idLength])
		return id, s.start(ctx, id, request)
	})
}

// start returns once the run has begun, or with the reason why it could not.
func (s *Server) start(caller context.Context, id string, request startRequest) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(caller), cmp.Or(request.GetSpec().GetTimeout().AsDuration(), defaultRunTimeout))
	leave, err := s.enter(id, cancel)
	if err != nil {
		cancel()
		return err
	}
	ctx, span := otel.Tracer("saccade").Start(ctx, "run", trace.WithAttributes(attribute.String("saccade.run_id", id)))
	run := &saccadev1.Run{
		Id: id, Goal: request.GetSpec().GetGoal(), State: saccadev1.RunState_RUN_STATE_RUNNING,
		StartTime: timestamppb.Now(), Phases: map[string]float64{},
	}
	if span.SpanContext().HasTraceID() {
		run.TraceId = span.SpanContext().TraceID().String()
	}

	detach := context.AfterFunc(caller, cancel) // until it has begun, the run is the caller's
	pursuit, place, err := s.prepare(ctx, run, request)
	detach()
	if err != nil {
		span.SetStatus(codes.Error, string(fault.From(err).Code))
		span.End()
		leave()
		return err
	}
	s.record(ctx, id, &saccadev1.RunEvent{Kind: &saccadev1.RunEvent_Started{Started: proto.CloneOf(run)}})
	go func() {
		defer leave()
		result := pursue(ctx, pursuit)
		place.leave(result)
		span.SetAttributes(attribute.String("saccade.reason", words.Enum(result.GetReason())), attribute.Int("saccade.steps", int(result.GetSteps())))
		if use := result.GetCache(); use != nil {
			span.SetAttributes(attribute.String("saccade.cache", words.Enum(use.GetOutcome())))
		}
		span.End()
		telemetry.RunEnded(ctx, result)
		s.record(ctx, id, &saccadev1.RunEvent{Kind: &saccadev1.RunEvent_Finished{Finished: result}})
	}()
	return nil
}

// prepare does all that can fail for a fault of the caller's, cheapest first.
func (s *Server) prepare(ctx context.Context, run *saccadev1.Run, request startRequest) (*loop.Loop, *place, error) {
	spec := request.GetSpec()
	settings, err := s.options.Config.For(request.GetSettings())
	if err != nil {
		return nil, nil, err
	}
	deciderSettings := config.Narrow(request.GetSettings(), config.Decider)
	_, err = s.options.Decider.Prepare(ctx, &deciderv1.PrepareRequest{Options: spec.GetDecider(), Settings: deciderSettings, Extract: spec.GetExtract()})
	if err != nil && !fault.Is(err, fault.Unimplemented) {
		return nil, nil, err
	}
	cached := !spec.GetNoCache() && strings.TrimSpace(spec.GetGoal()) != ""
	if cached {
		s.options.Cache.Warm()
	}
	place, err := takePlace(ctx, s.options.Directory, run, request)
	if err != nil {
		return nil, nil, err
	}
	if err := declareSecrets(ctx, place.session, run, spec); err != nil {
		place.abandon()
		return nil, nil, err
	}
	var player *replay.Player
	if cached {
		finding, done := phase.Times(run.Phases).Start(ctx, "replay")
		terms := replay.Terms{Owner: caller.Owner(ctx), Limit: settings.Int(config.CacheEntries)}
		player = s.options.Cache.Find(finding, terms, spec, cmp.Or(spec.GetUrl(), run.GetUrl()))
		done()
	}
	pursuit, err := loop.New(ctx, loop.Task{
		Run: run, Spec: spec, Session: place.session, Replay: player,
		Policy: &executorpb.Policy{
			GuardDangerous: !spec.GetAllowDangerous(),
			DangerousWords: slices.Concat(settings.List(config.DangerousWords), spec.GetDangerousWords()),
		},
		Observer: s.options.Observer, Decider: s.options.Decider, DeciderSettings: deciderSettings,
		Record: func(event *saccadev1.RunEvent) { s.record(ctx, run.GetId(), event) },
	})
	if err != nil {
		place.abandon()
		return nil, nil, err
	}
	return pursuit, place, nil
}

// pursue keeps a bug in one run from taking the other runs, and the process, with it.
func pursue(ctx context.Context, pursuit *loop.Loop) (result *saccadev1.Run) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.ErrorContext(ctx, "panic", "run", pursuit.Run.GetId(), "cause", cause, "stack", string(debug.Stack()))
			result = pursuit.Run
			result.State, result.EndTime = saccadev1.RunState_RUN_STATE_FINISHED, timestamppb.Now()
			result.Reason, result.Detail = saccadev1.Reason_REASON_ACTION_FAILED, "this is a bug in Saccade; the daemon's log has the stack"
		}
	}()
	return pursuit.Pursue(ctx)
}

// enter counts a run as active until the function that it returns is called.
func (s *Server) enter(id string, cancel context.CancelFunc) (leave func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, fault.New(fault.Unavailable, "the orchestrator is shutting down").WithHint("Run the command again.")
	}
	active := &activeRun{cancel, make(chan struct{})}
	s.active[id] = active
	return func() {
		cancel()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.active, id)
		close(active.ended)
	}, nil
}

// record logs an event, also of a run that has been cancelled.
func (s *Server) record(ctx context.Context, id string, event *saccadev1.RunEvent) {
	if err := s.options.Log.Append(context.WithoutCancel(ctx), id, event); err != nil {
		slog.ErrorContext(ctx, "an event could not be recorded", "run", id, "error", err)
	}
}

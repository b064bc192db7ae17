package runs

import (
	"context"
	"errors"
	"log/slog"
	"strings"

	"github.com/saccade-run/saccade/orchestrator/internal/loop"
	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/secrets"
)

// enqueue stores a run for whichever orchestrator has room first, and returns its id.
func (s *Server) enqueue(ctx context.Context, request *saccadev1.StartRunRequest) (string, error) {
	policy.TakeStart(request.GetSpec())
	if err := s.checkQueued(ctx, request); err != nil {
		return "", err
	}
	waiting, err := s.log.Waiting(ctx)
	if err != nil {
		return "", err
	}
	if waiting >= s.options.Operator.Int(config.MaxQueuedRuns) {
		return s.unlessRepeat(ctx, request.GetRequestId(), fault.New(fault.ResourceExhausted, "the queue is full: it holds %d runs", waiting).
			WithHint("Try again later. The setting max_queued_runs raises the limit."))
	}
	run := newRun(saccadev1.RunState_RUN_STATE_QUEUED)
	run.Goal = policy.Title(request.GetSpec())
	for {
		id, err := s.log.CreateQueued(ctx, run, termsOf(ctx, request), request.GetRequestId())
		if err != nil {
			return "", err
		}
		if id == run.GetId() {
			break
		}
		if err := s.log.AwaitAccepted(ctx, id); !fault.Is(err, fault.NotFound) {
			return id, err
		}
	}
	if err := s.queue.Add(ctx, caller.Owner(ctx), run.GetId()); err != nil {
		slog.WarnContext(ctx, "a queued run has to wait for the next look at the queue", "run", run.GetId(), "error", err)
	}
	return run.GetId(), nil
}

// checkQueued refuses what could not start, or must not be stored.
func (s *Server) checkQueued(ctx context.Context, request *saccadev1.StartRunRequest) error {
	if err := policy.CheckSpec(request.GetSpec()); err != nil {
		return err
	}
	if _, err := s.options.Config.For(request.GetSettings()); err != nil {
		return err
	}
	if secrets.Carried(request.GetSpec()) {
		return fault.New(fault.InvalidArgument, "a queued run is stored, so it cannot carry a secret's value").
			WithHint("Name a secret that the operator has given the executors, with --secret NAME, or run without --queue.")
	}
	if in, _ := s.admit(ctx, request.GetSpec(), 0); len(in.found)+len(in.tokens.Found()) > 0 { // it may wait for a decider that is away
		return fault.New(fault.InvalidArgument, "a queued run is stored, and this one has a password, a card's number, a code or a token in its goal, its plan, its texts or its address").
			WithHint("Name a secret that the operator has given the executors, with --secret NAME, or run without --queue.")
	}
	if _, keys := config.WithoutKeys(request.GetSettings()); len(keys) > 0 {
		return fault.New(fault.InvalidArgument, "a queued run is stored, so it cannot carry %s", strings.Join(keys, " or ")).
			WithHint("Put that in the server's configuration, or run without --queue.")
	}
	return nil
}

// work is the queue's call for a run whose turn has come.
func (s *Server) work(ctx context.Context, owner, id string) error {
	seat, err := s.seats.take(caller.WithOwner(ctx, owner))
	if err != nil {
		return err
	}
	return s.adopt(seat, id)
}

// startQueued drives a queued run to its end. After an error it is back in the queue, or another's.
func (d *driver) startQueued() error {
	pursuit, err := d.begin(d.terms)
	if err == nil {
		d.drive(pursuit)
		return nil
	}
	cause := context.Cause(d.ctx)
	noRoom := fault.Is(err, fault.ResourceExhausted) || fault.Is(err, fault.Unavailable)
	if errors.Is(cause, loop.ErrLetGo) || errors.Is(cause, loop.ErrShutdown) || cause == nil && noRoom {
		return errors.Join(err, d.journal.Requeue())
	}
	if d.run.Reason, d.run.Detail = loop.Interruption(d.ctx); d.run.GetReason() == saccadev1.Reason_REASON_UNSPECIFIED {
		d.run.Reason, d.run.Detail = saccadev1.Reason_REASON_START_FAILED, fault.From(err).Explanation()
	}
	d.finish(d.run)
	return nil
}

package runs

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"

	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/secrets"
)

const idLength = 12

// asked is what a run is to do: a caller's request, or what the store has of one.
type asked interface {
	GetSpec() *saccadev1.RunSpec
	GetSettings() *saccadev1.Settings
}

// newRun leaves the goal out, which may not be stored before it has been searched for secrets.
func newRun(state saccadev1.RunState) *saccadev1.Run {
	return &saccadev1.Run{Id: strings.ToLower(rand.Text()[:idLength]), State: state}
}

// termsOf returns what may be stored of a request.
func termsOf(ctx context.Context, request asked) *recordpb.Terms {
	terms := &recordpb.Terms{Spec: secrets.Withheld(request.GetSpec()), Exposed: caller.Exposed(ctx), Trace: traceOf(ctx)}
	terms.Settings, _ = config.WithoutKeys(request.GetSettings())
	_, terms.Withheld = config.WithoutKeys(config.Narrow(request.GetSettings(), config.Decider))
	return terms
}

// startOnce starts a run, and returns once it has begun. For a repeat it returns the first request's run,
// and no driver.
func (s *Server) startOnce(ctx context.Context, request asked, requestID string) (string, *driver, error) {
	policy.TakeStart(request.GetSpec())
	if err := policy.CheckSpec(request.GetSpec()); err != nil {
		return "", nil, err
	}
	for {
		id, started, err := s.start(ctx, request, requestID)
		if err != nil || started != nil {
			return id, started, err
		}
		// If the first request fails to start its run, this one has its own try.
		if err := s.log.AwaitAccepted(ctx, id); !fault.Is(err, fault.NotFound) {
			return id, nil, err
		}
	}
}

func (s *Server) start(ctx context.Context, request asked, requestID string) (string, *driver, error) {
	seat, err := s.seats.take(ctx)
	if err != nil {
		id, err := s.unlessRepeat(ctx, requestID, err)
		return id, nil, err
	}
	run := newRun(saccadev1.RunState_RUN_STATE_RUNNING)
	journal, earlier, err := s.log.Create(ctx, run, requestID)
	if journal == nil {
		seat.leave()
		return earlier, nil, err
	}
	d := s.newDriver(seat, journal, run, termsOf(ctx, request))
	detach := context.AfterFunc(ctx, func() { seat.stop(context.Canceled) }) // until it has begun, the run is the caller's
	pursuit, err := d.begin(request)
	detach()
	if err != nil {
		_ = journal.Delete() // or else whoever finds its lease lapsed does
		d.close(err)
		return "", nil, err
	}
	id := run.GetId()
	go func() {
		defer d.close(nil)
		d.drive(pursuit)
	}()
	return id, d, nil
}

// unlessRepeat returns the refusal of a request, unless the request already has a run.
func (s *Server) unlessRepeat(ctx context.Context, requestID string, refusal error) (string, error) {
	id, err := s.log.Earlier(ctx, requestID)
	if id != "" {
		return id, nil
	}
	return "", cmp.Or(err, refusal)
}

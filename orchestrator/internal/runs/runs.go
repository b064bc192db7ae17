// Package runs serves RunService: it starts or queues runs, drives them under a lease, carries on those of
// an orchestrator that has gone, and lets callers watch, read and cancel them.
package runs

import (
	"context"
	"sync"
	"time"

	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/orchestrator/internal/directory"
	"github.com/saccade-run/saccade/orchestrator/internal/queue"
	"github.com/saccade-run/saccade/orchestrator/internal/replay"
	"github.com/saccade-run/saccade/orchestrator/internal/runlog"
	"github.com/saccade-run/saccade/orchestrator/internal/sitemap"
	"github.com/saccade-run/saccade/orchestrator/internal/store"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	observerpb "github.com/saccade-run/saccade/proto/saccade/observer/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
)

// Options is what runs work with.
type Options struct {
	Directory *directory.Directory
	Observer  observerpb.ObserverServiceClient
	Decider   deciderv1.DeciderServiceClient
	Store     *store.Lazy
	Cache     *replay.Cache
	Maps      *sitemap.Maps
	Config    config.Source
	// Operator is the configuration as it stood at the start, for the limits.
	Operator config.Config
}

// Server serves RunService.
type Server struct {
	saccadev1.UnimplementedRunServiceServer
	options Options
	log     *runlog.Log
	queue   *queue.Queue
	seats   *seats
	// lease is also how long another service may be away before a run gives up on it.
	lease time.Duration

	stopSweeping func()
	sweeping     sync.WaitGroup
}

// New returns a server, which from now on takes queued runs and those that have lost their holder.
func New(options Options) *Server {
	own := options.Operator
	s := &Server{options: options, seats: newSeats(own.Int(config.MaxRuns)), lease: own.Duration(config.RunLease)}
	s.log = runlog.New(options.Store, s.lease)
	s.queue = queue.New(queue.Options{Store: options.Store, Workers: own.Int(config.QueueWorkers), Retention: own.Duration(config.Retention), Work: s.work})
	s.queue.Start()
	ctx, stop := context.WithCancel(context.Background())
	s.stopSweeping = stop
	s.sweeping.Go(func() { s.sweep(ctx) })
	s.measure()
	return s
}

// StreamRun starts a run and streams its events. Hanging up cancels a run without a request id.
func (s *Server) StreamRun(request *saccadev1.StreamRunRequest, stream grpc.ServerStreamingServer[saccadev1.StreamRunResponse]) error {
	return s.stream(stream.Context(), request, request.GetRequestId(), func(event *saccadev1.RunEvent) error {
		return stream.Send(&saccadev1.StreamRunResponse{Event: event})
	})
}

func (s *Server) stream(ctx context.Context, request asked, requestID string, send func(*saccadev1.RunEvent) error) error {
	id, started, err := s.startOnce(ctx, request, requestID)
	if err != nil {
		return err
	}
	forgetContents(request.GetSpec()) // or they would take up memory until the run ends
	if started == nil {
		return s.log.Watch(ctx, id, 0, send)
	}
	// Not through the store: an orchestrator that wakes from a freeze finds its callers gone, and its runs another's.
	if requestID == "" {
		defer started.seat.stop(context.Canceled)
	}
	return started.journal.Watch(ctx, 0, send) // it has the events as they happened, even if the run is over by now
}

// StartRun starts or queues a run that goes on by itself.
func (s *Server) StartRun(ctx context.Context, request *saccadev1.StartRunRequest) (*saccadev1.StartRunResponse, error) {
	var id string
	var err error
	if request.GetQueue() {
		id, err = s.enqueue(ctx, request)
	} else {
		id, _, err = s.startOnce(ctx, request, request.GetRequestId())
	}
	if err != nil {
		return nil, err
	}
	run, err := s.log.Get(ctx, id)
	return &saccadev1.StartRunResponse{Run: run}, err
}

// WatchRun streams a run's events, past and coming, to its end.
func (s *Server) WatchRun(request *saccadev1.WatchRunRequest, stream grpc.ServerStreamingServer[saccadev1.WatchRunResponse]) error {
	return s.log.Watch(stream.Context(), request.GetRunId(), request.GetAfterSequence(), func(event *saccadev1.RunEvent) error {
		return stream.Send(&saccadev1.WatchRunResponse{Event: event})
	})
}

// GetRun gives a run as it stands.
func (s *Server) GetRun(ctx context.Context, request *saccadev1.GetRunRequest) (*saccadev1.GetRunResponse, error) {
	run, err := s.log.Get(ctx, request.GetRunId())
	return &saccadev1.GetRunResponse{Run: run}, err
}

// ListRuns lists runs, newest first, without their histories.
func (s *Server) ListRuns(ctx context.Context, request *saccadev1.ListRunsRequest) (*saccadev1.ListRunsResponse, error) {
	return s.log.List(ctx, request)
}

// CancelRun ends a run after the action in hand. A run that has ended is returned as it is.
func (s *Server) CancelRun(ctx context.Context, request *saccadev1.CancelRunRequest) (*saccadev1.CancelRunResponse, error) {
	id := request.GetRunId()
	if err := s.log.Cancel(ctx, id); err != nil {
		return nil, err
	}
	// A run that waits for a holder need not wait for its turn too. Ending it takes no room.
	if seat, err := s.seats.takeExtra(ctx); err == nil {
		go s.adoptQuietly(seat, id)
	}
	if err := s.log.Watch(ctx, id, 0, func(*saccadev1.RunEvent) error { return nil }); err != nil {
		return nil, err
	}
	run, err := s.log.Get(ctx, id)
	return &saccadev1.CancelRunResponse{Run: run}, err
}

// Package runs serves RunService: it starts runs, and lets callers watch, read and cancel them.
package runs

import (
	"context"
	"sync"
	"time"

	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/orchestrator/internal/directory"
	"github.com/saccade-run/saccade/orchestrator/internal/once"
	"github.com/saccade-run/saccade/orchestrator/internal/replay"
	"github.com/saccade-run/saccade/orchestrator/internal/runlog"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	observerpb "github.com/saccade-run/saccade/proto/saccade/observer/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
)

// closeTime is how long Close waits for the actions in hand.
const closeTime = 2 * time.Second

// Options is what runs work with.
type Options struct {
	Directory *directory.Directory
	Observer  observerpb.ObserverServiceClient
	Decider   deciderv1.DeciderServiceClient
	Config    config.Source
	Log       runlog.Log
	Cache     *replay.Cache
}

// Server serves RunService.
type Server struct {
	saccadev1.UnimplementedRunServiceServer
	options Options
	// started holds run ids by request id.
	started once.Memory[string]

	mu     sync.Mutex
	active map[string]*activeRun
	closed bool
}

// activeRun is a run that is starting or going.
type activeRun struct {
	cancel context.CancelFunc
	ended  chan struct{}
}

// New returns a server with no runs going.
func New(options Options) *Server {
	s := &Server{options: options, active: map[string]*activeRun{}}
	s.measure()
	return s
}

// StreamRun starts a run and streams its events. Hanging up cancels the run.
func (s *Server) StreamRun(request *saccadev1.StreamRunRequest, stream grpc.ServerStreamingServer[saccadev1.StreamRunResponse]) error {
	id, err := s.startOnce(stream.Context(), request)
	if err != nil {
		return err
	}
	defer s.cancel(id)
	return s.options.Log.Watch(stream.Context(), id, 0, func(event *saccadev1.RunEvent) error {
		return stream.Send(&saccadev1.StreamRunResponse{Event: event})
	})
}

// StartRun starts a run that goes on by itself.
func (s *Server) StartRun(ctx context.Context, request *saccadev1.StartRunRequest) (*saccadev1.StartRunResponse, error) {
	id, err := s.startOnce(ctx, request)
	if err != nil {
		return nil, err
	}
	run, err := s.options.Log.Get(ctx, id)
	return &saccadev1.StartRunResponse{Run: run}, err
}

// WatchRun streams a run's events, past and coming, to its end.
func (s *Server) WatchRun(request *saccadev1.WatchRunRequest, stream grpc.ServerStreamingServer[saccadev1.WatchRunResponse]) error {
	return s.options.Log.Watch(stream.Context(), request.GetRunId(), request.GetAfterSequence(), func(event *saccadev1.RunEvent) error {
		return stream.Send(&saccadev1.WatchRunResponse{Event: event})
	})
}

// GetRun gives a run as it stands.
func (s *Server) GetRun(ctx context.Context, request *saccadev1.GetRunRequest) (*saccadev1.GetRunResponse, error) {
	run, err := s.options.Log.Get(ctx, request.GetRunId())
	return &saccadev1.GetRunResponse{Run: run}, err
}

// ListRuns lists runs, newest first, without their histories.
func (s *Server) ListRuns(ctx context.Context, request *saccadev1.ListRunsRequest) (*saccadev1.ListRunsResponse, error) {
	return s.options.Log.List(ctx, request)
}

// CancelRun ends a run after the action in hand. A run that has ended is returned as it is.
func (s *Server) CancelRun(ctx context.Context, request *saccadev1.CancelRunRequest) (*saccadev1.CancelRunResponse, error) {
	if active := s.cancel(request.GetRunId()); active != nil {
		select {
		case <-active.ended:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	run, err := s.options.Log.Get(ctx, request.GetRunId())
	return &saccadev1.CancelRunResponse{Run: run}, err
}

// Close cancels every run, and refuses new ones.
func (s *Server) Close() {
	s.mu.Lock()
	s.closed = true
	var endings []chan struct{}
	for _, active := range s.active {
		active.cancel()
		endings = append(endings, active.ended)
	}
	s.mu.Unlock()
	limit := time.After(closeTime)
	for _, ended := range endings {
		select {
		case <-ended:
		case <-limit:
			return
		}
	}
}

// cancel cancels a run, and returns it if it was still going.
func (s *Server) cancel(id string) *activeRun {
	s.mu.Lock()
	defer s.mu.Unlock()
	active := s.active[id]
	if active != nil {
		active.cancel()
	}
	return active
}

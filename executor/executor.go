// Package executor is the service that owns the browsers, the guards and the input. It alone speaks
// the Chrome DevTools Protocol and runs scripts in pages.
package executor

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/saccade-run/saccade/executor/internal/session"
	"github.com/saccade-run/saccade/executor/internal/tab"
	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/telemetry"
)

// Options configures an executor.
type Options struct {
	// Dir holds its profiles, downloads and scratch files. No other executor may use it.
	Dir    string
	Config config.Source
}

// Service is an executor.
type Service struct {
	server *server
}

// New returns an executor. It starts no browser until a session is opened.
func New(options Options) (*Service, error) {
	limit := sessionLimit(options.Config)
	sessions := session.NewManager(options.Dir, limit)
	telemetry.Gauge("saccade.sessions.open", "Sessions that take up room in this executor.", func(context.Context) (int, error) { return sessions.Load(), nil })
	telemetry.Gauge("saccade.sessions.limit", "The most sessions that this executor takes.", func(context.Context) (int, error) { return limit(), nil })
	return &Service{&server{sessions: sessions, identity: identity{dir: options.Dir}, config: options.Config}}, nil
}

// Register adds the executor to a gRPC server.
func (s *Service) Register(registrar grpc.ServiceRegistrar) {
	pb.RegisterExecutorServiceServer(masking{registrar, s.server}, s.server)
}

// Drain refuses new sessions, and returns when the runs in its sessions have ended, or when ctx ends.
// A browser cannot be handed over, so the executor has to stay reachable until then.
func (s *Service) Drain(ctx context.Context) { s.server.sessions.Drain(ctx) }

// Occupied says what closing would cut off, or lose for good; "" if there is nothing.
func (s *Service) Occupied() string { return s.server.sessions.Occupied() }

// Close closes every session, and returns when none of its browsers is left.
func (s *Service) Close() { s.server.sessions.Shutdown() }

type server struct {
	pb.UnimplementedExecutorServiceServer
	sessions *session.Manager
	config   config.Source
	identity identity
}

// command is a request for something to be done in a session.
type command interface {
	GetSessionId() string
	GetTimeout() *durationpb.Duration
}

// inTurn runs a command on its session's current tab, in its turn and within its time.
func (s *server) inTurn(ctx context.Context, request command, do func(context.Context, *session.Session, *tab.Tab) error) error {
	found, err := s.sessions.Get(request.GetSessionId())
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, inputs.Timeout(request.GetTimeout()))
	defer cancel()
	return found.InTurn(ctx, func(t *tab.Tab) error { return do(ctx, found, t) })
}

// awaitFree keeps a command that could change the page from a session in which a run is working.
func (s *server) awaitFree(ctx context.Context, request command) error {
	found, err := s.sessions.Get(request.GetSessionId())
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, inputs.Timeout(request.GetTimeout()))
	defer cancel()
	return s.sessions.AwaitFree(ctx, found)
}

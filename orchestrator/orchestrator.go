// Package orchestrator serves sessions and runs. It knows which executor holds a session, and drives the
// loop of observing, checking, deciding and executing.
package orchestrator

import (
	"context"
	"log/slog"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/saccade-run/saccade/orchestrator/internal/directory"
	"github.com/saccade-run/saccade/orchestrator/internal/doctor"
	"github.com/saccade-run/saccade/orchestrator/internal/replay"
	"github.com/saccade-run/saccade/orchestrator/internal/runs"
	"github.com/saccade-run/saccade/orchestrator/internal/sessions"
	"github.com/saccade-run/saccade/orchestrator/internal/sitemap"
	"github.com/saccade-run/saccade/orchestrator/internal/store"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	observerpb "github.com/saccade-run/saccade/proto/saccade/observer/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/rpc"
)

// Options says where an orchestrator finds the other services and its settings.
type Options struct {
	Network *rpc.Network
	// Executor, Observer and Decider are addresses on the network.
	Executor, Observer, Decider string
	Config                      config.Source
	// StoreFile is the SQLite database. It is opened, or created, when it is first needed.
	StoreFile string
	// OwnBrowsers says that the executor ends with this process, so that no run can be handed over.
	OwnBrowsers bool
}

// Service serves SessionService, RunService, and AdminService's doctor, cache and maps.
type Service struct {
	directory *directory.Directory
	sessions  *sessions.Server
	runs      *runs.Server
	doctor    *doctor.Server
	store     *store.Lazy
	cache     *replay.Cache
	maps      *sitemap.Maps
	handOver  bool
}

// New returns an orchestrator. The other services need not be up yet.
func New(options Options) (*Service, error) {
	observerConn, err := options.Network.Dial(options.Observer)
	if err != nil {
		return nil, err
	}
	deciderConn, err := options.Network.Dial(options.Decider)
	if err != nil {
		return nil, err
	}
	decider := deciderv1.NewDeciderServiceClient(deciderConn)
	observer := observerpb.NewObserverServiceClient(observerConn)
	stored := newStore(options.Config, options.StoreFile)
	measureQueue(stored)
	dir, err := directory.New(directory.Options{Network: options.Network, Executors: options.Executor, Store: stored, Config: options.Config})
	if err != nil {
		return nil, err
	}
	cache, maps := replay.New(stored), sitemap.New(stored)
	return &Service{
		store:     stored,
		handOver:  !options.OwnBrowsers,
		cache:     cache,
		maps:      maps,
		directory: dir,
		sessions:  sessions.New(dir, observer, options.Config),
		doctor:    &doctor.Server{Executor: dir.Any(), Decider: decider, Observer: grpc_health_v1.NewHealthClient(observerConn), Store: stored},
		runs: runs.New(runs.Options{
			Directory: dir, Observer: observer, Decider: decider,
			Config: options.Config, Operator: limits(options.Config), Store: stored, Cache: cache, Maps: maps,
		}),
	}, nil
}

// Register adds its services to a server.
func (s *Service) Register(server grpc.ServiceRegistrar) {
	saccadev1.RegisterSessionServiceServer(server, s.sessions)
	saccadev1.RegisterRunServiceServer(server, s.runs)
	saccadev1.RegisterAdminServiceServer(server, admin{s.doctor, s.cache, s.maps})
}

// Drain takes no more runs, and returns when those in hand have ended, or ctx has.
func (s *Service) Drain(ctx context.Context) { s.runs.Drain(ctx) }

// Retire takes no more runs if it has none in hand, and reports whether that is so.
func (s *Service) Retire() bool { return s.runs.Retire() }

// Close hands the runs over or ends them, and closes the store.
func (s *Service) Close() {
	s.runs.Close(s.handOver)
	s.directory.Shutdown()
	s.cache.Flush()
	s.maps.Flush()
	if err := s.store.Close(); err != nil {
		slog.Warn("the store did not close cleanly", "error", err)
	}
}

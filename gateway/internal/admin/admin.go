// Package admin serves saccade.v1.AdminService.
package admin

import (
	"context"
	"os"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/saccade-run/saccade/gateway/internal/local"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/version"
)

// Options is what the server needs of its process.
type Options struct {
	// Services names those that the process runs, and Stop begins to end it.
	Services []string
	Stop     func()
	// Retire has the process take no more runs, and returns ""; or it says what keeps it from that.
	Retire       func() string
	Orchestrator saccadev1.AdminServiceClient
	// Admit judges the settings of a request.
	Admit       func(context.Context, proto.Message) error
	OpenConsole func(context.Context, *saccadev1.OpenConsoleRequest) (*saccadev1.OpenConsoleResponse, error)
}

// Server looks after the process that it runs in.
type Server struct {
	saccadev1.UnimplementedAdminServiceServer
	options Options
	started *timestamppb.Timestamp
}

// New returns the server of a process that has just started.
func New(options Options) *Server { return &Server{options: options, started: timestamppb.Now()} }

// OpenConsole has the process serve the console to its own user.
func (s *Server) OpenConsole(ctx context.Context, request *saccadev1.OpenConsoleRequest) (*saccadev1.OpenConsoleResponse, error) {
	if !local.Caller(ctx) {
		return nil, fault.New(fault.PermissionDenied, "the console can be opened, and the extension paired, only over the daemon's Unix socket").
			WithHint("Leave out --server. A server's own console is at its --http-listen address.")
	}
	return s.options.OpenConsole(ctx, request)
}

// GetDaemon describes the process.
func (s *Server) GetDaemon(context.Context, *saccadev1.GetDaemonRequest) (*saccadev1.GetDaemonResponse, error) {
	return &saccadev1.GetDaemonResponse{Pid: int32(os.Getpid()), Version: version.String(), StartTime: s.started, Services: s.options.Services}, nil
}

// StopDaemon begins the shutdown, which lets this call finish.
func (s *Server) StopDaemon(ctx context.Context, request *saccadev1.StopDaemonRequest) (*saccadev1.StopDaemonResponse, error) {
	if !local.Caller(ctx) {
		return nil, fault.New(fault.PermissionDenied, "the daemon can be stopped only over its Unix socket").
			WithHint("Run `saccade daemon stop` as its user, without --server, or send it SIGTERM.")
	}
	response := &saccadev1.StopDaemonResponse{Pid: int32(os.Getpid())}
	if request.GetOnlyIfIdle() {
		response.KeptBy = s.options.Retire()
	}
	if response.GetKeptBy() == "" {
		s.options.Stop()
	}
	return response, nil
}

// Doctor asks the orchestrator, which knows the other services.
func (s *Server) Doctor(ctx context.Context, request *saccadev1.DoctorRequest) (*saccadev1.DoctorResponse, error) {
	if err := s.options.Admit(ctx, request); err != nil {
		return nil, err
	}
	return s.options.Orchestrator.Doctor(ctx, request)
}

// ListCacheEntries asks the orchestrator, which holds the store.
func (s *Server) ListCacheEntries(ctx context.Context, request *saccadev1.ListCacheEntriesRequest) (*saccadev1.ListCacheEntriesResponse, error) {
	return s.options.Orchestrator.ListCacheEntries(ctx, request)
}

// ClearCache asks the orchestrator, which holds the store.
func (s *Server) ClearCache(ctx context.Context, request *saccadev1.ClearCacheRequest) (*saccadev1.ClearCacheResponse, error) {
	return s.options.Orchestrator.ClearCache(ctx, request)
}

// ClearMaps asks the orchestrator, which holds the store.
func (s *Server) ClearMaps(ctx context.Context, request *saccadev1.ClearMapsRequest) (*saccadev1.ClearMapsResponse, error) {
	return s.options.Orchestrator.ClearMaps(ctx, request)
}

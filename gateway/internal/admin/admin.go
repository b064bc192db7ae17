// Package admin serves saccade.v1.AdminService.
package admin

import (
	"context"
	"os"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/saccade-run/saccade/gateway/internal/local"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/version"
)

// Server looks after the process that it runs in.
type Server struct {
	saccadev1.UnimplementedAdminServiceServer
	services     []string
	started      *timestamppb.Timestamp
	stop         func()
	orchestrator saccadev1.AdminServiceClient
}

// New returns the server of a process that runs those services, and that stop begins to end.
func New(services []string, stop func(), orchestrator saccadev1.AdminServiceClient) *Server {
	return &Server{services: services, started: timestamppb.Now(), stop: stop, orchestrator: orchestrator}
}

// GetDaemon describes the process.
func (s *Server) GetDaemon(context.Context, *saccadev1.GetDaemonRequest) (*saccadev1.GetDaemonResponse, error) {
	return &saccadev1.GetDaemonResponse{Pid: int32(os.Getpid()), Version: version.String(), StartTime: s.started, Services: s.services}, nil
}

// StopDaemon begins the shutdown, which lets this call finish.
func (s *Server) StopDaemon(ctx context.Context, _ *saccadev1.StopDaemonRequest) (*saccadev1.StopDaemonResponse, error) {
	if !local.Caller(ctx) {
		return nil, fault.New(fault.PermissionDenied, "the daemon can be stopped only over its Unix socket").
			WithHint("Run `saccade daemon stop` as its user, without --server, or send it SIGTERM.")
	}
	s.stop()
	return &saccadev1.StopDaemonResponse{Pid: int32(os.Getpid())}, nil
}

// Doctor asks the orchestrator, which knows the other services.
func (s *Server) Doctor(ctx context.Context, request *saccadev1.DoctorRequest) (*saccadev1.DoctorResponse, error) {
	if err := local.AdmitSettings(ctx, request); err != nil {
		return nil, err
	}
	return s.orchestrator.Doctor(ctx, request)
}

// ListCacheEntries asks the orchestrator, which holds the store.
func (s *Server) ListCacheEntries(ctx context.Context, request *saccadev1.ListCacheEntriesRequest) (*saccadev1.ListCacheEntriesResponse, error) {
	return s.orchestrator.ListCacheEntries(ctx, request)
}

// ClearCache asks the orchestrator, which holds the store.
func (s *Server) ClearCache(ctx context.Context, request *saccadev1.ClearCacheRequest) (*saccadev1.ClearCacheResponse, error) {
	return s.orchestrator.ClearCache(ctx, request)
}

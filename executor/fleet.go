package executor

import (
	"context"
	"sync"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/inputs"
)

func (s *server) GetStatus(ctx context.Context, request *pb.GetStatusRequest) (*pb.GetStatusResponse, error) {
	status, err := s.sessions.Status(ctx, request.GetName())
	if err != nil {
		return nil, err
	}
	status.ExecutorId, err = s.identity.get()
	return status, err
}

func (s *server) HoldSession(ctx context.Context, request *pb.HoldSessionRequest) (*pb.HoldSessionResponse, error) {
	if err := inputs.SessionName(request.GetName()); err != nil {
		return nil, err
	}
	return &pb.HoldSessionResponse{}, s.sessions.Hold(ctx, request)
}

func (s *server) RenewHold(ctx context.Context, request *pb.RenewHoldRequest) (*pb.RenewHoldResponse, error) {
	return &pb.RenewHoldResponse{Held: s.sessions.Renew(ctx, request)}, nil
}

func (s *server) LendSession(ctx context.Context, request *pb.LendSessionRequest) (*pb.LendSessionResponse, error) {
	s.sessions.Lend(ctx, request)
	if found := s.sessions.Named(ctx, request.GetName()); found != nil && request.GetLent() {
		found.EndBounds(ctx, false)
	}
	return &pb.LendSessionResponse{}, nil
}

// sessionLimit follows the operator's max_sessions. While the configuration cannot be read, the last
// value stands: a caller that brings its own settings is not failed for it.
func sessionLimit(source config.Source) func() int {
	var mu sync.Mutex
	var last config.Config
	return func() int {
		mu.Lock()
		defer mu.Unlock()
		if own, err := source.For(nil); err == nil {
			last = own
		}
		return last.Int(config.MaxSessions)
	}
}

package executor

import (
	"context"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/inputs"
)

func (s *server) OpenSession(ctx context.Context, request *pb.OpenSessionRequest) (*pb.OpenSessionResponse, error) {
	settings, err := s.config.For(request.GetSettings())
	if err != nil {
		return nil, err
	}
	limits, err := s.limitsOf(ctx, request)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, inputs.Timeout(request.GetTimeout()))
	defer cancel()
	opened, created, err := s.sessions.Open(ctx, request.GetName(), request.GetOptions(), settings, limits)
	if err != nil {
		return nil, err
	}
	return &pb.OpenSessionResponse{SessionId: opened.ID, Session: opened.Describe(), Created: created}, nil
}

func (s *server) CloseSession(ctx context.Context, request *pb.CloseSessionRequest) (*pb.CloseSessionResponse, error) {
	found, err := s.sessions.Close(ctx, request.GetName(), request.GetDelete())
	return &pb.CloseSessionResponse{Found: found}, err
}

func (s *server) ListSessions(ctx context.Context, _ *pb.ListSessionsRequest) (*pb.ListSessionsResponse, error) {
	sessions, ids := s.sessions.List(ctx)
	return &pb.ListSessionsResponse{Sessions: sessions, SessionIds: ids}, nil
}

func (s *server) ListTabs(ctx context.Context, request *pb.ListTabsRequest) (*pb.ListTabsResponse, error) {
	found, err := s.sessions.Get(request.GetSessionId())
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, inputs.DefaultTimeout)
	defer cancel()
	if _, err := found.Tabs.Current(ctx); err != nil {
		return nil, err
	}
	response := new(pb.ListTabsResponse)
	tabs, current := found.Tabs.Tabs()
	for i, t := range tabs {
		response.Tabs = append(response.Tabs, &saccadev1.Tab{Number: int32(i + 1), Url: t.State().URL, Title: t.Title(ctx), Current: t == current})
	}
	return response, nil
}

package executor

import (
	"context"

	"github.com/saccade-run/saccade/executor/internal/read"
	"github.com/saccade-run/saccade/executor/internal/session"
	"github.com/saccade-run/saccade/executor/internal/tab"
	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
)

func (s *server) Mock(ctx context.Context, request *pb.MockRequest) (*pb.MockResponse, error) {
	found, err := s.sessions.Get(request.GetSessionId())
	if err == nil && len(request.GetMocks()) > 0 {
		err = s.mayScript(ctx, found, "mocking")
	}
	if err == nil {
		err = found.Tabs.Mock(ctx, request.GetMocks(), request.GetClear())
	}
	if err != nil {
		return nil, err
	}
	return &pb.MockResponse{Mocks: found.Tabs.Mocks.Uses()}, nil
}

func (s *server) GetDigest(ctx context.Context, request *pb.GetDigestRequest) (*pb.GetDigestResponse, error) {
	response := new(pb.GetDigestResponse)
	return response, s.inTurn(ctx, request, func(ctx context.Context, in *session.Session, t *tab.Tab) (err error) {
		if response.Digest, err = read.Digest(ctx, t, request.GetAtOnce()); err == nil {
			in.ReadAhead()
		}
		return err
	})
}

func (s *server) Assert(ctx context.Context, request *pb.AssertRequest) (*pb.AssertResponse, error) {
	response := new(pb.AssertResponse)
	return response, s.inTurn(ctx, request, func(ctx context.Context, _ *session.Session, t *tab.Tab) (err error) {
		response.Result, err = read.Assert(ctx, t, request.GetAssertion())
		return err
	})
}

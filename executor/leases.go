package executor

import (
	"context"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
)

func (s *server) HoldRun(ctx context.Context, request *pb.HoldRunRequest) (*pb.HoldRunResponse, error) {
	found, err := s.sessions.Get(request.GetSessionId())
	if err != nil {
		return nil, err
	}
	key, err := found.Leases.Hold(request.GetLease(), request.GetCheckpointKey(), request.GetRelease())
	if err == nil && request.GetRelease() {
		found.EndBounds(ctx, true)
	}
	if err == nil && request.GetProbe() {
		err = found.Tabs.Probe(ctx)
	}
	return &pb.HoldRunResponse{CheckpointKey: key}, err
}

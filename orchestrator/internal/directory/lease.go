package directory

import (
	"context"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/fault"
)

type leaseKey struct{}

// WithLease has a start page loaded under a run's lease, so that an orchestrator which has been replaced
// meanwhile cannot load it over its successor's work.
func WithLease(ctx context.Context, lease *executorpb.Lease) context.Context {
	return context.WithValue(ctx, leaseKey{}, lease)
}

func leaseOf(ctx context.Context) *executorpb.Lease {
	lease, _ := ctx.Value(leaseKey{}).(*executorpb.Lease)
	return lease
}

// Release ends what still goes on in the session under a lease, if there is one. It reports false if the run
// has passed to another orchestrator.
func (s Session) Release(ctx context.Context, lease *executorpb.Lease) (ours bool) {
	if lease == nil {
		return true
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTimeout)
	defer cancel()
	_, err := s.Client.HoldRun(ctx, &executorpb.HoldRunRequest{SessionId: s.ID, Lease: lease, Release: true})
	return !fault.Is(err, fault.PermissionDenied)
}

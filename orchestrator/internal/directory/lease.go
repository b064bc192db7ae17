package directory

import (
	"context"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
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

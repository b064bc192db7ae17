package directory

import (
	"context"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
)

type confinementKey struct{}

// WithConfinement returns a context in which Open confines the session before it loads anything.
func WithConfinement(ctx context.Context, confinement *executorpb.Confinement) context.Context {
	return context.WithValue(ctx, confinementKey{}, confinement)
}

func confinementOf(ctx context.Context) *executorpb.Confinement {
	confinement, _ := ctx.Value(confinementKey{}).(*executorpb.Confinement)
	return confinement
}

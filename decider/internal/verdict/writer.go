package verdict

import (
	"context"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
)

// Writer is asked by a decider that has chosen a field, and finds that nothing given fits it. It answers
// with the filling of the field that has that ref, or with a Stop. Deciders take nil for "there is none".
type Writer func(ctx context.Context, request *deciderv1.DecideRequest, ref string) *Answer

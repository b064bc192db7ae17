package command

import (
	"context"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// runRequest is a run to start, and the files that are to go with it.
type runRequest struct {
	*saccadev1.StartRunRequest
	uploads uploads
}

// start starts the run, and returns the way to its next event.
func (r runRequest) start(ctx context.Context, c *call) (func() (eventPart, error), error) {
	if len(r.uploads.files) > 0 {
		stream, err := r.uploads.send(ctx, c, r.StartRunRequest)
		return func() (eventPart, error) { return stream.Recv() }, err
	}
	stream, err := c.runs.StreamRun(ctx, &saccadev1.StreamRunRequest{Spec: r.GetSpec(), RequestId: r.GetRequestId(), Settings: r.GetSettings()})
	return func() (eventPart, error) { return stream.Recv() }, err
}

func (r runRequest) enqueue(c *call) (*saccadev1.Run, error) {
	if len(r.uploads.files) == 0 {
		answer, err := c.runs.StartRun(c.ctx, r.StartRunRequest)
		return answer.GetRun(), err
	}
	ctx, cancel := context.WithTimeout(c.ctx, r.GetSpec().GetTimeout().AsDuration()+c.link.Limit)
	defer cancel()
	stream, err := r.uploads.send(ctx, c, r.StartRunRequest)
	if err != nil {
		return nil, err
	}
	answer, err := stream.Recv()
	return answer.GetQueued(), err
}

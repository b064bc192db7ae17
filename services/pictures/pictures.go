// Package pictures takes screenshots through the public API.
package pictures

import (
	"context"
	"errors"
	"io"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Take returns the parts of a screenshot, joined.
func Take(ctx context.Context, sessions saccadev1.SessionServiceClient, request *saccadev1.ScreenshotRequest) (*saccadev1.ScreenshotResponse, error) {
	stream, err := sessions.Screenshot(ctx, request)
	if err != nil {
		return nil, err
	}
	whole, err := stream.Recv()
	for err == nil {
		var part *saccadev1.ScreenshotResponse
		part, err = stream.Recv()
		whole.Data = append(whole.Data, part.GetData()...)
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return whole, nil
}

// Package runlog keeps runs as their numbered events.
package runlog

import (
	"context"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Log stores runs. What is given to it, or comes from it, must not be changed afterwards. A run that it
// does not have is a NOT_FOUND fault.
type Log interface {
	// Append numbers an event and adds it to a run. A `started` event makes the run.
	Append(ctx context.Context, runID string, event *saccadev1.RunEvent) error
	// Get returns a run as it stands.
	Get(ctx context.Context, runID string) (*saccadev1.Run, error)
	// List returns a page of runs, newest first, without their histories.
	List(ctx context.Context, request *saccadev1.ListRunsRequest) (*saccadev1.ListRunsResponse, error)
	// Watch sends a run's events after a sequence number, past and coming, to its end.
	Watch(ctx context.Context, runID string, after int32, send func(*saccadev1.RunEvent) error) error
}

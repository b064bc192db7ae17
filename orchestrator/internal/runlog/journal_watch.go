package runlog

import (
	"context"
	"errors"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Watch is Log.Watch without polling, for the events that this holder writes. It follows the run when that
// changes hands.
func (j *Journal) Watch(ctx context.Context, after int32, send func(*saccadev1.RunEvent) error) error {
	for {
		j.mu.Lock()
		events, closed, ending, changed := j.events[:j.shown], j.closed, j.ending, j.changed
		j.mu.Unlock()
		for _, event := range events[min(len(events), int(after-j.base)):] {
			// The result waits until the session has been left, for the caller's next command may use it.
			if event.GetFinished() != nil && !closed {
				break
			}
			if err := send(event); err != nil || event.GetFinished() != nil {
				return err
			}
			after = event.GetSequence()
		}
		if closed && errors.Is(ending, store.ErrFenced) {
			return j.log.Watch(ctx, j.id, after, send)
		} else if closed {
			return ending
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

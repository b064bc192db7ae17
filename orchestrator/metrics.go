package orchestrator

import (
	"context"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	"github.com/saccade-run/saccade/services/telemetry"
)

// measureQueue offers the queue's length to scrapes, which create no store.
func measureQueue(stored *store.Lazy) {
	telemetry.Gauge("saccade.runs.queued", "Runs that wait in the queue that all orchestrators share.", func(ctx context.Context) (int, error) {
		opened, ok, err := stored.IfExists(ctx)
		if !ok {
			return 0, err
		}
		return opened.CountQueued(ctx)
	})
}

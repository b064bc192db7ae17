package runs

import (
	"context"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/directory"
	"github.com/saccade-run/saccade/orchestrator/internal/loop"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/fault"
)

// mostSilences is how many probes in a row, each of half a lease, may go unanswered. They are counted rather
// than timed, so that an orchestrator's own freeze is not held against the executor.
const mostSilences = 4

// watchBrowser stops a run whose browser or executor has died or frozen, whatever the run is waiting for.
func (d *driver) watchBrowser(ctx context.Context, session directory.Session) {
	pace := d.server.lease / 2
	beat := time.NewTicker(pace)
	defer beat.Stop()
	for silences := 0; silences < mostSilences; {
		select {
		case <-ctx.Done():
			return
		case <-beat.C:
		}
		probing, cancel := context.WithTimeout(ctx, pace)
		_, err := session.Client.HoldRun(probing, &executorpb.HoldRunRequest{SessionId: session.ID, Lease: d.lease, Probe: true})
		cancel()
		switch {
		case err == nil:
			silences = 0
		case fault.Is(err, fault.PermissionDenied):
			d.seat.stop(loop.ErrLetGo)
			return
		case gone(err):
			silences = mostSilences
		default:
			silences++
		}
	}
	d.seat.stop(loop.ErrBrowserLost)
}

// gone reports whether an executor has said that a session is no more.
func gone(err error) bool {
	return fault.Is(err, fault.SessionNotFound) || fault.Is(err, fault.BrowserNotRunning)
}

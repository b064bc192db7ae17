package command

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/saccade-run/saccade/cmd/internal/report"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// catchInterrupt returns a context that the first Ctrl-C ends. A second ends the client at once.
func catchInterrupt(ctx context.Context) (context.Context, func()) {
	interrupted, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(interrupted, stop)
	return interrupted, stop
}

// follow starts a run, tells of its events, and returns it ended. An interrupt cancels it.
func follow(interrupted context.Context, c *call, request runRequest, tell func(*saccadev1.RunEvent)) (*saccadev1.Run, error) {
	// Beyond the run's own time come loading the first page, and the action in hand at the end.
	patience := request.GetSpec().GetTimeout().AsDuration() + 2*c.link.Limit
	ctx, hangUp := context.WithCancel(c.ctx)
	defer hangUp()
	var overdue atomic.Bool
	limit := time.AfterFunc(patience, func() {
		overdue.Store(true)
		hangUp()
	})
	defer limit.Stop()
	started := make(chan string, 1)
	defer context.AfterFunc(interrupted, func() {
		// Cancelled by its id, a run still sends its result. One that has no id yet is cancelled by
		// hanging up, unless it has a request id, by which its caller may come back.
		if len(started) > 0 || request.GetRequestId() != "" {
			select {
			case id := <-started:
				if _, err := c.runs.CancelRun(ctx, &saccadev1.CancelRunRequest{RunId: id}); err == nil {
					return
				}
			case <-ctx.Done():
			}
		}
		hangUp()
	})()

	next, err := request.start(ctx, c)
	if err != nil {
		return nil, err
	}
	w := &watcher{call: c, tell: func(event *saccadev1.RunEvent) {
		if run := event.GetStarted(); run != nil && len(started) == 0 {
			started <- run.GetId()
		}
		if halt := event.GetHalted(); halt != nil {
			limit.Reset(time.Until(halt.GetLapseTime().AsTime()) + patience)
		}
		tell(event)
	}}
	run, err := w.follow(ctx, next)
	if err != nil && overdue.Load() {
		err = fault.New(fault.Timeout, "the run's result did not come in time").WithHint("`saccade runs` shows what became of it.")
	}
	return run, err
}

func (c *call) showProgress(event *saccadev1.RunEvent) {
	for _, line := range report.Progress(event, isSet(c.flags, verboseFlag)) {
		c.printer.Progress("%s", line)
	}
}

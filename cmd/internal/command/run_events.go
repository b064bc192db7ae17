package command

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

const (
	// rewatchTime is how long a run's events may be out of reach before the client gives up on them.
	rewatchTime  = time.Minute
	rewatchPause = 250 * time.Millisecond
)

type eventPart interface{ GetEvent() *saccadev1.RunEvent }

// watcher tells of a run's events, each once, also when its orchestrator is replaced.
type watcher struct {
	*call
	tell func(*saccadev1.RunEvent)
	// id is empty until the run has begun.
	id   string
	seen int32
}

// follow returns the run that the last event holds.
func (w *watcher) follow(ctx context.Context, receive func() (eventPart, error)) (*saccadev1.Run, error) {
	var brokenSince time.Time
	for {
		part, err := receive()
		if errors.Is(err, io.EOF) {
			return nil, fault.New(fault.Unavailable, "the server ended the run's events without a result").
				WithHint("`saccade runs` shows what became of the run.")
		}
		if err != nil {
			brokenSince = cmp.Or(brokenSince, time.Now())
			if w.seen == 0 || !fault.Is(err, fault.Unavailable) || !w.link.Connected() || time.Since(brokenSince) > rewatchTime {
				return nil, w.lost(err)
			}
			time.Sleep(rewatchPause)
			receive = w.watch(ctx)
			continue
		}
		event := part.GetEvent()
		w.id, w.seen, brokenSince = cmp.Or(w.id, event.GetStarted().GetId()), event.GetSequence(), time.Time{}
		w.tell(event)
		if run := event.GetFinished(); run != nil {
			_, _ = receive() // the stream's end, or the server would count the call as cancelled
			return run, nil
		}
	}
}

// watch asks for the events that have not been seen.
func (w *watcher) watch(ctx context.Context) func() (eventPart, error) {
	stream, err := w.runs.WatchRun(ctx, &saccadev1.WatchRunRequest{RunId: w.id, AfterSequence: w.seen})
	return func() (eventPart, error) {
		if err != nil {
			return nil, err
		}
		return stream.Recv()
	}
}

// lost warns that a run may go on although its events no longer arrive.
func (w *watcher) lost(err error) error {
	if w.seen > 0 {
		w.printer.Progress("saccade: the outcome of the run is unknown, and an action may have taken effect; see `saccade runs get %s`", w.id)
	}
	return err
}

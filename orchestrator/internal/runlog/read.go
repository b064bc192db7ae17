package runlog

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/paging"
	"github.com/saccade-run/saccade/orchestrator/internal/store"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/fault"
)

// A run that is held elsewhere is polled, less often the longer that nothing happens.
const (
	firstPoll = 25 * time.Millisecond
	lastPoll  = 500 * time.Millisecond
)

// Get returns a run as it stands.
func (l *Log) Get(ctx context.Context, id string) (*saccadev1.Run, error) {
	s, err := l.store.Get(ctx)
	if err != nil {
		return nil, err
	}
	stored, err := s.GetRun(ctx, caller.Owner(ctx), id)
	if err != nil {
		return nil, orNotFound(err, id)
	}
	events, err := readEvents(ctx, s, id, 0)
	if err != nil {
		return nil, err
	}
	run, err := assemble(stored, events)
	return l.withGoal(ctx, run), err
}

// List returns a page of runs, newest first, without their histories.
func (l *Log) List(ctx context.Context, request *saccadev1.ListRunsRequest) (*saccadev1.ListRunsResponse, error) {
	size, last, err := paging.Read(request)
	if err != nil {
		return nil, err
	}
	before, err := strconv.ParseInt(cmp.Or(last, "0"), 10, 64)
	if err != nil {
		return nil, paging.BadToken(request)
	}
	s, err := l.store.Get(ctx)
	if err != nil {
		return nil, err
	}
	page, err := s.ListRuns(ctx, caller.Owner(ctx), before, size+1)
	if err != nil {
		return nil, err
	}
	response := new(saccadev1.ListRunsResponse)
	if len(page) > size {
		page, response.NextPageToken = page[:size], paging.Token(strconv.FormatInt(page[size-1].Serial, 10))
	}
	for _, stored := range page {
		run, err := assemble(stored, nil)
		if err != nil {
			return nil, err
		}
		response.Runs = append(response.Runs, l.withGoal(ctx, run))
	}
	return response, nil
}

// withGoal gives a run that is held here its goal without the veil.
func (l *Log) withGoal(ctx context.Context, run *saccadev1.Run) *saccadev1.Run {
	if j := l.journal(ctx, run.GetId()); j != nil && run.GetEndTime() == nil {
		j.mu.Lock()
		defer j.mu.Unlock()
		run.Goal = cmp.Or(j.goal, run.GetGoal())
	}
	return run
}

// AwaitAccepted waits until a run is queued or has begun. One that could not start is NOT_FOUND.
func (l *Log) AwaitAccepted(ctx context.Context, id string) error {
	s, err := l.store.Get(ctx)
	for pause := firstPoll; err == nil; pause = min(2*pause, lastPoll) {
		var stored store.Run
		stored, err = s.GetRun(ctx, caller.Owner(ctx), id)
		if err != nil || stored.State != store.Running || len(stored.Request)+len(stored.Checkpoint) > 0 {
			break
		}
		err = l.pause(ctx, pause, nil)
	}
	return orNotFound(err, id)
}

// Watch sends a run's events after a sequence number, past and coming, to its end, whoever holds it.
func (l *Log) Watch(ctx context.Context, id string, after int32, send func(*saccadev1.RunEvent) error) error {
	s, err := l.store.Get(ctx)
	if err != nil {
		return err
	}
	for pause := firstPoll; ; pause = min(2*pause, lastPoll) {
		l.mu.Lock()
		claimed := l.claimed
		l.mu.Unlock()
		j := l.journal(ctx, id)
		if j != nil && after >= j.base {
			return j.Watch(ctx, after, send)
		}
		// The state is read first, so that no event of a finished run is missed.
		stored, err := s.GetRun(ctx, caller.Owner(ctx), id)
		if err != nil {
			return orNotFound(err, id)
		}
		events, err := readEvents(ctx, s, id, after)
		if err != nil {
			return err
		}
		for _, event := range events {
			if err := send(event); err != nil || event.GetFinished() != nil {
				return err
			}
			after, pause = event.GetSequence(), firstPoll
		}
		if stored.State == store.Finished {
			return nil
		}
		if err := l.pause(ctx, pause, claimed); err != nil {
			return err
		}
	}
}

func (l *Log) pause(ctx context.Context, most time.Duration, until <-chan struct{}) error {
	select {
	case <-time.After(most):
	case <-until:
	case <-l.closed:
		return errClosed
	case <-ctx.Done():
		return ctx.Err()
	}
	return nil
}

var errClosed = fault.New(fault.Unavailable, "the orchestrator is shutting down").WithHint("The run is kept. Follow it with `saccade runs watch RUN`.")

func readEvents(ctx context.Context, s store.Runs, id string, after int32) ([]*saccadev1.RunEvent, error) {
	stored, err := s.RunEvents(ctx, caller.Owner(ctx), id, after)
	if err != nil {
		return nil, err
	}
	events := make([]*saccadev1.RunEvent, len(stored))
	for i, event := range stored {
		if events[i], err = decode[saccadev1.RunEvent](event.Data); err != nil {
			return nil, err
		}
	}
	return events, nil
}

// assemble returns a run as its summary and its events leave it.
func assemble(stored store.Run, events []*saccadev1.RunEvent) (*saccadev1.Run, error) {
	run, err := decode[saccadev1.Run](stored.Summary)
	if err != nil {
		return nil, err
	}
	for _, event := range events {
		if finished := event.GetFinished(); finished != nil {
			return finished, nil
		}
		if step := event.GetStep(); step != nil {
			run.History, run.Steps = append(run.History, step), max(run.Steps, step.GetNumber())
		}
	}
	return run, nil
}

// summary returns a run as a list shows it.
func summary(run *saccadev1.Run) []byte {
	brief := shallow(run)
	brief.History, brief.Data, brief.Unsupported, brief.Plan, brief.Map = nil, nil, nil, nil, nil
	return encode(brief)
}

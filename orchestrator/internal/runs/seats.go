package runs

import (
	"context"
	"sync"

	"github.com/saccade-run/saccade/services/fault"
)

// seats bounds the runs that an orchestrator drives, and can end them all.
type seats struct {
	limit int

	mu     sync.Mutex
	taken  map[*seat]bool
	closed bool
	// empty is closed once no seat is taken and none will be.
	empty chan struct{}
}

// seat is the room for one run.
type seat struct {
	// ctx has the values of the call that took the seat, and ends only by stop.
	ctx   context.Context
	stop  context.CancelCauseFunc
	leave func()
}

func newSeats(limit int) *seats {
	return &seats{limit: limit, taken: map[*seat]bool{}, empty: make(chan struct{})}
}

func (s *seats) take(ctx context.Context) (*seat, error) { return s.admit(ctx, false) }

// takeExtra is take, whatever the limit.
func (s *seats) takeExtra(ctx context.Context) (*seat, error) { return s.admit(ctx, true) }

func (s *seats) admit(ctx context.Context, extra bool) (*seat, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, fault.New(fault.Unavailable, "the orchestrator is shutting down").WithHint("Run the command again.")
	}
	if len(s.taken) >= s.limit && !extra {
		return nil, fault.New(fault.ResourceExhausted, "there is no room for another run: the orchestrator has %d going", len(s.taken)).
			WithHint("Queue it with --queue, or try again later. The setting max_runs raises the limit.")
	}
	one := new(seat)
	one.ctx, one.stop = context.WithCancelCause(context.WithoutCancel(ctx))
	one.leave = sync.OnceFunc(func() {
		one.stop(nil)
		s.mu.Lock()
		defer s.mu.Unlock()
		if delete(s.taken, one); s.closed && len(s.taken) == 0 {
			close(s.empty)
		}
	})
	s.taken[one] = true
	return one, nil
}

func (s *seats) count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.taken)
}

// close gives out no more seats.
func (s *seats) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed && len(s.taken) == 0 {
		close(s.empty)
	}
	s.closed = true
}

// closeIfFree gives out no more seats if none is taken, and reports whether that is so.
func (s *seats) closeIfFree() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed && len(s.taken) == 0 {
		s.closed = true
		close(s.empty)
	}
	return len(s.taken) == 0
}

func (s *seats) stopAll(cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for one := range s.taken {
		one.stop(cause)
	}
}

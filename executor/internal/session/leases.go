package session

import (
	"context"
	"slices"
	"sync"

	executorv1alpha1 "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/fault"
)

// mostLeases bounds the runs that a session remembers. They take turns, so the oldest is long over.
const mostLeases = 256

// Leases knows who drives each of a session's runs, so that an orchestrator which has been replaced
// cannot act.
type Leases struct {
	mu   sync.Mutex
	runs []*held
}

type held struct {
	run   string
	fence int64
	// key opens the run's stored checkpoint, which is therefore unreadable once the session has gone.
	key []byte
	// over ends when the run is released.
	over    context.Context
	release func()
}

// Check refuses a lease that has been superseded. What comes without one passes.
func (l *Leases) Check(lease *executorv1alpha1.Lease) error {
	if lease == nil {
		return nil
	}
	_, err := l.Hold(lease, nil, false)
	return err
}

// Enter checks a lease, and returns the context for an action under it. That ends with the run and not
// with the call, so that the death of an orchestrator does not cut a gesture short.
func (l *Leases) Enter(ctx context.Context, lease *executorv1alpha1.Lease) (context.Context, func(), error) {
	if lease == nil {
		return ctx, func() {}, nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	h, err := l.advance(lease)
	if err != nil {
		return nil, nil, err
	}
	if h.over.Err() != nil {
		return nil, nil, fault.New(fault.Cancelled, "run %s has ended", h.run)
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(h.over, cancel)
	return ctx, func() {
		stop()
		cancel()
	}, nil
}

// Hold checks a lease, and returns its run's key after replacing it with the one given, if any.
func (l *Leases) Hold(lease *executorv1alpha1.Lease, key []byte, release bool) ([]byte, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	h, err := l.advance(lease)
	if err != nil {
		return nil, err
	}
	if release {
		h.release()
		h.key = nil
	} else if len(key) > 0 {
		h.key = key
	}
	return h.key, nil
}

// advance raises a run's fence to the lease's, or refuses the lease. The caller holds l.mu.
func (l *Leases) advance(lease *executorv1alpha1.Lease) (*held, error) {
	at := slices.IndexFunc(l.runs, func(h *held) bool { return h.run == lease.GetRunId() })
	if at < 0 {
		if len(l.runs) == mostLeases {
			l.runs = slices.Delete(l.runs, 0, 1)
		}
		at, l.runs = len(l.runs), append(l.runs, &held{run: lease.GetRunId()})
	}
	h := l.runs[at]
	if lease.GetFence() < h.fence {
		return nil, fault.New(fault.PermissionDenied, "run %s has passed to another orchestrator: its fence is %d, not %d", h.run, h.fence, lease.GetFence()).
			WithHint("Watch the run, which goes on there.")
	}
	if h.over == nil || lease.GetFence() > h.fence && h.over.Err() != nil {
		h.over, h.release = context.WithCancel(context.Background())
	}
	h.fence = lease.GetFence()
	return h, nil
}

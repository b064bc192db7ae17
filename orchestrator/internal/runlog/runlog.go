// Package runlog keeps runs in the store, as their numbered events and a checkpoint. Whoever holds a
// run's lease writes its Journal, and anybody may read. The owner of a run is the caller of the context.
package runlog

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/fault"
)

// mostLapsed bounds one look for runs to carry on.
const mostLapsed = 200

// Log is one orchestrator's access to the runs. What is given to it, or comes from it, must not be changed
// afterwards. A run that the caller does not own is a NOT_FOUND fault.
type Log struct {
	store  *store.Lazy
	holder string
	lease  time.Duration
	closed chan struct{}

	mu   sync.Mutex
	held map[string]*Journal
	// claimed is closed, and replaced, when a run comes to be held here.
	claimed chan struct{}
}

// New returns a log whose leases last that long. It does not open the store yet.
func New(lazy *store.Lazy, lease time.Duration) *Log {
	return &Log{store: lazy, holder: rand.Text(), lease: lease, closed: make(chan struct{}), held: map[string]*Journal{}, claimed: make(chan struct{})}
}

// Close sends the watchers away, to another orchestrator.
func (l *Log) Close() { close(l.closed) }

// Create adds a run that starts at once, and returns its journal. If the request id has been used, it
// returns the id of that run instead.
func (l *Log) Create(ctx context.Context, run *saccadev1.Run, requestID string) (journal *Journal, earlier string, err error) {
	stored, created, err := l.create(ctx, store.Run{RequestID: requestID, Holder: l.holder}, run)
	if err != nil || !created {
		return nil, stored.ID, err
	}
	return l.open(stored, 0), "", nil
}

// CreateQueued adds a run that waits for a holder, unless the request id has been used, and returns the id
// of the request's run.
func (l *Log) CreateQueued(ctx context.Context, run *saccadev1.Run, terms *recordpb.Terms, requestID string) (id string, err error) {
	stored, _, err := l.create(ctx, store.Run{RequestID: requestID, Request: encode(terms)}, run)
	return stored.ID, err
}

func (l *Log) create(ctx context.Context, record store.Run, run *saccadev1.Run) (store.Run, bool, error) {
	s, err := l.store.Get(ctx)
	if err != nil {
		return store.Run{}, false, err
	}
	record.Owner, record.ID, record.Summary = caller.Owner(ctx), run.GetId(), summary(run)
	// A write that is cut short may have happened, so a caller who hangs up does not cut it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTime)
	defer cancel()
	return s.CreateRun(ctx, record, l.lease)
}

// Earlier returns the id of the run that a request id has been used for; "" if there is none.
func (l *Log) Earlier(ctx context.Context, requestID string) (string, error) {
	s, err := l.store.Get(ctx)
	if err != nil || requestID == "" {
		return "", err
	}
	stored, err := s.FindRun(ctx, caller.Owner(ctx), requestID)
	if errors.Is(err, store.ErrNotFound) {
		return "", nil
	}
	return stored.ID, err
}

// Waiting returns how many runs are queued, of all owners.
func (l *Log) Waiting(ctx context.Context) (int, error) {
	s, err := l.store.Get(ctx)
	if err != nil {
		return 0, err
	}
	return s.CountQueued(ctx)
}

// Lapsed returns runs of all owners whose holder has gone silent, with only Owner and ID. It creates no store.
func (l *Log) Lapsed(ctx context.Context) ([]store.Run, error) {
	s, exists, err := l.store.IfExists(ctx)
	if !exists {
		return nil, err
	}
	const century = 100 * 365 * 24 * time.Hour // which leaves the queued ones out
	return s.UnheldRuns(ctx, century, mostLapsed)
}

// Claimed is a run as its new holder finds it.
type Claimed struct {
	*Journal
	// Run is as Get gives it.
	Run *saccadev1.Run
	// Terms is set if the run was queued, and Checkpoint if it has begun.
	Terms      *recordpb.Terms
	Checkpoint *recordpb.Checkpoint
}

// Claim takes a run that is queued, or whose lease has lapsed. It returns nil for any other.
func (l *Log) Claim(ctx context.Context, id string) (*Claimed, error) {
	s, err := l.store.Get(ctx)
	if err != nil || l.journal(ctx, id) != nil {
		return nil, err
	}
	stored, err := s.ClaimRun(ctx, caller.Owner(ctx), id, l.holder, l.lease)
	if errors.Is(err, store.ErrHeld) || errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	events, err := readEvents(ctx, s, id, 0)
	if err != nil {
		return nil, err
	}
	claimed := new(Claimed)
	var runErr, termsErr, checkpointErr error
	claimed.Run, runErr = assemble(stored, events)
	if len(stored.Request) > 0 {
		claimed.Terms, termsErr = decode[recordpb.Terms](stored.Request)
	}
	if len(stored.Checkpoint) > 0 {
		claimed.Checkpoint, checkpointErr = decode[recordpb.Checkpoint](stored.Checkpoint)
	}
	if err := errors.Join(runErr, termsErr, checkpointErr); err != nil {
		return nil, err
	}
	claimed.Journal = l.open(stored, int32(len(events)))
	claimed.fetchOrders()
	if stored.Cancelled {
		claimed.cancel()
	}
	return claimed, nil
}

// Cancel asks the run's holder, present or next, to end it.
func (l *Log) Cancel(ctx context.Context, id string) error {
	if j := l.journal(ctx, id); j != nil {
		j.cancel()
	}
	s, err := l.store.Get(ctx)
	if err != nil {
		return err
	}
	return orNotFound(s.CancelRun(ctx, caller.Owner(ctx), id), id)
}

// journal returns the journal of a run that is held here, or nil.
func (l *Log) journal(ctx context.Context, id string) *Journal {
	l.mu.Lock()
	defer l.mu.Unlock()
	if j := l.held[id]; j != nil && j.owner == caller.Owner(ctx) {
		return j
	}
	return nil
}

func orNotFound(err error, id string) error {
	if errors.Is(err, store.ErrNotFound) {
		return fault.New(fault.NotFound, "there is no run %q", id).WithHint("`saccade runs` lists the runs that are kept.")
	}
	return err
}

func encode(message proto.Message) []byte {
	data, _ := proto.Marshal(message) // only invalid UTF-8 fails, and every text has come through gRPC
	return data
}

func decode[M any, P interface {
	*M
	proto.Message
}](data []byte) (*M, error) {
	message := new(M)
	if err := proto.Unmarshal(data, P(message)); err != nil {
		return nil, fault.New(fault.StorageFailed, "the record of a run is damaged: %w", err).WithHint("Restore the store from a backup.")
	}
	return message, nil
}

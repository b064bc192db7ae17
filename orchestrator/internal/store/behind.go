package store

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/saccade-run/saccade/services/fault"
)

// Patience bounds each use of the store that a run can do without.
const Patience = 5 * time.Second

// Behind writes behind the runs' backs, in order. A read waits for the writes before it.
type Behind struct {
	store *Lazy
	// what names its records in the log.
	what string

	mu sync.Mutex
	// written is closed once every write so far has ended.
	written chan struct{}
	// failure is that of a write which nobody has been told of yet.
	failure error
}

// NewBehind does not open the store yet.
func NewBehind(lazy *Lazy, what string) *Behind {
	b := &Behind{store: lazy, what: what, written: make(chan struct{})}
	close(b.written)
	return b
}

// Current returns the store, once it holds all that has been written.
func (b *Behind) Current(ctx context.Context) (Store, error) {
	select {
	case <-b.pending():
		return b.store.Get(ctx)
	case <-ctx.Done():
		return nil, fault.New(fault.StorageFailed, "the store is busy").WithHint("See whether another program has it locked.")
	}
}

func (b *Behind) pending() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.written
}

// Write returns at once, and makes a change after those before it.
func (b *Behind) Write(change func(context.Context, Store) error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	earlier, done := b.written, make(chan struct{})
	b.written = done
	go func() {
		defer close(done)
		<-earlier
		ctx, cancel := context.WithTimeout(context.Background(), Patience)
		defer cancel()
		s, err := b.store.Get(ctx)
		if err == nil {
			err = change(ctx, s)
		}
		if err != nil {
			slog.Warn(b.what+" was not written", "error", err)
			b.mu.Lock()
			defer b.mu.Unlock()
			b.failure = err
		}
	}()
}

// TakeFailure returns, once, why a write has failed; nil if none has.
func (b *Behind) TakeFailure() (failure error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	failure, b.failure = b.failure, nil
	return failure
}

// Flush waits for the writes in hand.
func (b *Behind) Flush() {
	select {
	case <-b.pending():
	case <-time.After(Patience):
	}
}

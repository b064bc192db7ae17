package session

import (
	"context"
	"sync"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// mostReceipts bounds the receipts that a session remembers. A repeat comes soon after its original.
const mostReceipts = 2000

// Receipts sees to it that an action with an id is dispatched at most once.
type Receipts struct {
	mu    sync.Mutex
	byID  map[string]*outcome
	order []string
}

type outcome struct {
	done    chan struct{}
	receipt *saccadev1.Receipt
	err     error
}

// claim returns an id's outcome, and whether the caller is the first to ask and has to supply it.
func (r *Receipts) claim(id string) (*outcome, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if known, ok := r.byID[id]; ok {
		return known, false
	}
	if r.byID == nil {
		r.byID = map[string]*outcome{}
	}
	if len(r.order) == mostReceipts {
		delete(r.byID, r.order[0])
		r.order = r.order[1:]
	}
	r.byID[id], r.order = &outcome{done: make(chan struct{})}, append(r.order, id)
	return r.byID[id], true
}

func (o *outcome) wait(ctx context.Context) error {
	select {
	case <-o.done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Once does an action, unless its id has been seen: then it gives the first answer.
func (r *Receipts) Once(ctx context.Context, id string, do func() (*saccadev1.Receipt, error)) (*saccadev1.Receipt, error) {
	if id == "" {
		return do()
	}
	o, first := r.claim(id)
	if first {
		defer close(o.done)
		o.receipt, o.err = do()
	} else if err := o.wait(ctx); err != nil {
		return nil, err
	}
	return o.receipt, o.err
}

// Get returns an action's receipt, waiting for one that is under way; nil if it was never dispatched.
// An id that has not been seen can no longer run.
func (r *Receipts) Get(ctx context.Context, id string) (*saccadev1.Receipt, error) {
	o, first := r.claim(id)
	if first {
		o.err = fault.New(fault.Cancelled, "the action %s was given up on before it arrived", id).WithHint("Decide again, with a new id.")
		close(o.done)
	}
	if err := o.wait(ctx); err != nil {
		return nil, err
	}
	return o.receipt, nil
}

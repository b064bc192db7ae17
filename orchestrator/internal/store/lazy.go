package store

import (
	"context"
	"errors"
	"sync"
)

// Lazy opens a store on first use, so that neither the start of the process nor a single command pays
// for it. After a failure the next use tries again.
type Lazy struct {
	open func(context.Context) (Store, error)

	mu     sync.Mutex
	store  Store
	closed bool
}

// NewLazy returns a store that is not open yet.
func NewLazy(open func(context.Context) (Store, error)) *Lazy { return &Lazy{open: open} }

// Get returns the store.
func (l *Lazy) Get(ctx context.Context) (Store, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return nil, errors.New("the store is closed")
	}
	if l.store == nil {
		opened, err := l.open(ctx)
		if err != nil {
			return nil, err
		}
		l.store = opened
	}
	return l.store, nil
}

// Close closes the store, if it was opened.
func (l *Lazy) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed = true; l.store == nil {
		return nil
	}
	return l.store.Close()
}

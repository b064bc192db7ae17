package store

import (
	"context"
	"errors"
	"sync/atomic"
)

// Lazy opens a store on first use, so that neither the start of the process nor a single command pays
// for it. After a failure the next use tries again.
type Lazy struct {
	// Exists, unless nil, reports whether opening the store would find one rather than create one.
	Exists func() bool

	open func(context.Context) (Store, error)
	// turn is a lock that a caller can give up waiting for.
	turn   chan struct{}
	store  atomic.Pointer[Store]
	closed bool
}

// NewLazy returns a store that is not open yet.
func NewLazy(open func(context.Context) (Store, error)) *Lazy {
	return &Lazy{open: open, turn: make(chan struct{}, 1)}
}

// Get returns the store.
func (l *Lazy) Get(ctx context.Context) (Store, error) {
	if opened := l.store.Load(); opened != nil {
		return *opened, nil
	}
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if l.closed {
		return nil, errors.New("the store is closed")
	}
	if opened := l.store.Load(); opened != nil {
		return *opened, nil
	}
	opened, err := l.open(ctx)
	if err != nil {
		return nil, err
	}
	l.store.Store(&opened)
	return opened, nil
}

// IfExists is Get for work in the background, which has no reason to create a store.
func (l *Lazy) IfExists(ctx context.Context) (opened Store, ok bool, err error) {
	if l.store.Load() == nil && l.Exists != nil && !l.Exists() {
		return nil, false, nil
	}
	opened, err = l.Get(ctx)
	return opened, err == nil, err
}

// Close closes the store, if it was opened.
func (l *Lazy) Close() error {
	l.turn <- struct{}{}
	defer func() { <-l.turn }()
	l.closed = true
	if opened := l.store.Swap(nil); opened != nil {
		return (*opened).Close()
	}
	return nil
}

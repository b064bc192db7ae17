// Package once makes a call safe to repeat, by remembering the first answer to each request id.
package once

import (
	"context"
	"sync"

	"github.com/saccade-run/saccade/services/caller"
)

// capacity is how many answers a memory holds. Repeats come soon, so the oldest makes room.
const capacity = 1024

// Memory holds the answers of one kind of call. The zero value is ready to use.
type Memory[T any] struct {
	// KeepErrors is for calls that may have had their effect even though they failed. Without it, a
	// repeat of a failed call is made afresh.
	KeepErrors bool

	mu    sync.Mutex
	byID  map[string]*answer[T]
	order []*answer[T]
}

type answer[T any] struct {
	id    string
	ready chan struct{}
	value T
	err   error
}

// Do makes the call, unless the same owner has made or is making one with that id. An empty id is never a repeat.
func (m *Memory[T]) Do(ctx context.Context, id string, call func() (T, error)) (T, error) {
	if id == "" {
		return call()
	}
	a, first := m.claim(caller.Owner(ctx) + "/" + id)
	if first {
		defer close(a.ready)
		if a.value, a.err = call(); a.err != nil && !m.KeepErrors {
			m.mu.Lock()
			defer m.mu.Unlock()
			m.drop(a)
		}
		return a.value, a.err
	}
	select {
	case <-a.ready:
		return a.value, a.err
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}

func (m *Memory[T]) claim(id string) (a *answer[T], first bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if known, ok := m.byID[id]; ok {
		return known, false
	}
	if m.byID == nil {
		m.byID = map[string]*answer[T]{}
	}
	if len(m.order) == capacity {
		m.drop(m.order[0])
		m.order = m.order[1:]
	}
	a = &answer[T]{id: id, ready: make(chan struct{})}
	m.byID[id], m.order = a, append(m.order, a)
	return a, true
}

// drop forgets an answer, but not a later one to the same id.
func (m *Memory[T]) drop(a *answer[T]) {
	if m.byID[a.id] == a {
		delete(m.byID, a.id)
	}
}

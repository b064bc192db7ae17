package session

import (
	"context"
	"sync"
)

// turns lets callers work on a name one at a time, and on different names side by side.
type turns struct {
	mu   sync.Mutex
	busy map[string]chan struct{}
}

// take waits for a name's turn. The function that it returns ends the turn.
func (t *turns) take(ctx context.Context, name string) (func(), error) {
	for {
		t.mu.Lock()
		over, taken := t.busy[name]
		if !taken {
			if t.busy == nil {
				t.busy = map[string]chan struct{}{}
			}
			over = make(chan struct{})
			t.busy[name] = over
		}
		t.mu.Unlock()
		if !taken {
			return func() {
				t.mu.Lock()
				defer t.mu.Unlock()
				delete(t.busy, name)
				close(over)
			}, nil
		}
		select {
		case <-over:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

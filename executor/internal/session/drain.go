package session

import (
	"context"
	"time"
)

// drainPoll is how often a draining executor looks whether its runs have ended.
const drainPoll = 50 * time.Millisecond

// Drain refuses new sessions from now on, and returns when no run is going on, or when ctx ends.
func (m *Manager) Drain(ctx context.Context) {
	m.mu.Lock()
	m.draining = true
	m.mu.Unlock()
	for m.running() {
		select {
		case <-time.After(drainPoll):
		case <-ctx.Done():
			return
		}
	}
}

// running reports whether a run holds a session whose browser is alive.
func (m *Manager) running() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	for key := range m.holds {
		if s := m.byKey[key]; s != nil && s.alive() {
			return true
		}
	}
	return len(m.starting) > 0
}

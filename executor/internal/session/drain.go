package session

import (
	"context"
	"fmt"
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

// Occupied says what a shutdown would cut off, or lose for good; "" if there is nothing.
func (m *Manager) Occupied() string {
	if m.running() {
		return "a run is going on"
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, s := range m.byKey {
		switch {
		case !s.alive() || s.unclaimed:
		case s.busy.Load() > 0:
			return fmt.Sprintf("the session %q is at work", s.name)
		case s.ephemeral || s.attached || s.kind.Headed:
			return fmt.Sprintf("the session %q is open, and would not come back as it is", s.name)
		}
	}
	return ""
}

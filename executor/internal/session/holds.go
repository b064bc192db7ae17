package session

import (
	"context"
	"time"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/fault"
)

// hold is a run's claim to a session's name. It lapses, since its orchestrator may die.
type hold struct {
	id, run    string
	disposable bool
	until      time.Time
	lapse      *time.Timer
	ended      chan struct{}
}

// Hold waits until no other run works in a session, since two would undo each other's steps.
func (m *Manager) Hold(ctx context.Context, request *pb.HoldSessionRequest) error {
	key := keyOf(ctx, request.GetName())
	for {
		busy := m.tryHold(key, request)
		if busy == nil {
			return nil
		}
		select {
		case <-busy:
		case <-ctx.Done():
			return fault.New(fault.From(ctx.Err()).Code, "another run is still working in session %q", request.GetName())
		}
	}
}

// tryHold takes the hold, or returns a channel that is closed when the one in its way has ended.
func (m *Manager) tryHold(key string, request *pb.HoldSessionRequest) <-chan struct{} {
	m.mu.Lock()
	defer m.mu.Unlock()
	if earlier := m.holds[key]; earlier != nil {
		if earlier.run != request.GetRunId() {
			return earlier.ended
		}
		earlier.lapse.Stop()
		close(earlier.ended)
	}
	term := request.GetTerm().AsDuration()
	h := &hold{id: request.GetHoldId(), run: request.GetRunId(), until: time.Now().Add(term), ended: make(chan struct{})}
	h.disposable = request.GetDisposable()
	if s := m.byKey[key]; s != nil && s.unclaimed { // a run keeps an unclaimed session only while it works in it
		s.unclaimed, h.disposable = false, true
	}
	h.lapse = time.AfterFunc(term, func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.holds[key] == h && !time.Now().Before(h.until) {
			m.endHold(key, h)
		}
	})
	m.holds[key] = h
	return nil
}

// Renew gives a hold another term, or ends it for none. It reports whether the hold still stood.
func (m *Manager) Renew(ctx context.Context, request *pb.RenewHoldRequest) bool {
	key, term := keyOf(ctx, request.GetName()), request.GetTerm().AsDuration()
	m.mu.Lock()
	defer m.mu.Unlock()
	h := m.holds[key]
	if h == nil || h.id != request.GetHoldId() {
		return false
	}
	if term > 0 {
		h.until = time.Now().Add(term)
		h.lapse.Reset(term)
		return true
	}
	if s := m.byKey[key]; s != nil && h.disposable && request.GetDiscard() {
		m.closeLater(s)
	}
	m.endHold(key, h)
	return true
}

// endHold lets the next run in. The caller holds m.mu.
func (m *Manager) endHold(key string, h *hold) {
	h.lapse.Stop()
	delete(m.holds, key)
	close(h.ended)
	if h.disposable {
		m.disclaim(key)
	}
}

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
	// lent is closed while the run waits for a person, who may then use the session.
	lent chan struct{}
}

func (h *hold) isLent() bool {
	select {
	case <-h.lent:
		return true
	default:
		return false
	}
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
	h := &hold{id: request.GetHoldId(), run: request.GetRunId(), until: time.Now().Add(term), ended: make(chan struct{}), lent: make(chan struct{})}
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

// Lend lets others act in a session that a run holds, or ends that.
func (m *Manager) Lend(ctx context.Context, request *pb.LendSessionRequest) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch h := m.holds[keyOf(ctx, request.GetName())]; {
	case h == nil || h.run != request.GetRunId() || h.isLent() == request.GetLent():
	case request.GetLent():
		close(h.lent)
	default:
		h.lent = make(chan struct{})
	}
}

// inTheWay returns a copy of the hold that keeps others from acting in a session; nil if there is none.
func (m *Manager) inTheWay(s *Session) *hold {
	m.mu.Lock()
	defer m.mu.Unlock()
	if h := m.holds[s.key]; h != nil && !h.isLent() {
		return new(*h)
	}
	return nil
}

// AwaitFree waits until no run is working in a session: its next step was chosen for the page as it is.
func (m *Manager) AwaitFree(ctx context.Context, s *Session) error {
	for h := m.inTheWay(s); h != nil; h = m.inTheWay(s) {
		select {
		case <-h.ended:
		case <-h.lent:
		case <-ctx.Done():
			return h.refusal(fault.From(ctx.Err()).Code, s)
		}
	}
	return nil
}

// CheckFree refuses a command that a run has overtaken while it waited for its turn.
func (m *Manager) CheckFree(s *Session) error {
	if h := m.inTheWay(s); h != nil {
		return h.refusal(fault.Unavailable, s)
	}
	return nil
}

func (h *hold) refusal(code fault.Code, s *Session) error {
	return fault.New(code, "run %s is working in session %q, so nothing was done", h.run, s.name).
		WithHint("Wait for it to end, pause it with `saccade runs pause %s`, or use another session.", h.run)
}

package session

import (
	"context"
	"os"
	"slices"
	"time"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/fault"
)

const (
	// unclaimedTime is how long after its last use an unclaimed session, such as a failed run's, can still be looked at.
	unclaimedTime = 5 * time.Minute
	// mostUnclaimed bounds the memory that such sessions hold.
	mostUnclaimed = 8
)

// admit takes room for a session that is about to start, until admitted is called.
// Unclaimed sessions give way, the longest unused first.
func (m *Manager) admit(key string) error {
	limit := m.limit()
	m.mu.Lock()
	if m.draining {
		m.mu.Unlock()
		return fault.New(fault.Unavailable, "the executor is shutting down, and takes no new session").WithHint("Try again.")
	}
	needed, unclaimed := m.census()
	if needed >= limit {
		m.mu.Unlock()
		return fault.New(fault.ResourceExhausted, "there is no room for another session: the executor has %d open", needed).
			WithHint("Close one (`saccade sessions` lists yours), or try again later. The setting max_sessions raises the limit.")
	}
	m.starting[key] = true
	leaving := m.unlist(unclaimed[:max(0, needed+1+len(unclaimed)-limit)])
	m.mu.Unlock()
	for _, s := range leaving {
		m.closeQuietly(s)
	}
	return nil
}

func (m *Manager) admitted(key string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.starting, key)
}

// census counts the sessions that keep their room, and lists those that would give way, the longest
// unused first. The caller holds m.mu.
func (m *Manager) census() (needed int, unclaimed []*Session) {
	for _, s := range m.byKey {
		if s.unclaimed {
			unclaimed = append(unclaimed, s)
		} else if s.alive() {
			needed++
		}
	}
	slices.SortFunc(unclaimed, func(a, b *Session) int { return time.Unix(0, a.used.Load()).Compare(time.Unix(0, b.used.Load())) })
	return needed + len(m.starting), unclaimed
}

// unlist takes sessions out of reach, for the caller to close. The caller holds m.mu.
func (m *Manager) unlist(sessions []*Session) []*Session {
	for _, s := range sessions {
		delete(m.byKey, s.key)
		m.limitIdleness(s, 0)
	}
	return sessions
}

// disclaim lets a session that its run has left close by itself. The caller holds m.mu.
func (m *Manager) disclaim(key string) {
	s := m.byKey[key]
	if s == nil || m.closed {
		return
	}
	s.unclaimed = true
	s.touch()
	if s.idleLimit == 0 || s.idleLimit > unclaimedTime {
		m.limitIdleness(s, unclaimedTime)
	}
	_, unclaimed := m.census()
	m.closeLater(unclaimed[:max(0, len(unclaimed)-mostUnclaimed)]...)
}

// closeLater frees sessions' room now, and closes them in the background. The caller holds m.mu.
func (m *Manager) closeLater(sessions ...*Session) {
	if m.closed {
		return // the shutdown closes them
	}
	for _, s := range m.unlist(sessions) {
		m.working.Go(func() { m.closeQuietly(s) })
	}
}

// Load returns how many sessions keep their room.
func (m *Manager) Load() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	needed, _ := m.census()
	return needed
}

// Status says how full the executor is, and what it has under one of the caller's names, if one is given.
func (m *Manager) Status(ctx context.Context, name string) (*pb.GetStatusResponse, error) {
	key := keyOf(ctx, name)
	status := &pb.GetStatusResponse{MaxSessions: int32(m.limit())}
	m.mu.Lock() // once for all of it, or a session could seem to be kept out by the room that it takes itself
	needed, _ := m.census()
	status.Sessions, status.Opening = int32(needed), m.starting[key]
	if s := m.byKey[key]; s != nil {
		status.SessionId = s.ID
	}
	if m.draining {
		status.MaxSessions = 0
	}
	m.mu.Unlock()
	if name == "" {
		return status, nil
	}
	downloads, err := m.DownloadDir(ctx, name)
	if err != nil {
		return nil, err
	}
	status.Profile, status.Downloads = exists(m.folders.of(ctx).profileOf(name)), exists(downloads)
	return status, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

package session

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
)

// mostRetired bounds the sessions of which we remember that they were closed for being idle.
const mostRetired = 100

func (s *Session) touch() { s.used.Store(time.Now().UnixNano()) }

func (s *Session) idleFor() time.Duration { return time.Since(time.Unix(0, s.used.Load())) }

func (s *Session) downloading() bool {
	return s.alive() && slices.ContainsFunc(s.Tabs.Downloads(tab.Mark{}), func(d *saccadev1.Download) bool {
		return d.GetState() == saccadev1.DownloadState_DOWNLOAD_STATE_IN_PROGRESS
	})
}

// limitIdleness has a session closed once it has gone unused for that long; never for 0. The caller holds m.mu.
func (m *Manager) limitIdleness(s *Session, limit time.Duration) {
	if s.idleTimer != nil {
		s.idleTimer.Stop()
	}
	if s.idleLimit = limit; limit > 0 {
		s.idleTimer = time.AfterFunc(limit-s.idleFor(), func() { m.retireIfIdle(s) })
	}
}

func (m *Manager) retireIfIdle(s *Session) {
	done, err := m.enter(caller.WithOwner(context.Background(), s.owner), s.name)
	if err != nil {
		return // the shutdown closes it
	}
	defer done()
	if s.busy.Load() > 0 || s.downloading() {
		s.touch()
	}
	m.mu.Lock()
	open := m.byKey[s.key] == s
	idle := open && s.idleLimit > 0 && s.idleFor() >= s.idleLimit
	if idle {
		delete(m.byKey, s.key)
		m.retired = append(m.retired[max(0, len(m.retired)+1-mostRetired):], s)
	} else if open {
		m.limitIdleness(s, s.idleLimit)
	}
	m.mu.Unlock()
	if idle {
		slog.Info("closing an idle session", "session", s.name)
		m.closeQuietly(s)
	}
}

// findRetired returns the session of that key if it was last closed for being idle. The caller holds m.mu.
func (m *Manager) findRetired(key string) *Session {
	if i := slices.IndexFunc(m.retired, func(s *Session) bool { return s.key == key }); i >= 0 {
		return m.retired[i]
	}
	return nil
}

func (m *Manager) forgetRetired(key string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.retired = slices.DeleteFunc(m.retired, func(s *Session) bool { return s.key == key })
}

func (s *Session) retirement() error {
	fate := "its logins are kept"
	if s.ephemeral {
		fate = "its cookies ended with it"
	}
	return fault.New(fault.BrowserNotRunning, "the session %q was closed after %s without a command; %s", s.name, s.idleLimit, fate).
		WithHint("Open it again with `saccade%s open URL`. The setting idle_timeout changes the time.", inputs.SessionOption(s.name))
}

// Package session keeps an executor's sessions: which browser each is in, and what must outlast a call.
package session

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
)

// Manager opens and closes sessions.
type Manager struct {
	folders  folders
	browsers browsers
	names    turns
	// limit gives the most sessions that may be open.
	limit func() int
	// swept is closed when the leftovers of a crash are gone.
	swept chan struct{}
	// working counts the openings and closings under way.
	working sync.WaitGroup

	mu      sync.Mutex
	byKey   map[string]*Session
	retired []*Session
	holds   map[string]*hold
	// starting has the keys of the sessions that have been given room, while they open.
	starting map[string]bool
	draining bool
	closed   bool
}

// NewManager returns a manager that keeps its files under a folder, and no more sessions than limit says.
func NewManager(dir string, limit func() int) *Manager {
	m := &Manager{
		folders: folders(dir), limit: limit, swept: make(chan struct{}),
		byKey: map[string]*Session{}, holds: map[string]*hold{}, starting: map[string]bool{},
	}
	m.browsers.shared = map[string]*sharedBrowser{}
	m.working.Go(func() {
		m.folders.sweep()
		close(m.swept)
	})
	return m
}

// DownloadDir returns the folder of a session's downloads.
func (m *Manager) DownloadDir(ctx context.Context, name string) (string, error) {
	return m.folders.of(ctx).downloadsOf(name), inputs.SessionName(name)
}

// enter waits for the turn to open or close a session. The function that it returns ends the turn.
func (m *Manager) enter(ctx context.Context, name string) (func(), error) {
	if err := inputs.SessionName(name); err != nil {
		return nil, err
	}
	select {
	case <-m.swept:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	release, err := m.names.take(ctx, keyOf(ctx, name))
	if err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed {
		release()
		return nil, fault.New(fault.Unavailable, "the executor is shutting down").WithHint("Try again.")
	}
	m.working.Add(1)
	return func() {
		release()
		m.working.Done()
	}, nil
}

// Open returns the session of that name, and whether it had to be opened.
func (m *Manager) Open(ctx context.Context, name string, options *saccadev1.SessionOptions, settings config.Config, limits Limits) (*Session, bool, error) {
	done, err := m.enter(ctx, name)
	if err != nil {
		return nil, false, err
	}
	defer done()
	m.mu.Lock()
	key := keyOf(ctx, name)
	s := cmp.Or(m.byKey[key], m.findRetired(key))
	m.mu.Unlock()
	wanted, err := planFor(ctx, options, settings, s)
	if err == nil {
		wanted, err = limits.shape(wanted, s)
	}
	if err != nil {
		return nil, false, err
	}
	if s != nil && s.alive() {
		if fits, err := s.fits(wanted); err != nil {
			return nil, false, err
		} else if fits {
			m.keep(s, settings)
			return s, false, cmp.Or(s.setViewport(ctx, options), s.Limit(ctx, limits))
		}
	}
	var mocked []*saccadev1.Mock // they outlast a change of browser, and must not lapse unnoticed
	if s != nil {
		mocked = s.Tabs.Mocks.All()
		if err := m.close(s); err != nil {
			return nil, false, err
		}
	}
	if err := m.admit(key); err != nil {
		return nil, false, err
	}
	defer m.admitted(key)
	if s, err = m.startLimited(ctx, name, wanted, options, settings, limits); err != nil {
		return nil, false, err
	}
	m.forgetRetired(key)
	m.keep(s, settings)
	return s, true, s.Tabs.Mock(ctx, mocked, false)
}

func (m *Manager) keep(s *Session, settings config.Config) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.byKey[s.key] = s
	delete(m.starting, s.key)
	s.touch()
	if !s.unclaimed {
		m.limitIdleness(s, s.mayIdle(settings))
	}
}

// Named returns the caller's open session of that name; nil if there is none.
func (m *Manager) Named(ctx context.Context, name string) *Session {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.byKey[keyOf(ctx, name)]
}

// Get returns the open session of that id.
func (m *Manager) Get(id string) (*Session, error) {
	name, _, _ := strings.Cut(id, "/")
	key := id[:max(0, strings.LastIndex(id, "/"))]
	m.mu.Lock()
	defer m.mu.Unlock()
	if s := m.byKey[key]; s != nil && s.ID == id {
		s.touch()
		return s, nil
	}
	if s := m.findRetired(key); s != nil {
		return nil, s.retirement()
	}
	return nil, fault.New(fault.SessionNotFound, "the session %q is not open", name).WithHint("Open it with `saccade open URL`.")
}

func (m *Manager) open() []*Session {
	m.mu.Lock()
	defer m.mu.Unlock()
	var open []*Session
	for _, s := range m.byKey {
		open = append(open, s)
	}
	return open
}

// List returns the caller's open sessions and the stored profiles by name, and the ids of the open ones.
func (m *Manager) List(ctx context.Context) ([]*saccadev1.Session, map[string]string) {
	var listed []*saccadev1.Session
	ids := map[string]string{}
	for _, s := range m.open() {
		if s.owner == caller.Owner(ctx) {
			listed, ids[s.name] = append(listed, s.Describe()), s.ID
		}
	}
	for _, name := range m.folders.of(ctx).stored() {
		if _, open := ids[name]; !open {
			listed = append(listed, &saccadev1.Session{Name: name})
		}
	}
	slices.SortFunc(listed, func(a, b *saccadev1.Session) int { return strings.Compare(a.GetName(), b.GetName()) })
	return listed, ids
}

// Close closes a session and, with erase, deletes its profile and downloads. It reports whether there
// was anything to close or delete.
func (m *Manager) Close(ctx context.Context, name string, erase bool) (bool, error) {
	done, err := m.enter(ctx, name)
	if err != nil {
		return false, err
	}
	defer done()
	m.forgetRetired(keyOf(ctx, name))
	s := m.Named(ctx, name)
	found := s != nil
	if found {
		s.flush(ctx)
		err = m.close(s)
	}
	if !erase {
		return found, err
	}
	for _, dir := range []string{m.folders.of(ctx).profileOf(name), m.folders.of(ctx).downloadsOf(name)} {
		if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		found = true
		if err := os.RemoveAll(dir); err != nil {
			return true, fault.New(fault.StorageFailed, "cannot delete the session: %w", err).WithHint("Check the folder's permissions.")
		}
	}
	return found, nil
}

func (m *Manager) close(s *Session) error {
	m.mu.Lock()
	if m.byKey[s.key] == s {
		delete(m.byKey, s.key)
		m.limitIdleness(s, 0)
	}
	m.mu.Unlock()
	return s.end()
}

// closeQuietly is close for when no caller is there to be told.
func (m *Manager) closeQuietly(s *Session) {
	if err := m.close(s); err != nil {
		slog.Error("closing a session", "session", s.name, "error", err)
	}
}

// Shutdown closes every session, and returns when no browser of ours is left.
func (m *Manager) Shutdown() {
	m.mu.Lock()
	m.closed = true
	m.mu.Unlock()
	m.working.Wait()
	var closing sync.WaitGroup
	for _, s := range m.open() {
		closing.Go(func() { m.closeQuietly(s) })
	}
	closing.Wait()
	m.browsers.shutdown()
	_ = os.RemoveAll(m.folders.scratch())
}

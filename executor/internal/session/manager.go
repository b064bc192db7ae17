// Package session keeps an executor's sessions: which browser each is in, and what must outlast a call.
package session

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/saccade-run/saccade/executor/internal/chromium"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
)

// Manager opens and closes sessions.
type Manager struct {
	dir      string
	browsers browsers
	names    turns

	mu     sync.Mutex
	byName map[string]*Session
	closed bool
}

// NewManager returns a manager that keeps its files under a folder.
func NewManager(dir string) *Manager {
	m := &Manager{dir: dir, byName: map[string]*Session{}}
	m.browsers.scratch = m.scratchDir()
	_ = os.RemoveAll(m.scratchDir()) // whatever is there, a crash has left
	return m
}

func (m *Manager) profilesDir() string { return filepath.Join(m.dir, "profiles") }
func (m *Manager) scratchDir() string  { return filepath.Join(m.dir, "scratch") }

// DownloadDir returns the folder of a session's downloads.
func (m *Manager) DownloadDir(name string) (string, error) {
	return filepath.Join(m.dir, "downloads", name), inputs.SessionName(name)
}

// Open returns the session of that name, and whether it had to be opened.
func (m *Manager) Open(ctx context.Context, name string, options *saccadev1.SessionOptions, settings config.Config) (*Session, bool, error) {
	if err := inputs.SessionName(name); err != nil {
		return nil, false, err
	}
	headed := settings.Bool(config.Headed)
	executable, err := chromium.Find(settings.String(config.Browser), settings.String(config.Channel), headed)
	if err != nil {
		return nil, false, err
	}
	kind := browserKind{executable, headed}
	release, err := m.names.take(ctx, name)
	if err != nil {
		return nil, false, err
	}
	defer release()
	if s := m.Named(name); s != nil {
		if s.kind == kind && s.browser.Alive() {
			return s, false, s.setViewport(ctx, options)
		}
		m.close(s)
	}
	s, err := m.start(ctx, name, kind, options)
	if err != nil {
		return nil, false, err
	}
	m.mu.Lock()
	closed := m.closed
	m.byName[name] = s
	m.mu.Unlock()
	if closed {
		m.close(s)
		return nil, false, fault.New(fault.Unavailable, "the executor is shutting down").WithHint("Try again.")
	}
	return s, true, nil
}

// Named returns the open session of that name; nil if there is none.
func (m *Manager) Named(name string) *Session {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.byName[name]
}

// Get returns the open session of that id.
func (m *Manager) Get(id string) (*Session, error) {
	name, _, _ := strings.Cut(id, "/")
	if s := m.Named(name); s != nil && s.ID == id {
		return s, nil
	}
	return nil, fault.New(fault.SessionNotFound, "the session %q is not open", name).WithHint("Open it with `saccade open URL`.")
}

func (m *Manager) open() []*Session {
	m.mu.Lock()
	defer m.mu.Unlock()
	var open []*Session
	for _, s := range m.byName {
		open = append(open, s)
	}
	return open
}

// List returns the open sessions and the stored profiles by name, and the ids of the open ones.
func (m *Manager) List() ([]*saccadev1.Session, map[string]string) {
	var listed []*saccadev1.Session
	ids := map[string]string{}
	for _, s := range m.open() {
		listed, ids[s.name] = append(listed, s.Describe()), s.ID
	}
	stored, _ := os.ReadDir(m.profilesDir()) // there may be none yet
	for _, entry := range stored {
		if _, open := ids[entry.Name()]; !open && entry.IsDir() {
			listed = append(listed, &saccadev1.Session{Name: entry.Name()})
		}
	}
	slices.SortFunc(listed, func(a, b *saccadev1.Session) int { return strings.Compare(a.GetName(), b.GetName()) })
	return listed, ids
}

// Close closes a session and, with erase, deletes its profile and downloads. It reports whether there
// was anything to close or delete.
func (m *Manager) Close(ctx context.Context, name string, erase bool) (bool, error) {
	downloads, err := m.DownloadDir(name)
	if err != nil {
		return false, err
	}
	release, err := m.names.take(ctx, name)
	if err != nil {
		return false, err
	}
	defer release()
	s := m.Named(name)
	if s != nil {
		m.close(s)
	}
	found := s != nil
	if !erase {
		return found, nil
	}
	for _, dir := range []string{filepath.Join(m.profilesDir(), name), downloads} {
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

func (m *Manager) close(s *Session) {
	m.mu.Lock()
	if m.byName[s.name] == s {
		delete(m.byName, s.name)
	}
	m.mu.Unlock()
	s.end()
}

// Shutdown closes every session, and returns when no browser of ours is left.
func (m *Manager) Shutdown() {
	m.mu.Lock()
	m.closed = true
	m.mu.Unlock()
	var closing sync.WaitGroup
	for _, s := range m.open() {
		closing.Go(func() { m.close(s) })
	}
	closing.Wait()
	m.browsers.shutdown()
}

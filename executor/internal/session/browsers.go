package session

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/saccade-run/saccade/executor/internal/chromium"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/home"
)

// browserKind is what two sessions must agree on to share a browser.
type browserKind struct {
	executable string
	headed     bool
}

// browsers holds the browsers that private sessions share, one of each kind.
type browsers struct {
	scratch  string
	starting turns

	mu     sync.Mutex
	shared map[browserKind]*sharedBrowser
}

type sharedBrowser struct {
	*tab.Browser
	process *chromium.Process
	dir     string
}

func (s *sharedBrowser) end() {
	s.process.Kill()
	_ = os.RemoveAll(s.dir)
}

func (b *browsers) get(ctx context.Context, kind browserKind) (*tab.Browser, error) {
	release, err := b.starting.take(ctx, fmt.Sprint(kind))
	if err != nil {
		return nil, err
	}
	defer release()
	b.mu.Lock()
	running := b.shared[kind]
	b.mu.Unlock()
	if running != nil {
		if running.Alive() {
			return running.Browser, nil
		}
		running.end()
	}
	dir := filepath.Join(b.scratch, "browser-"+rand.Text()[:8])
	if err := home.MakePrivate(dir); err != nil {
		return nil, err
	}
	process, err := chromium.Start(ctx, chromium.Options{Executable: kind.executable, Headed: kind.headed, ProfileDir: dir})
	if err != nil {
		_ = os.RemoveAll(dir)
		return nil, err
	}
	running = &sharedBrowser{tab.Own(process.Conn), process, dir}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.shared == nil {
		b.shared = map[browserKind]*sharedBrowser{}
	}
	b.shared[kind] = running
	return running.Browser, nil
}

func (b *browsers) shutdown() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, running := range b.shared {
		running.end()
	}
	b.shared = nil
}

// start opens a session: a private one as a context in a shared browser, any other in a browser of its own.
func (m *Manager) start(ctx context.Context, name string, kind browserKind, options *saccadev1.SessionOptions) (*Session, error) {
	s := newSession(name, kind, options.GetEphemeral(), m.scratchDir())
	setUp := tab.Options{Viewport: options.GetViewport(), KeepViewport: options.GetKeepViewport()}
	if setUp.Viewport == nil && !setUp.KeepViewport && !kind.headed {
		setUp.Viewport = tab.UsualViewport
	}
	var err error
	if setUp.DownloadDir, err = m.DownloadDir(name); err != nil {
		return nil, err
	}
	if s.ephemeral {
		if s.browser, err = m.browsers.get(ctx, kind); err != nil {
			return nil, err
		}
		s.Tabs, err = s.browser.Private(ctx, setUp)
		return s, err
	}
	dir := filepath.Join(m.profilesDir(), name)
	if err := home.MakePrivate(dir); err != nil {
		return nil, err
	}
	if s.process, err = chromium.Start(ctx, chromium.Options{Executable: kind.executable, Headed: kind.headed, ProfileDir: dir, FirstTab: true}); err != nil {
		return nil, err
	}
	s.browser = tab.Own(s.process.Conn)
	if s.Tabs, err = s.browser.Profile(ctx, setUp); err != nil {
		s.process.Close()
		return nil, err
	}
	return s, nil
}

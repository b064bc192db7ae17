package session

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/saccade-run/saccade/executor/internal/chromium"
	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/tab"
	"github.com/saccade-run/saccade/services/home"
)

// browsers holds the browsers that sessions share: one of each kind for the private sessions, and one
// connection to each that somebody else runs.
type browsers struct {
	starting turns
	ending   sync.WaitGroup

	mu     sync.Mutex
	shared map[string]*sharedBrowser
}

type sharedBrowser struct {
	*tab.Browser
	key string
	end func()

	users  int
	unused *time.Timer
}

// private returns the browser of that kind for private sessions. Give it back with release.
func (b *browsers) private(ctx context.Context, kind chromium.Kind, place folders) (*sharedBrowser, error) {
	return b.acquire(ctx, fmt.Sprint(kind), func() (*tab.Browser, func(), error) {
		dir := filepath.Join(place.scratch(), "browser-"+rand.Text()[:8])
		if err := home.MakePrivate(dir); err != nil {
			return nil, nil, err
		}
		process, err := chromium.Start(ctx, chromium.Options{Kind: kind, Owner: string(place), ProfileDir: dir})
		if err != nil {
			_ = os.RemoveAll(dir)
			return nil, nil, err
		}
		return tab.Own(process.Conn), func() {
			process.Kill()
			_ = os.RemoveAll(dir)
		}, nil
	})
}

// visited returns the connection to a running browser. Give it back with release.
func (b *browsers) visited(ctx context.Context, endpoint devtools.Endpoint) (*sharedBrowser, error) {
	return b.acquire(ctx, endpoint.Identity(), func() (*tab.Browser, func(), error) {
		conn, err := endpoint.Dial(ctx)
		if err != nil {
			return nil, nil, err
		}
		browser, err := tab.Visit(ctx, conn)
		if err != nil {
			conn.Close()
		}
		return browser, conn.Close, err
	})
}

func (b *browsers) acquire(ctx context.Context, key string, start func() (*tab.Browser, func(), error)) (*sharedBrowser, error) {
	done, err := b.starting.take(ctx, key)
	if err != nil {
		return nil, err
	}
	defer done()
	b.mu.Lock()
	for _, known := range b.shared {
		if !known.Alive() {
			b.drop(known)
		}
	}
	if running := b.shared[key]; running != nil {
		running.users++
		b.mu.Unlock()
		return running, nil
	}
	b.mu.Unlock()
	started := &sharedBrowser{key: key, users: 1}
	if started.Browser, started.end, err = start(); err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.shared[key] = started
	return started, nil
}

// release gives a browser back. One that nobody uses ends after linger, unless that is 0.
func (b *browsers) release(running *sharedBrowser, linger time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if running.unused != nil {
		running.unused.Stop()
	}
	if running.users--; running.users > 0 || linger == 0 {
		return
	}
	running.unused = time.AfterFunc(linger, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if running.users == 0 {
			b.drop(running)
		}
	})
}

func (b *browsers) drop(running *sharedBrowser) {
	if b.shared[running.key] == running {
		delete(b.shared, running.key)
		b.ending.Go(running.end)
	}
}

func (b *browsers) shutdown() {
	b.mu.Lock()
	for _, running := range b.shared {
		b.drop(running)
	}
	b.mu.Unlock()
	b.ending.Wait()
}

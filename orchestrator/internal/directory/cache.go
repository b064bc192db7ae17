package directory

import (
	"context"
	"sync"

	"github.com/saccade-run/saccade/services/caller"
)

// mostCached bounds the cache, for it does not hear of sessions that close by themselves.
const mostCached = 4096

// cache keeps the store, and the search for a session, off the path of a command. An entry that is out
// of date does no harm: its id names one opening, which the executor then no longer knows.
type cache struct {
	mu       sync.Mutex
	sessions map[cacheKey]Session
}

type cacheKey struct{ owner, name string }

func (c *cache) get(ctx context.Context, name string) (Session, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	session, ok := c.sessions[cacheKey{caller.Owner(ctx), name}]
	return session, ok
}

func (c *cache) remember(ctx context.Context, session Session) Session {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.sessions == nil || len(c.sessions) >= mostCached {
		c.sessions = map[cacheKey]Session{}
	}
	c.sessions[cacheKey{caller.Owner(ctx), session.Name}] = session
	return session
}

func (c *cache) forget(ctx context.Context, name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.sessions, cacheKey{caller.Owner(ctx), name})
}

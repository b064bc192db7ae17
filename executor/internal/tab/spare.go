package tab

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/executor/internal/fence"
)

const sparePatience = 30 * time.Second

// spare is a private group with one blank tab, which nobody has used. It saves the next session the
// start of a renderer.
type spare struct {
	mu    sync.Mutex
	timer *time.Timer
	group *Group
}

// Restock makes a spare after a pause, in place of any that was to be made. Sessions that follow each other
// closely therefore do not compete with the making of one.
func (b *Browser) Restock(pause time.Duration) {
	s := &b.spare
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timer == nil {
		s.timer = time.AfterFunc(pause, b.makeSpare)
	}
	s.timer.Reset(pause)
}

// makeSpare holds the lock, so that a session waits for one that is half made and does not start another.
func (b *Browser) makeSpare() {
	s := &b.spare
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.group != nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), sparePatience)
	defer cancel()
	var err error
	s.group, err = b.newPrivate(ctx, Options{Viewport: UsualViewport, Fence: &fence.Fence{}})
	slog.Debug("spare session made", "error", err) // a session can do without
}

// takeSpare returns the spare with those options, or nil if there is none that can have them.
func (b *Browser) takeSpare(options Options) *Group {
	// These are set before a tab's first page.
	if options.Fence.Proxy() != "" || options.Fence.LimitsOrigins() || !proto.Equal(options.Viewport, UsualViewport) {
		return nil
	}
	s := &b.spare
	s.mu.Lock()
	g := s.group
	s.group = nil
	s.mu.Unlock()
	if g == nil {
		return nil
	}
	b.mu.Lock()
	g.options = options
	sound := len(g.tabs) == 1 && !g.tabs[0].state.Crashed
	b.mu.Unlock()
	if !sound {
		g.Close()
		return nil
	}
	return g
}

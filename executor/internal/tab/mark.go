package tab

import (
	"time"
)

// Mark is a moment in a group's life, from which to tell what an action has set off.
type Mark struct {
	Time                          time.Time
	opened, turnedAway, downloads int
}

// Mark returns the present moment.
func (g *Group) Mark() Mark {
	g.browser.mu.Lock()
	defer g.browser.mu.Unlock()
	return Mark{time.Now(), g.opened, g.turnedAway, len(g.downloads)}
}

// OpenedSince returns the newest tab that has opened since then, and whether any has. The tab is nil
// if they have all closed again.
func (g *Group) OpenedSince(mark Mark) (*Tab, bool) {
	g.browser.mu.Lock()
	defer g.browser.mu.Unlock()
	if n := len(g.tabs); n > 0 && g.tabs[n-1].serial > mark.opened {
		return g.tabs[n-1], true
	}
	return nil, g.opened > mark.opened
}

// TurnedAwaySince reports whether a new tab has been closed for want of room since then.
func (g *Group) TurnedAwaySince(mark Mark) bool {
	g.browser.mu.Lock()
	defer g.browser.mu.Unlock()
	return g.turnedAway > mark.turnedAway
}

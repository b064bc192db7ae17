package tab

import (
	"slices"
	"time"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const (
	// mostWrites bounds the writes that a session remembers, and mostTexts the texts.
	mostWrites, mostTexts = 500, 32
	// shortestText is in bytes. Anything shorter is in most requests by chance.
	shortestText = 3
)

// DeedKind is how an action may bear on a server.
type DeedKind int

// The kinds of deed.
const (
	// Looking follows a link, scrolls or the like.
	Looking DeedKind = iota
	Typing
	// Choosing ticks or selects.
	Choosing
	Pressing
)

// Deed is an action, to which the writes that follow it are put down.
type Deed struct {
	// Run is empty for a single command.
	Run  string
	Kind DeedKind
	// Text is what it types.
	Text string

	// ended is zero while it is under way. It is guarded by the browser's lock.
	ended time.Time
}

// ledger follows what becomes of a session's writes. It is guarded by the browser's lock.
type ledger struct {
	writes []*write
	count  int32
	deed   *Deed
	// texts is what has been typed into the page, and unsent those of them that no request has carried yet.
	texts, unsent []string
	// unwritten is the latest deed that may have changed something, until a write or another page follows it.
	unwritten *Deed
	// habits holds the shapes and the endpoints of the requests that the page has made by itself.
	habits map[string]bool
}

// BeginDeed puts the writes from now on down to a deed, until the next.
func (g *Group) BeginDeed(deed *Deed) {
	g.browser.mu.Lock()
	defer g.browser.mu.Unlock()
	l := &g.writes
	if l.deed = deed; deed.Kind != Looking {
		l.unwritten = deed
	}
	if len(deed.Text) >= shortestText {
		l.texts, l.unsent = keepLast(l.texts, deed.Text, mostTexts), keepLast(l.unsent, deed.Text, mostTexts)
	}
}

// EndDeed notes that a deed's receipt has been given.
func (g *Group) EndDeed(deed *Deed) {
	g.browser.mu.Lock()
	defer g.browser.mu.Unlock()
	deed.ended = time.Now()
}

// LastDeed returns the latest deed and when it ended; nil if there has been none.
func (g *Group) LastDeed() (*Deed, time.Time) {
	g.browser.mu.Lock()
	defer g.browser.mu.Unlock()
	if g.writes.deed == nil {
		return nil, time.Time{}
	}
	return g.writes.deed, g.writes.deed.ended
}

// Unwritten reports whether the page has been given something that it has not passed on.
func (g *Group) Unwritten() bool {
	g.browser.mu.Lock()
	defer g.browser.mu.Unlock()
	return g.writes.unwritten != nil || len(g.writes.unsent) > 0
}

// Writes returns the writes of some deeds as they stand, oldest first.
func (g *Group) Writes(of func(*Deed) bool) (found []*saccadev1.Write) {
	g.browser.mu.Lock()
	defer g.browser.mu.Unlock()
	for _, w := range g.writes.writes {
		if of(w.deed) && !w.ignored {
			found = append(found, &saccadev1.Write{Number: w.number, Request: w.label, State: w.state, Status: int32(w.status), Error: w.failure})
		}
	}
	return found
}

// Carried reports whether a write of a deed's has passed on the text that it typed.
func (g *Group) Carried(deed *Deed) bool {
	g.browser.mu.Lock()
	defer g.browser.mu.Unlock()
	return slices.ContainsFunc(g.writes.writes, func(w *write) bool { return w.deed == deed && !w.ignored && w.carries(deed.Text) })
}

func (l *ledger) add(w *write) {
	l.count++
	w.number, w.state = l.count, saccadev1.WriteState_WRITE_STATE_PENDING
	l.writes = keepLast(l.writes, w, mostWrites)
	if !w.ignored {
		l.unwritten = nil
	}
}

// abandoned settles a write that the page gave up on, or left behind, before its answer came.
func (l *ledger) abandoned(w *write) {
	if w == nil || w.state != saccadev1.WriteState_WRITE_STATE_PENDING {
		return
	}
	superseded := slices.ContainsFunc(l.writes, func(later *write) bool {
		return later.number > w.number && (later.endpoint == w.endpoint || later.form && later.deed == w.deed)
	})
	// Pages drop what they sent about a link as they follow it, and a suggestion's request at the next key.
	w.ignored = w.ignored || superseded || w.deed.Kind == Looking || w.deed.Kind == Typing && l.deed.Kind != Looking
	w.dropped("the page did not wait for the answer")
}

func (l *ledger) pageLeft() { l.texts, l.unsent, l.unwritten, l.habits = nil, nil, nil, nil }

func keepLast[T any](list []T, item T, most int) []T {
	return append(list[max(0, len(list)+1-most):], item)
}

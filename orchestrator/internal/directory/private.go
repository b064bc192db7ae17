package directory

import (
	"context"
	"log/slog"
	"slices"
	"time"
)

const (
	// lingerTime is how long after its last use a failed run's session can still be looked at.
	lingerTime = 5 * time.Minute
	// maxLingering bounds the memory that such sessions hold. The oldest makes room.
	maxLingering = 8
	closeTimeout = 5 * time.Second
)

// linger is a private session that closes by itself.
type linger struct {
	name  string
	timer *time.Timer
}

// Discard closes a private session in the background.
func (d *Directory) Discard(name string) {
	d.closing.Go(func() { d.CloseQuietly(name) })
}

// Linger keeps a private session open until it has gone unused for a while.
func (d *Directory) Linger(name string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.lingers) == maxLingering {
		oldest := d.lingers[0].name
		d.stopLingering(oldest)
		d.Discard(oldest)
	}
	d.lingers = append(d.lingers, &linger{name, time.AfterFunc(lingerTime, func() { d.CloseQuietly(name) })})
}

// Shutdown closes the lingering sessions, which nobody would close afterwards.
func (d *Directory) Shutdown() {
	d.mu.Lock()
	for _, l := range d.lingers {
		l.timer.Stop()
		d.Discard(l.name)
	}
	d.lingers = nil
	d.mu.Unlock()
	d.closing.Wait()
}

// CloseQuietly closes a session that nobody is waiting to hear of.
func (d *Directory) CloseQuietly(name string) {
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	if _, err := d.Close(ctx, name, false); err != nil {
		slog.Warn("a session could not be closed", "session", name, "error", err)
	}
}

// prolong restarts a lingering session's time. The caller holds the lock.
func (d *Directory) prolong(name string) {
	for _, l := range d.lingers {
		if l.name == name {
			l.timer.Reset(lingerTime)
		}
	}
}

// stopLingering forgets that a session lingers. The caller holds the lock.
func (d *Directory) stopLingering(name string) {
	if i := slices.IndexFunc(d.lingers, func(l *linger) bool { return l.name == name }); i >= 0 {
		d.lingers[i].timer.Stop()
		d.lingers = slices.Delete(d.lingers, i, i+1)
	}
}

package host

import (
	"context"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home"
	"github.com/saccade-run/saccade/services/socket"
)

const (
	// handover is how long a predecessor may take to finish shutting down.
	handover = 15 * time.Second
	retry    = 5 * time.Millisecond
)

// held keeps the locks from the garbage collector. Only the end of the process releases them, which
// is how a client knows that a daemon is gone.
var held []*flock.Flock

// ClaimSocket makes this process the home's daemon, for the rest of its life.
func ClaimSocket(ctx context.Context, h home.Home) error {
	return claim(ctx, h, h.DaemonLock())
}

// ClaimBrowsers makes this process the only one to use the home's profiles, for the rest of its life.
func ClaimBrowsers(ctx context.Context, h home.Home) error {
	return claim(ctx, h, filepath.Join(h.Dir, "browsers.lock"))
}

func claim(ctx context.Context, h home.Home, file string) error {
	if err := home.MakePrivate(h.Dir); err != nil {
		return err
	}
	lock := flock.New(file)
	giveUp := time.Now().Add(handover)
	for {
		locked, err := lock.TryLock()
		if err != nil {
			return fault.New(fault.StorageFailed, "cannot lock the home: %w", err).
				WithHint("Check its permissions, or set SACCADE_HOME to another place.")
		}
		if locked {
			held = append(held, lock)
			return nil
		}
		// A holder that no longer answers is on its way out, and worth waiting for.
		if socket.Answers(h.Socket()) || time.Now().After(giveUp) {
			return fault.New(fault.Unavailable, "another saccaded is using %s", h.Dir).
				WithHint("Stop it (`saccade daemon stop`), or set SACCADE_HOME to another place.")
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(retry):
		}
	}
}

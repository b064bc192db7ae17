package directory

import (
	"context"
	"crypto/rand"
	"log/slog"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
)

// A hold outlasts its orchestrator by that many leases, so that it is still there when the run is resumed.
const (
	leasesPerTerm = 3
	shortestTerm  = 30 * time.Second
)

// Claim is a run's wish to have a session to itself.
type Claim struct {
	Session, Run string
	// Disposable is set for a session that is the run's alone, and closes by itself some time after it.
	Disposable bool
}

// Hold is a claim that has been granted. The executor keeps it, so it binds every orchestrator.
type Hold struct {
	claim     Claim
	directory *Directory
	// ctx has the run's owner, and does not end.
	ctx  context.Context
	term time.Duration

	id           string
	at           spot
	stopRenewing func()
}

// Reserve waits until no other run works in the session, since two would undo each other's steps.
// A run that is being resumed takes its own hold over at once.
func (d *Directory) Reserve(ctx context.Context, claim Claim) (*Hold, error) {
	settings, _ := d.config.For(nil) // a caller that brings its own settings is not failed for ours
	h := &Hold{claim: claim, directory: d, ctx: context.WithoutCancel(ctx), term: max(shortestTerm, leasesPerTerm*settings.Duration(config.RunLease))}
	for try := 1; ; try++ {
		at, err := d.place(ctx, claim.Session, claim.Disposable)
		if err != nil {
			return nil, err
		}
		err = h.take(ctx, at)
		if fault.Is(err, fault.Unavailable) && d.fleet != nil && try < mostTries {
			continue
		} else if err != nil {
			return nil, err
		}
		if d.fleet == nil || claim.Disposable {
			return h, nil
		}
		// The session may have moved while another run was waited for.
		stored, err := d.recorded(ctx, claim.Session)
		if err == nil && stored.Executor == at.GetExecutorId() {
			return h, nil
		}
		h.Release()
		if err != nil {
			return nil, err
		}
	}
}

func (h *Hold) take(ctx context.Context, at spot) error {
	id := rand.Text()
	_, err := at.Client.HoldSession(ctx, &executorpb.HoldSessionRequest{
		Name: h.claim.Session, RunId: h.claim.Run, HoldId: id, Term: durationpb.New(h.term), Disposable: h.claim.Disposable,
	})
	if err != nil {
		h.directory.closing.Go(func() { h.end(at, id, false) }) // only the answer may have been lost
		if code := fault.From(err).Code; code == fault.Timeout || code == fault.Cancelled {
			return fault.New(code, "another run is still working in session %q", h.claim.Session).
				WithHint("Wait for it to end, or use another session.")
		}
		return err
	}
	renewing, stop := context.WithCancel(h.ctx)
	h.id, h.at, h.stopRenewing = id, at, stop
	go h.renew(renewing, at, id)
	return nil
}

// follow takes the hold to the executor on which its session is about to open, if that is another.
func (h *Hold) follow(ctx context.Context, at spot) error {
	if h == nil || at.GetExecutorId() == h.at.GetExecutorId() {
		return nil
	}
	left, id := h.at, h.id
	h.stopRenewing()
	h.directory.closing.Go(func() { h.end(left, id, false) })
	return h.take(ctx, at)
}

func (h *Hold) renew(ctx context.Context, at spot, id string) {
	pace := h.term / 4
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pace):
		}
		asking, cancel := context.WithTimeout(ctx, pace)
		renewed, err := at.Client.RenewHold(asking, &executorpb.RenewHoldRequest{Name: h.claim.Session, HoldId: id, Term: durationpb.New(h.term)})
		cancel()
		if err == nil && !renewed.GetHeld() {
			return
		}
	}
}

// end reports whether the hold still stood.
func (h *Hold) end(at spot, id string, discard bool) bool {
	ctx, cancel := context.WithTimeout(h.ctx, closeTimeout)
	defer cancel()
	ended, err := at.Client.RenewHold(ctx, &executorpb.RenewHoldRequest{Name: h.claim.Session, HoldId: id, Discard: discard})
	if err != nil {
		slog.WarnContext(ctx, "a run's hold on its session is left to lapse", "session", h.claim.Session, "error", err)
	}
	return ended.GetHeld()
}

// Lend lets other callers act in the session, or ends that.
func (h *Hold) Lend(ctx context.Context, lent bool) error {
	_, err := h.at.Client.LendSession(ctx, &executorpb.LendSessionRequest{Name: h.claim.Session, RunId: h.claim.Run, Lent: lent})
	return err
}

// HandOver leaves the hold standing, for the orchestrator that carries the run on.
func (h *Hold) HandOver() { h.stopRenewing() }

// Release lets the next run in.
func (h *Hold) Release() {
	h.stopRenewing()
	h.end(h.at, h.id, false)
}

// Abandon is Release for a run that did not start. It closes the session if the run opened it.
func (h *Hold) Abandon(session Session) {
	if session.Created && !h.claim.Disposable {
		h.directory.closeQuietly(h.ctx, session.Name)
	}
	h.Discard()
}

// Discard is Release, and closes a disposable session. Its room is free on return. It does nothing once
// another orchestrator has taken the hold over.
func (h *Hold) Discard() {
	h.stopRenewing()
	if held := h.end(h.at, h.id, h.claim.Disposable); !held || !h.claim.Disposable {
		return
	}
	d := h.directory
	d.cache.forget(h.ctx, h.claim.Session)
	d.closing.Go(func() {
		ctx, cancel := context.WithTimeout(h.ctx, closeTimeout)
		defer cancel()
		d.vacate(ctx, h.claim.Session, h.at)
	})
}

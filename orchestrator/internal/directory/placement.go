package directory

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
)

// mostTries bounds the choosing of an executor, which starts again when others were quicker to fill it.
const mostTries = 6

// spot is where a name stands.
type spot struct {
	// report is the executor's, if it answered.
	report
	// stored is the store's record; its Executor is empty if there is none.
	stored store.Placement
}

func (s spot) reachable() bool { return s.GetStatusResponse != nil }

// locate finds the executor of a name. For one that has none, it gives the executor with the most room.
func (d *Directory) locate(ctx context.Context, name string) (spot, error) {
	if d.fleet == nil {
		status, err := d.executors.Client.GetStatus(ctx, &executorpb.GetStatusRequest{Name: name})
		return spot{report: report{d.executors, status}}, err
	}
	stored, err := d.recorded(ctx, name)
	if err != nil {
		return spot{}, err
	}
	if stored.Executor != "" {
		r, _ := d.fleet.reach(ctx, stored.Executor, name)
		return spot{r, stored}, ctx.Err()
	}
	r, err := d.choose(ctx, name)
	return spot{report: r}, err
}

// home is locate for a caller that needs the executor.
func (d *Directory) home(ctx context.Context, name string) (spot, error) {
	at, err := d.locate(ctx, name)
	if err == nil && !at.reachable() {
		err = unreachable(at.stored)
	}
	return at, err
}

// choose prefers an executor that has the name although the store does not say so, as one does that
// used to work alone.
func (d *Directory) choose(ctx context.Context, name string) (report, error) {
	reports, err := d.fleet.survey(ctx, name, func(r report) bool { return r.has() || r.room() > 0 })
	if err != nil {
		return report{}, err
	}
	if i := slices.IndexFunc(reports, report.has); i >= 0 {
		return reports[i], nil
	}
	rand.Shuffle(len(reports), func(i, j int) { reports[i], reports[j] = reports[j], reports[i] })
	return slices.MaxFunc(reports, func(a, b report) int { return cmp.Compare(a.room(), b.room()) }), nil
}

// place returns the executor on which a session is to be opened, once the store has that on record.
// Only a disposable session leaves an executor that does not answer: nobody else could be using it there.
func (d *Directory) place(ctx context.Context, name string, disposable bool) (spot, error) {
	if d.fleet == nil {
		return spot{report: report{Executor: d.executors}}, nil
	}
	for range mostTries {
		at, err := d.locate(ctx, name)
		switch {
		case err != nil:
			return spot{}, err
		case at.stored.Executor == "":
		case !at.reachable() && !disposable:
			return spot{}, unreachable(at.stored)
		case at.has() || at.room() > 0:
			return at, nil
		default:
			if at.report, err = d.choose(ctx, name); err != nil {
				return spot{}, err
			}
		}
		if !at.has() && at.room() == 0 {
			break
		}
		if at.stored, err = d.record(ctx, name, at, at.GetProfile()); err != nil || at.stored.Executor == at.GetExecutorId() {
			return at, err
		}
	}
	return spot{}, fault.New(fault.ResourceExhausted, "no executor has room for another session").
		WithHint("Close one (`saccade sessions` lists yours), queue the run with --queue, or try again later.")
}

// confirm notes that a session has been opened, and reports whether the name is still that executor's.
// The note fails the move of an orchestrator that looked before the session was there.
func (d *Directory) confirm(ctx context.Context, name string, at spot, profile bool) bool {
	if d.fleet == nil {
		return true
	}
	stands, err := d.record(ctx, name, at, profile || at.GetProfile())
	if err != nil {
		slog.WarnContext(ctx, "a session's place could not be confirmed", "session", name, "error", err)
	}
	return err != nil || stands.Executor == at.GetExecutorId()
}

// record stores the spot, unless another orchestrator has placed the name since. It returns what stands.
func (d *Directory) record(ctx context.Context, name string, at spot, lasting bool) (store.Placement, error) {
	db, err := d.store.Get(ctx)
	if err != nil {
		return store.Placement{}, err
	}
	placement := store.Placement{Owner: caller.Owner(ctx), Session: name, Executor: at.GetExecutorId(), Lasting: lasting}
	return db.PutPlacement(ctx, placement, at.stored)
}

func (d *Directory) recorded(ctx context.Context, name string) (store.Placement, error) {
	db, err := d.store.Get(ctx)
	if err != nil {
		return store.Placement{}, err
	}
	placement, err := db.GetPlacement(ctx, caller.Owner(ctx), name)
	if errors.Is(err, store.ErrNotFound) {
		return store.Placement{}, nil
	}
	return placement, err
}

// vacate frees the name of a closed session, unless it has left files on its executor.
func (d *Directory) vacate(ctx context.Context, name string, at spot) {
	if at.stored.Executor == "" {
		return
	}
	left, err := d.fleet.ask(ctx, at.Address, name)
	if err == nil && !left.has() {
		err = d.erase(ctx, at.stored)
	}
	if err != nil {
		slog.WarnContext(ctx, "a closed session is still on record", "session", name, "error", err)
	}
}

// giveUp frees the name of a session whose executor does not answer. A profile is only given up for
// somebody who would have it deleted.
func (d *Directory) giveUp(ctx context.Context, placement store.Placement, deleteProfile bool) error {
	if placement.Lasting && !deleteProfile {
		return unreachable(placement)
	}
	if err := d.erase(ctx, placement); err != nil {
		return err
	}
	return fault.New(fault.Unavailable, "executor %s does not answer, so what it has of session %q was left as it is", placement.Executor, placement.Session).
		WithHint("The name is free again, and opens on another executor.")
}

func (d *Directory) erase(ctx context.Context, placement store.Placement) error {
	db, err := d.store.Get(ctx)
	if err != nil {
		return err
	}
	return db.DeletePlacement(ctx, placement.Owner, placement.Session, placement.Executor)
}

func unreachable(placement store.Placement) error {
	command := "close"
	if placement.Lasting {
		command += " --delete"
	}
	return fault.New(fault.Unavailable, "session %q is on executor %s, which does not answer", placement.Session, placement.Executor).
		WithHint("Try again when it is back. If it has gone for good, `saccade%s %s` frees the name.", inputs.SessionOption(placement.Session), command)
}

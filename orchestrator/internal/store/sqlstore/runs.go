package sqlstore

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"math"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
)

// Each write of a run is one statement with a small answer, so that the database never holds a lock
// while it waits for a client that may be frozen.

const (
	runColumns = "owner, id, request_id, serial, state, summary, holder, fence, cancelled"
	wholeRun   = "SELECT " + runColumns + ", request, checkpoint FROM runs "
)

func scanRun(scan scanner) (r store.Run, err error) {
	err = scan(&r.Owner, &r.ID, &r.RequestID, &r.Serial, &r.State, &r.Summary, &r.Holder, &r.Fence, &r.Cancelled, &r.Request, &r.Checkpoint)
	return r, err
}

// CreateRun implements store.Runs.
func (s *Store) CreateRun(ctx context.Context, run store.Run, lease time.Duration) (store.Run, bool, error) {
	run.State, run.Fence, run.Cancelled = store.Queued, 0, false
	if run.Holder != "" {
		run.State, run.Fence = store.Running, 1
	}
	for {
		err := s.row(ctx, `
			INSERT INTO runs (owner, id, request_id, state, request, checkpoint, summary, holder, fence, created_at, lease_until)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, `+s.dialect.Now+`, `+s.dialect.Now+` + $10)
			ON CONFLICT (owner, request_id) WHERE request_id <> '' DO NOTHING RETURNING serial`,
			run.Owner, run.ID, run.RequestID, string(run.State), run.Request, run.Checkpoint, run.Summary, run.Holder, run.Fence, lease.Microseconds(),
		)(&run.Serial)
		if !errors.Is(err, store.ErrNotFound) {
			return run, err == nil, err
		}
		first, err := s.FindRun(ctx, run.Owner, run.RequestID)
		if !errors.Is(err, store.ErrNotFound) { // or else it has just been deleted
			return first, false, err
		}
	}
}

// GetRun implements store.Runs.
func (s *Store) GetRun(ctx context.Context, owner, id string) (store.Run, error) {
	return scanRun(s.row(ctx, wholeRun+"WHERE owner = $1 AND id = $2", owner, id))
}

// FindRun implements store.Runs.
func (s *Store) FindRun(ctx context.Context, owner, requestID string) (store.Run, error) {
	return scanRun(s.row(ctx, wholeRun+"WHERE owner = $1 AND request_id = $2 AND request_id <> ''", owner, requestID))
}

// ListRuns implements store.Runs.
func (s *Store) ListRuns(ctx context.Context, owner string, before int64, limit int) ([]store.Run, error) {
	return list(ctx, s, scanRun, "SELECT "+runColumns+", NULL, NULL FROM runs WHERE owner = $1 AND serial < $2 ORDER BY serial DESC LIMIT $3",
		owner, cmp.Or(before, math.MaxInt64), limit)
}

// CountQueued implements store.Runs.
func (s *Store) CountQueued(ctx context.Context) (n int, err error) {
	err = s.row(ctx, "SELECT COUNT(*) FROM runs WHERE state = 'queued'")(&n)
	return n, err
}

// ClaimRun implements store.Runs.
func (s *Store) ClaimRun(ctx context.Context, owner, id, holder string, lease time.Duration) (store.Run, error) {
	var fence int64
	err := s.row(ctx, `
		UPDATE runs SET state = 'running', holder = $3, fence = fence + 1, lease_until = `+s.dialect.Now+` + $4
		WHERE owner = $1 AND id = $2 AND (state = 'queued' OR state = 'running' AND lease_until <= `+s.dialect.Now+`)
		RETURNING fence`, owner, id, holder, lease.Microseconds())(&fence)
	held := errors.Is(err, store.ErrNotFound)
	if err != nil && !held {
		return store.Run{}, err
	}
	run, err := s.GetRun(ctx, owner, id)
	if err == nil && (held || run.Fence != fence) {
		return store.Run{}, store.ErrHeld
	}
	return run, err
}

// WriteRun implements store.Runs.
func (s *Store) WriteRun(ctx context.Context, owner, id string, fence int64, change store.Change) (bool, error) {
	record := "checkpoint = COALESCE($7, checkpoint)"
	args := storable(owner, id, fence, string(cmp.Or(change.State, store.Running)), change.Lease.Microseconds(), change.Summary, change.Checkpoint)
	if change.State == store.Finished {
		record, args = "request = NULL, checkpoint = NULL, finished_at = "+s.dialect.Now, args[:6]
	}
	cancelled, err := s.dialect.WriteRun(ctx, s.db, `
		UPDATE runs SET state = $4, lease_until = `+s.dialect.Now+` + $5, summary = COALESCE($6, summary), `+record+`
		WHERE owner = $1 AND id = $2 AND fence = $3 AND state = 'running' RETURNING serial, cancelled`, args, change.Events)
	if errors.Is(err, sql.ErrNoRows) {
		return false, store.ErrFenced
	}
	return cancelled, s.explain(err)
}

// CancelRun implements store.Runs.
func (s *Store) CancelRun(ctx context.Context, owner, id string) error {
	n, err := s.change(ctx, "UPDATE runs SET cancelled = (cancelled OR state <> 'finished') WHERE owner = $1 AND id = $2", owner, id)
	if err == nil && n == 0 {
		return store.ErrNotFound
	}
	return err
}

// DeleteRun implements store.Runs.
func (s *Store) DeleteRun(ctx context.Context, owner, id string, fence int64) error {
	_, err := s.change(ctx, "DELETE FROM runs WHERE owner = $1 AND id = $2 AND fence = $3", owner, id, fence)
	return err
}

// UnheldRuns implements store.Runs.
func (s *Store) UnheldRuns(ctx context.Context, queuedFor time.Duration, limit int) ([]store.Run, error) {
	read := func(scan scanner) (r store.Run, err error) {
		err = scan(&r.Owner, &r.ID, &r.State)
		return r, err
	}
	return list(ctx, s, read, `
		SELECT owner, id, state FROM runs
		WHERE state = 'running' AND lease_until <= `+s.dialect.Now+` OR state = 'queued' AND created_at <= `+s.dialect.Now+` - $1
		ORDER BY state = 'queued', serial LIMIT $2`, queuedFor.Microseconds(), limit)
}

// RunEvents implements store.Runs.
func (s *Store) RunEvents(ctx context.Context, owner, id string, after int32) ([]store.Event, error) {
	read := func(scan scanner) (e store.Event, err error) {
		err = scan(&e.Sequence, &e.Data)
		return e, err
	}
	return list(ctx, s, read, `
		SELECT sequence, data FROM run_events JOIN runs ON run = serial
		WHERE owner = $1 AND id = $2 AND sequence > $3 ORDER BY sequence`, owner, id, after)
}

// PruneRuns implements store.Runs.
func (s *Store) PruneRuns(ctx context.Context, keptFor time.Duration, limit int) (int, error) {
	return s.change(ctx, `
		DELETE FROM runs WHERE serial IN (
			SELECT serial FROM runs WHERE state = 'finished' AND finished_at <= `+s.dialect.Now+` - $1 LIMIT $2)`,
		keptFor.Microseconds(), limit)
}

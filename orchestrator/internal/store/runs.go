package store

import (
	"context"
	"errors"
	"time"
)

var (
	// ErrFenced says that a run has ended, or has been claimed since the writer claimed it.
	ErrFenced = errors.New("the run is no longer this holder's")
	// ErrHeld says that a run cannot be claimed: it has ended, or its lease has not lapsed.
	ErrHeld = errors.New("the run is held or has ended")
)

// Runs holds runs and their events. Leases go by the database's clock, so that holders need not agree
// on the time. A holder that freezes in the middle of a call must not keep a run locked.
type Runs interface {
	// CreateRun adds a run. With a Holder it is running, at fence 1, and leased for that long; without
	// one it is queued, at fence 0. If the owner has a run with the same RequestID, and that is not empty,
	// nothing is added, and that run is returned.
	CreateRun(ctx context.Context, run Run, lease time.Duration) (stored Run, created bool, err error)
	// GetRun returns a run, or ErrNotFound.
	GetRun(ctx context.Context, owner, id string) (Run, error)
	// FindRun returns the run of a request id, or ErrNotFound.
	FindRun(ctx context.Context, owner, requestID string) (Run, error)
	// ListRuns returns up to limit of the owner's runs, newest first, without Request and Checkpoint.
	// before is the Serial of the last one seen, or 0.
	ListRuns(ctx context.Context, owner string, before int64, limit int) ([]Run, error)
	// CountQueued returns how many runs are queued, of all owners.
	CountQueued(ctx context.Context) (int, error)
	// ClaimRun makes a queued run, or a running one whose lease has lapsed, the holder's: it is then
	// running, with the next fence. Otherwise the error is ErrHeld, or ErrNotFound.
	ClaimRun(ctx context.Context, owner, id, holder string, lease time.Duration) (Run, error)
	// WriteRun applies all of a change or, with ErrFenced, none of it.
	WriteRun(ctx context.Context, owner, id string, fence int64, change Change) (cancelled bool, err error)
	// CancelRun sets Cancelled on a run that has not ended. The error may be ErrNotFound.
	CancelRun(ctx context.Context, owner, id string) error
	// PutOrder leaves an order for a run's holder, present or next. For a run that has ended it does nothing.
	PutOrder(ctx context.Context, owner, id string, order []byte) error
	// TakeOrders removes and returns the orders for a run that is still at that fence, oldest first.
	TakeOrders(ctx context.Context, owner, id string, fence int64) ([][]byte, error)
	// DeleteRun removes a run that is still at that fence, with its events, and frees its request id.
	DeleteRun(ctx context.Context, owner, id string, fence int64) error
	// UnheldRuns returns up to limit runs of all owners, with only Owner, ID and State: first the running
	// ones whose lease has lapsed, then those created more than queuedFor ago and still queued, oldest first.
	UnheldRuns(ctx context.Context, queuedFor time.Duration, limit int) ([]Run, error)
	// RunEvents returns a run's events after a sequence number, in order. An unknown run has none.
	RunEvents(ctx context.Context, owner, id string, after int32) ([]Event, error)
	// PruneRuns removes up to limit runs, of all owners, that ended more than keptFor ago, with their
	// events. It returns how many that was.
	PruneRuns(ctx context.Context, keptFor time.Duration, limit int) (int, error)
}

// RunState is where a run is in its life.
type RunState string

// The states of a run.
const (
	Queued   RunState = "queued"
	Running  RunState = "running"
	Finished RunState = "finished"
)

// Run is the record of a run. The store does not look into its bytes.
type Run struct {
	Owner, ID, RequestID string
	// Serial grows with each run created.
	Serial int64
	State  RunState
	// Request is what was asked, and Checkpoint how far the run has come. Both are erased when it ends.
	Request, Checkpoint []byte
	// Summary describes it in a list.
	Summary []byte
	// Holder names who claimed it last, and Fence counts the claims.
	Holder    string
	Fence     int64
	Cancelled bool
}

// Change is what a holder writes, provided that the run is running and at the holder's fence.
type Change struct {
	// Events are added. One whose number the run has already is skipped, so a write can be repeated.
	Events []Event
	// Summary and Checkpoint replace the stored ones, unless nil.
	Summary, Checkpoint []byte
	// Lease runs from now. Zero gives the run up: it can be claimed at once.
	Lease time.Duration
	// State, unless empty, is Finished, or Queued to put the run back.
	State RunState
}

// Event is something that happened in a run, numbered from 1 by the run's holder.
type Event struct {
	Sequence int32
	Data     []byte
}

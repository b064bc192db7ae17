package store

import (
	"context"
	"time"
)

// Placements is the session directory: which executor holds each session.
type Placements interface {
	// GetPlacement returns where a session is, or ErrNotFound.
	GetPlacement(ctx context.Context, owner, session string) (Placement, error)
	// PutPlacement stores a placement if the session has none, or has one on the executor of replacing.
	// A move to another executor also needs that Stamp. It returns the placement that stands.
	PutPlacement(ctx context.Context, placement, replacing Placement) (Placement, error)
	// DeletePlacement removes a session's placement, if it is on that executor.
	DeletePlacement(ctx context.Context, owner, session, executor string) error
	// PrunePlacements removes those that are not Lasting and were last stored more than keptFor ago.
	PrunePlacements(ctx context.Context, keptFor time.Duration) error
}

// Placement says which executor holds a session.
type Placement struct {
	Owner, Session string
	// Executor is its id.
	Executor string
	// Lasting is set if the session leaves a profile there.
	Lasting bool
	// Stamp is set by the store, and grows each time the placement is stored.
	Stamp int64
}

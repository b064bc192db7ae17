// Package store is what the orchestrator keeps beyond its own life. Each back end is a package below
// this one, and passes the suite in storetest.
package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/riverqueue/river/riverdriver"
)

// ErrNotFound says that the owner has no such record.
var ErrNotFound = errors.New("the store has no such record")

// Store is a back end. It is safe for concurrent use, and no owner sees or changes another's records.
type Store interface {
	Entries
	Maps
	Runs
	Placements
	// Jobs returns the queue's way into the same database. The queue's tables are made at the first call.
	Jobs(ctx context.Context) (Jobs, error)
	Close() error
}

// Jobs is where River keeps its jobs.
type Jobs = riverdriver.Driver[*sql.Tx]

// Entries holds the replay cache.
type Entries interface {
	// GetEntry returns an entry, or ErrNotFound.
	GetEntry(ctx context.Context, owner, id string) (Entry, error)
	// PutEntry adds an entry or replaces it, which keeps its Created. It then removes the owner's least
	// recently used others, so that at most limit remain.
	PutEntry(ctx context.Context, entry Entry, limit int) error
	// TouchEntry counts a replay. An entry that has gone stays gone.
	TouchEntry(ctx context.Context, owner, id string, at time.Time) error
	// ListEntries returns the owner's entries without their scripts, in no particular order.
	ListEntries(ctx context.Context, owner string) ([]Entry, error)
	// DeleteEntry removes an entry, and returns how many that was.
	DeleteEntry(ctx context.Context, owner, id string) (int, error)
	// ClearEntries removes all the owner's entries, and returns how many that was.
	ClearEntries(ctx context.Context, owner string) (int, error)
}

// Entry is a remembered run. Its times are kept to the microsecond.
type Entry struct {
	// Owner is whose it is.
	Owner, ID string
	// Goal, URL, Vars and Steps describe it in a list.
	Goal, URL string
	Vars      []string
	Steps     int
	// Script is what is replayed. The store does not look into it.
	Script        []byte
	Replays       int
	Created, Used time.Time
}

package orchestrator

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	"github.com/saccade-run/saccade/orchestrator/internal/store/postgres"
	"github.com/saccade-run/saccade/orchestrator/internal/store/sqlite"
)

// newStore returns the PostgreSQL database at a URL or, without one, the SQLite file. It opens neither yet.
func newStore(url, file string) *store.Lazy {
	if url != "" {
		return store.NewLazy(func(ctx context.Context) (store.Store, error) { return postgres.Open(ctx, url) })
	}
	lazy := store.NewLazy(func(ctx context.Context) (store.Store, error) { return sqlite.Open(ctx, file) })
	lazy.Exists = func() bool {
		_, err := os.Stat(file)
		return !errors.Is(err, fs.ErrNotExist)
	}
	return lazy
}

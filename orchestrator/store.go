package orchestrator

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	"github.com/saccade-run/saccade/orchestrator/internal/store/postgres"
	"github.com/saccade-run/saccade/orchestrator/internal/store/sqlite"
	"github.com/saccade-run/saccade/services/config"
)

// newStore returns the PostgreSQL database of the configuration or, without one, the SQLite file. It opens
// neither yet, and none while the configuration cannot be read.
func newStore(source config.Source, file string) *store.Lazy {
	lazy := store.NewLazy(func(ctx context.Context) (store.Store, error) {
		own, err := config.Load(source.File)
		if err != nil {
			return nil, err
		}
		if url := own.String(config.Database); url != "" {
			return postgres.Open(ctx, url)
		}
		return sqlite.Open(ctx, file)
	})
	lazy.Exists = func() bool {
		own, _ := config.Load(source.File)
		_, err := os.Stat(file)
		return own.String(config.Database) != "" || !errors.Is(err, fs.ErrNotExist)
	}
	return lazy
}

// limits returns the operator's settings. The doctor has to run while they cannot be read; the defaults
// then stand in, except the one that deletes.
func limits(source config.Source) config.Config {
	own, err := config.Load(source.File)
	if err != nil {
		_ = own.Set(config.Retention, "0", "a configuration that cannot be read") // a good value
	}
	return own
}

package sqlstore

import (
	"context"
	"log/slog"

	"github.com/riverqueue/river/rivermigrate"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
)

// jobsSchema is the last of River's migrations that is applied. Raising it takes a migration of our own
// too, even an empty one, so that an older Saccade refuses the store.
const jobsSchema = 8

// Jobs implements store.Store.
func (s *Store) Jobs(ctx context.Context) (store.Jobs, error) {
	migrator, err := rivermigrate.New(s.dialect.Jobs, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return nil, err
	}
	if applied, err := migrator.ExistingVersions(ctx); err != nil || len(applied) >= jobsSchema {
		return s.dialect.Jobs, s.explain(err)
	}
	return s.dialect.Jobs, s.dialect.Exclusively(ctx, func() error {
		if applied, err := migrator.ExistingVersions(ctx); err != nil || len(applied) >= jobsSchema {
			return s.explain(err)
		}
		_, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, &rivermigrate.MigrateOpts{TargetVersion: jobsSchema})
		return s.explain(err)
	})
}

package sqlstore

import (
	"context"

	"github.com/pressly/goose/v3"

	"github.com/saccade-run/saccade/services/fault"
)

func (s *Store) migrate(ctx context.Context) error {
	provider, err := goose.NewProvider(s.dialect.Goose, s.db, s.dialect.Migrations)
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	known := sources[len(sources)-1].Version
	if behind, err := s.behind(ctx, known); !behind {
		return err
	}
	return s.dialect.Exclusively(ctx, func() error {
		if behind, err := s.behind(ctx, known); !behind { // another process came first
			return err
		}
		_, err := provider.Up(ctx)
		return s.explain(err)
	})
}

// behind reports whether there are migrations to apply, and refuses a schema from the future. It only
// reads, whereas goose would create its table.
func (s *Store) behind(ctx context.Context, known int64) (bool, error) {
	var versioned bool
	if err := s.row(ctx, s.dialect.HasTable, goose.DefaultTablename)(&versioned); err != nil || !versioned {
		return err == nil, err
	}
	var current int64
	if err := s.row(ctx, "SELECT COALESCE(MAX(version_id), 0) FROM "+goose.DefaultTablename)(&current); err != nil {
		return false, err
	}
	if current > known {
		return false, fault.New(fault.StorageFailed, "a newer Saccade wrote the store (schema %d; this one knows %d)", current, known).
			WithHint("Nothing in it was changed. Upgrade Saccade, or give this one another home or database.")
	}
	return current < known, nil
}

package sqlstore

import (
	"context"
	"errors"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
)

// GetPlacement implements store.Placements.
func (s *Store) GetPlacement(ctx context.Context, owner, session string) (store.Placement, error) {
	p := store.Placement{Owner: owner, Session: session}
	err := s.row(ctx, "SELECT executor, lasting, placed_at FROM placements WHERE owner = $1 AND session = $2", owner, session)(&p.Executor, &p.Lasting, &p.Stamp)
	return p, err
}

// PutPlacement implements store.Placements.
func (s *Store) PutPlacement(ctx context.Context, p, replacing store.Placement) (store.Placement, error) {
	for {
		err := s.row(ctx, `
			INSERT INTO placements (owner, session, executor, lasting, placed_at) VALUES ($1, $2, $3, $4, `+s.dialect.Now+`)
			ON CONFLICT (owner, session) DO UPDATE SET executor = excluded.executor, lasting = excluded.lasting,
				placed_at = CASE WHEN excluded.placed_at > placements.placed_at THEN excluded.placed_at ELSE placements.placed_at + 1 END
			WHERE placements.executor = $5 AND (placements.executor = excluded.executor OR placements.placed_at = $6)
			RETURNING placed_at`, p.Owner, p.Session, p.Executor, p.Lasting, replacing.Executor, replacing.Stamp)(&p.Stamp)
		if !errors.Is(err, store.ErrNotFound) {
			return p, err
		}
		if standing, err := s.GetPlacement(ctx, p.Owner, p.Session); !errors.Is(err, store.ErrNotFound) { // or else it has just been deleted
			return standing, err
		}
	}
}

// DeletePlacement implements store.Placements.
func (s *Store) DeletePlacement(ctx context.Context, owner, session, executor string) error {
	_, err := s.change(ctx, "DELETE FROM placements WHERE owner = $1 AND session = $2 AND executor = $3", owner, session, executor)
	return err
}

// PrunePlacements implements store.Placements.
func (s *Store) PrunePlacements(ctx context.Context, keptFor time.Duration) error {
	_, err := s.change(ctx, "DELETE FROM placements WHERE NOT lasting AND placed_at <= "+s.dialect.Now+" - $1", keptFor.Microseconds())
	return err
}

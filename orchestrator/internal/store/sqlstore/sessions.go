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
	err := s.row(ctx, "SELECT executor, lasting FROM placements WHERE owner = $1 AND session = $2", owner, session)(&p.Executor, &p.Lasting)
	return p, err
}

// PutPlacement implements store.Placements.
func (s *Store) PutPlacement(ctx context.Context, p store.Placement, replacing string) (store.Placement, error) {
	for {
		n, err := s.change(ctx, `
			INSERT INTO placements (owner, session, executor, lasting, placed_at) VALUES ($1, $2, $3, $4, `+s.dialect.Now+`)
			ON CONFLICT (owner, session) DO UPDATE SET executor = excluded.executor, lasting = excluded.lasting, placed_at = excluded.placed_at
			WHERE placements.executor = $5`, p.Owner, p.Session, p.Executor, p.Lasting, replacing)
		if err != nil || n == 1 {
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

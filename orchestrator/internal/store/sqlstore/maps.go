package sqlstore

import (
	"context"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
)

// GetMap implements store.Maps.
func (s *Store) GetMap(ctx context.Context, owner, origin string) (data []byte, err error) {
	err = s.row(ctx, "SELECT data FROM site_maps WHERE owner = $1 AND origin = $2", owner, origin)(&data)
	return data, err
}

// PutMap implements store.Maps. Writers side by side may leave a few too many, which the next one removes.
func (s *Store) PutMap(ctx context.Context, m store.Map, limit int) error {
	if _, err := s.change(ctx, `
		INSERT INTO site_maps (owner, origin, written_at, data) VALUES ($1, $2, $3, $4)
		ON CONFLICT (owner, origin) DO UPDATE SET written_at = excluded.written_at, data = excluded.data`,
		m.Owner, m.Origin, m.Written.UnixMicro(), m.Data); err != nil {
		return err
	}
	_, err := s.change(ctx, `
		DELETE FROM site_maps WHERE owner = $1 AND origin <> $2 AND origin NOT IN (
			SELECT origin FROM site_maps WHERE owner = $1 AND origin <> $2 ORDER BY written_at DESC LIMIT $3)`,
		m.Owner, m.Origin, limit-1)
	return err
}

// ClearMaps implements store.Maps.
func (s *Store) ClearMaps(ctx context.Context, owner string) (int, error) {
	return s.change(ctx, "DELETE FROM site_maps WHERE owner = $1", owner)
}

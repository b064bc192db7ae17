package sqlstore

import (
	"context"
	"encoding/json"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
)

const entryColumns = "owner, id, goal, url, vars, steps, replays, created_at, used_at"

// scanEntry reads entryColumns, and then the script.
func scanEntry(scan scanner) (store.Entry, error) {
	var e store.Entry
	var vars []byte
	var created, used int64
	if err := scan(&e.Owner, &e.ID, &e.Goal, &e.URL, &vars, &e.Steps, &e.Replays, &created, &used, &e.Script); err != nil {
		return e, err
	}
	e.Created, e.Used = time.UnixMicro(created).UTC(), time.UnixMicro(used).UTC()
	err := json.Unmarshal(vars, &e.Vars)
	return e, err
}

// GetEntry implements store.Entries.
func (s *Store) GetEntry(ctx context.Context, owner, id string) (store.Entry, error) {
	return scanEntry(s.row(ctx, "SELECT "+entryColumns+", script FROM replay_entries WHERE owner = $1 AND id = $2", owner, id))
}

// PutEntry implements store.Entries.
func (s *Store) PutEntry(ctx context.Context, e store.Entry, limit int) error {
	vars, err := json.Marshal(e.Vars)
	if err != nil {
		return err
	}
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return s.explain(err)
	}
	defer func() { _ = tx.Rollback() }() // which does nothing after a commit
	if s.dialect.LockEntries != "" {
		if _, err := tx.ExecContext(ctx, s.dialect.LockEntries, e.Owner); err != nil {
			return s.explain(err)
		}
	}
	if _, err := tx.ExecContext(ctx, `
		INSERT INTO replay_entries (`+entryColumns+`, script) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
		ON CONFLICT (owner, id) DO UPDATE SET goal = excluded.goal, url = excluded.url, vars = excluded.vars,
			steps = excluded.steps, replays = excluded.replays, used_at = excluded.used_at, script = excluded.script`,
		storable(e.Owner, e.ID, e.Goal, e.URL, string(vars), e.Steps, e.Replays, e.Created.UnixMicro(), e.Used.UnixMicro(), e.Script)...); err != nil {
		return s.explain(err)
	}
	if _, err := tx.ExecContext(ctx, `
		DELETE FROM replay_entries WHERE owner = $1 AND id <> $2 AND id NOT IN (
			SELECT id FROM replay_entries WHERE owner = $1 AND id <> $2 ORDER BY used_at DESC LIMIT $3)`,
		e.Owner, e.ID, limit-1); err != nil {
		return s.explain(err)
	}
	return s.explain(tx.Commit())
}

// TouchEntry implements store.Entries.
func (s *Store) TouchEntry(ctx context.Context, owner, id string, at time.Time) error {
	_, err := s.change(ctx, "UPDATE replay_entries SET replays = replays + 1, used_at = $1 WHERE owner = $2 AND id = $3", at.UnixMicro(), owner, id)
	return err
}

// ListEntries implements store.Entries.
func (s *Store) ListEntries(ctx context.Context, owner string) ([]store.Entry, error) {
	return list(ctx, s, scanEntry, "SELECT "+entryColumns+", NULL FROM replay_entries WHERE owner = $1", owner)
}

// DeleteEntry implements store.Entries.
func (s *Store) DeleteEntry(ctx context.Context, owner, id string) (int, error) {
	return s.change(ctx, "DELETE FROM replay_entries WHERE owner = $1 AND id = $2", owner, id)
}

// ClearEntries implements store.Entries.
func (s *Store) ClearEntries(ctx context.Context, owner string) (int, error) {
	return s.change(ctx, "DELETE FROM replay_entries WHERE owner = $1", owner)
}

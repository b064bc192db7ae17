package sqlite

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
)

const summary = "owner, id, goal, url, vars, steps, replays, created_at, used_at"

// scanEntry reads the columns of summary, and then any more.
func scanEntry(scan func(...any) error, more ...any) (store.Entry, error) {
	var e store.Entry
	var vars []byte
	var created, used int64
	if err := scan(append([]any{&e.Owner, &e.ID, &e.Goal, &e.URL, &vars, &e.Steps, &e.Replays, &created, &used}, more...)...); err != nil {
		return e, err
	}
	e.Created, e.Used = time.UnixMicro(created).UTC(), time.UnixMicro(used).UTC()
	err := json.Unmarshal(vars, &e.Vars)
	return e, err
}

func (d *database) GetEntry(ctx context.Context, owner, id string) (store.Entry, error) {
	var script []byte
	row := d.db.QueryRowContext(ctx, "SELECT "+summary+", script FROM replay_entries WHERE owner = ? AND id = ?", owner, id)
	entry, err := scanEntry(row.Scan, &script)
	if errors.Is(err, sql.ErrNoRows) {
		return entry, store.ErrNotFound
	}
	entry.Script = script
	return entry, d.explain(err)
}

func (d *database) PutEntry(ctx context.Context, e store.Entry, limit int) error {
	vars, err := json.Marshal(e.Vars)
	if err != nil {
		return err
	}
	tx, err := d.db.BeginTx(ctx, nil)
	if err != nil {
		return d.explain(err)
	}
	defer func() { _ = tx.Rollback() }() // which does nothing after a commit
	if _, err := tx.ExecContext(ctx, `
		INSERT INTO replay_entries (`+summary+`, script) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (owner, id) DO UPDATE SET goal = excluded.goal, url = excluded.url, vars = excluded.vars,
			steps = excluded.steps, replays = excluded.replays, used_at = excluded.used_at, script = excluded.script`,
		e.Owner, e.ID, e.Goal, e.URL, string(vars), e.Steps, e.Replays, e.Created.UnixMicro(), e.Used.UnixMicro(), e.Script); err != nil {
		return d.explain(err)
	}
	if _, err := tx.ExecContext(ctx, `
		DELETE FROM replay_entries WHERE owner = ?1 AND id IN (
			SELECT id FROM replay_entries WHERE owner = ?1 AND id <> ?2 ORDER BY used_at DESC LIMIT -1 OFFSET ?3)`,
		e.Owner, e.ID, limit-1); err != nil {
		return d.explain(err)
	}
	return d.explain(tx.Commit())
}

func (d *database) TouchEntry(ctx context.Context, owner, id string, at time.Time) error {
	_, err := d.change(ctx, "UPDATE replay_entries SET replays = replays + 1, used_at = ? WHERE owner = ? AND id = ?", at.UnixMicro(), owner, id)
	return err
}

func (d *database) ListEntries(ctx context.Context, owner string) ([]store.Entry, error) {
	rows, err := d.db.QueryContext(ctx, "SELECT "+summary+" FROM replay_entries WHERE owner = ?", owner)
	if err != nil {
		return nil, d.explain(err)
	}
	defer rows.Close()
	var entries []store.Entry
	for rows.Next() {
		entry, err := scanEntry(rows.Scan)
		if err != nil {
			return nil, d.explain(err)
		}
		entries = append(entries, entry)
	}
	return entries, d.explain(rows.Err())
}

func (d *database) DeleteEntry(ctx context.Context, owner, id string) (int, error) {
	return d.change(ctx, "DELETE FROM replay_entries WHERE owner = ? AND id = ?", owner, id)
}

func (d *database) ClearEntries(ctx context.Context, owner string) (int, error) {
	return d.change(ctx, "DELETE FROM replay_entries WHERE owner = ?", owner)
}

// change runs a statement, and returns how many rows it changed.
func (d *database) change(ctx context.Context, statement string, args ...any) (int, error) {
	result, err := d.db.ExecContext(ctx, statement, args...)
	if err != nil {
		return 0, d.explain(err)
	}
	n, err := result.RowsAffected()
	return int(n), d.explain(err)
}

// Package sqlstore is the store on SQL. SQLite and PostgreSQL share all its statements but those of a Dialect.
package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"strings"

	"github.com/pressly/goose/v3"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
)

// Dialect is what differs between databases.
type Dialect struct {
	Goose      goose.Dialect
	Migrations fs.FS
	Jobs       store.Jobs
	// Now is an expression for the database's clock, in microseconds since 1970.
	Now string
	// HasTable is a query for whether the table $1 exists.
	HasTable string
	// LockEntries, unless empty, makes transactions on the entries of the owner $1 take turns.
	LockEntries string
	// WriteRun applies an update of one run, which returns its serial and cancelled, and adds events to
	// the run that it matched. Both happen or neither. If it matches none, the error is sql.ErrNoRows.
	WriteRun func(ctx context.Context, db *sql.DB, update string, args []any, events []store.Event) (cancelled bool, err error)
	// Exclusively calls migrate while no other process migrates the database.
	Exclusively func(ctx context.Context, migrate func() error) error
	// Explain turns the database's error into one for the operator.
	Explain func(error) error
}

// Store is a store.Store.
type Store struct {
	db      *sql.DB
	dialect Dialect
}

// Open brings a database's tables up to date. The store owns db, and closes it on an error too.
func Open(ctx context.Context, db *sql.DB, dialect Dialect) (*Store, error) {
	s := &Store{db: db, dialect: dialect}
	if err := s.migrate(ctx); err != nil {
		_ = db.Close() // the first error says more
		return nil, err
	}
	return s, nil
}

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

func (s *Store) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, sql.ErrNoRows):
		return store.ErrNotFound
	}
	return s.dialect.Explain(err)
}

// storable replaces in text what PostgreSQL would refuse: NUL, and bytes that are not UTF-8.
func storable(args ...any) []any {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
		}
	}
	return args
}

// scanner reads a row's columns.
type scanner func(...any) error

func (s *Store) row(ctx context.Context, query string, args ...any) scanner {
	row := s.db.QueryRowContext(ctx, query, storable(args...)...)
	return func(columns ...any) error { return s.explain(row.Scan(columns...)) }
}

// list reads every row of a query.
func list[T any](ctx context.Context, s *Store, read func(scanner) (T, error), query string, args ...any) ([]T, error) {
	rows, err := s.db.QueryContext(ctx, query, storable(args...)...)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		one, err := read(rows.Scan)
		if err != nil {
			return nil, s.explain(err)
		}
		all = append(all, one)
	}
	return all, s.explain(rows.Err())
}

// change runs a statement, and returns how many rows it changed.
func (s *Store) change(ctx context.Context, statement string, args ...any) (int, error) {
	result, err := s.db.ExecContext(ctx, statement, storable(args...)...)
	if err != nil {
		return 0, s.explain(err)
	}
	n, err := result.RowsAffected()
	return int(n), s.explain(err)
}

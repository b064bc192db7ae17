// Package sqlite is the store in one file.
package sqlite

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	"github.com/saccade-run/saccade/orchestrator/internal/store/sqlstore"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home"
)

//go:embed migrations/*.sql
var embedded embed.FS

// With a write-ahead log and no sync at each commit, a power cut may lose the last writes but never the
// file. What is deleted is overwritten. None of these options writes to the file.
const options = "_pragma=busy_timeout(1000)&_pragma=synchronous(NORMAL)&_pragma=secure_delete(ON)&_pragma=foreign_keys(ON)&_txlock=immediate"

type database struct {
	db   *sql.DB
	path string
}

// jobs has no listener, which on SQLite would poll many times a second. River then wakes its own workers
// when it adds a job.
type jobs struct{ *riversqlite.Driver }

func (jobs) SupportsListener() bool     { return false }
func (jobs) SupportsListenNotify() bool { return false }

// Open opens the file, or creates it for this user alone, and brings its tables up to date.
func Open(ctx context.Context, path string) (store.Store, error) {
	migrations, err := fs.Sub(embedded, "migrations")
	if err != nil {
		return nil, err
	}
	if err := home.MakePrivate(filepath.Dir(path)); err != nil {
		return nil, err
	}
	d := &database{path: path}
	if err := d.create(); err != nil {
		return nil, d.explain(err)
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	if d.db, err = sql.Open("sqlite", address.String()); err != nil {
		return nil, d.explain(err)
	}
	d.db.SetMaxOpenConns(1) // callers queue here, rather than poll for SQLite's lock
	opened, err := sqlstore.Open(ctx, d.db, sqlstore.Dialect{
		Goose: goose.DialectSQLite3, Migrations: migrations, Jobs: jobs{riversqlite.New(d.db)},
		Now:      "CAST(unixepoch('subsec') * 1000000 AS INTEGER)",
		HasTable: "SELECT COUNT(*) > 0 FROM sqlite_schema WHERE name = $1",
		WriteRun: writeRun, Exclusively: d.exclusively, Explain: d.explain,
	})
	if err != nil {
		return nil, err
	}
	return opened, nil
}

// create makes sure of a file that can be written. SQLite would create one that others can read, and
// open a read-only one without a word.
func (d *database) create() error {
	file, err := os.OpenFile(d.path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func (d *database) exclusively(ctx context.Context, migrate func() error) error {
	lock := flock.New(d.path + ".lock")
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return d.explain(err)
	}
	defer lock.Close()
	// The mode stays with the file, and setting it is a write, so it waits until the schema is known to be ours.
	if _, err := d.db.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		return d.explain(err)
	}
	return migrate()
}

func writeRun(ctx context.Context, db *sql.DB, update string, args []any, events []store.Event) (cancelled bool, err error) {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return false, err
	}
	var serial int64
	err = tx.QueryRowContext(ctx, update, args...).Scan(&serial, &cancelled)
	for i := 0; i < len(events) && err == nil; i++ {
		_, err = tx.ExecContext(ctx, "INSERT INTO run_events (run, sequence, data) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
			serial, events[i].Sequence, events[i].Data)
	}
	if err != nil {
		return false, errors.Join(err, tx.Rollback())
	}
	return cancelled, tx.Commit()
}

func (d *database) explain(err error) error {
	hint := "Check its permissions and the free space."
	if refused, ok := errors.AsType[*sqlite.Error](err); ok {
		switch refused.Code() & 0xff { // the rest is the extended code
		case codes.SQLITE_FULL:
			hint = "Free some space on that disk. What was stored is still there."
		case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB:
			hint = "The file is damaged, and has been left as it is. Run `saccade daemon stop`, and move it and its -wal and -shm files away, to start with an empty one."
		}
	}
	return fault.New(fault.StorageFailed, "cannot use the store %s: %w", d.path, err).WithHint("%s", hint)
}

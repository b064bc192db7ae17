// Package sqlite is the store in one file.
package sqlite

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home"
)

//go:embed migrations/*.sql
var migrations embed.FS

// With a write-ahead log and no sync at each commit, a power cut may lose the last writes but never the
// file. What is deleted is overwritten.
const options = "_pragma=busy_timeout(1000)&_pragma=journal_mode(WAL)&_pragma=synchronous(NORMAL)&_pragma=secure_delete(ON)&_txlock=immediate"

type database struct {
	db   *sql.DB
	path string
}

// Open opens the file, or creates it for this user alone, and brings its tables up to date.
func Open(ctx context.Context, path string) (store.Store, error) {
	if err := home.MakePrivate(filepath.Dir(path)); err != nil {
		return nil, err
	}
	d := &database{path: path}
	// SQLite would create a file that others can read, and open a read-only one without a word.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, d.explain(err)
	}
	_ = file.Close() // nothing was written
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	if d.db, err = sql.Open("sqlite", address.String()); err != nil {
		return nil, d.explain(err)
	}
	d.db.SetMaxOpenConns(1) // callers queue here, rather than poll for SQLite's lock
	if err := d.migrate(ctx); err != nil {
		_ = d.db.Close()
		return nil, d.explain(err)
	}
	return d, nil
}

func (d *database) migrate(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, d.db, files)
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case current > known:
		return fmt.Errorf("a newer Saccade wrote it (schema %d; this one knows %d)", current, known)
	}
	_, err = provider.Up(ctx)
	return err
}

func (d *database) Close() error { return d.db.Close() }

func (d *database) explain(err error) error {
	if err == nil {
		return nil
	}
	return fault.New(fault.StorageFailed, "cannot use the store %s: %w", d.path, err).
		WithHint("Check its permissions and the free space. To start with an empty one, run `saccade daemon stop` and remove the file.")
}

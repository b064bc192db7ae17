// Package postgres is the store that several orchestrators can share.
package postgres

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	"github.com/saccade-run/saccade/orchestrator/internal/store/sqlstore"
	"github.com/saccade-run/saccade/services/fault"
)

//go:embed migrations/*.sql
var embedded embed.FS

const (
	connections    = 10
	connectTimeout = 5 * time.Second
	// migrationLock is "saccade" in ASCII.
	migrationLock int64 = 0x73616363616465
)

type database struct {
	store.Store
	pool *pgxpool.Pool
}

// Open connects to a database, and brings its tables up to date. No error holds the URL's password.
func Open(ctx context.Context, url string) (store.Store, error) {
	migrations, err := fs.Sub(embedded, "migrations")
	if err != nil {
		return nil, err
	}
	d := &database{}
	if d.pool, err = newPool(url); err != nil {
		return nil, err
	}
	db := stdlib.OpenDBFromPool(d.pool)
	d.Store, err = sqlstore.Open(ctx, db, sqlstore.Dialect{
		Goose: goose.DialectPostgres, Migrations: migrations, Jobs: riverdatabasesql.NewWithPgxListener(db, d.pool),
		Now:         "CAST(EXTRACT(EPOCH FROM statement_timestamp()) * 1000000 AS BIGINT)",
		HasTable:    "SELECT COUNT(*) > 0 FROM pg_tables WHERE schemaname = current_schema() AND tablename = $1",
		LockEntries: "SELECT pg_advisory_xact_lock(hashtext('replay_entries'), hashtext($1))",
		WriteRun:    writeRun, Exclusively: d.exclusively, Explain: explain,
	})
	if err != nil {
		d.pool.Close()
		return nil, err
	}
	return d, nil
}

func newPool(url string) (*pgxpool.Pool, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil { // its text quotes the URL
		return nil, fault.New(fault.InvalidArgument, "the URL in the setting `database` cannot be used").
			WithHint("Check its port and its options, such as sslmode, and that the files which it names can be read.")
	}
	if !strings.Contains(url, "pool_max_conns=") {
		config.MaxConns = connections
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	// The queue and the replay cache use transactions, whose locks a frozen process would hold for good.
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, "SET idle_in_transaction_session_timeout = '5s'")
		return err
	}
	return pgxpool.NewWithConfig(context.Background(), config)
}

func (d *database) Close() error {
	defer d.pool.Close()
	return d.Store.Close()
}

// exclusively holds a lock on a connection of its own, so that the lock goes when the connection does.
func (d *database) exclusively(ctx context.Context, migrate func() error) error {
	conn, err := pgx.ConnectConfig(ctx, d.pool.Config().ConnConfig)
	if err != nil {
		return explain(err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, "SELECT pg_advisory_lock($1)", migrationLock); err != nil {
		return explain(err)
	}
	return migrate()
}

func writeRun(ctx context.Context, db *sql.DB, update string, args []any, events []store.Event) (cancelled bool, err error) {
	sequences, data := make([]int32, len(events)), make([][]byte, len(events))
	for i, event := range events {
		sequences[i], data[i] = event.Sequence, event.Data
	}
	err = db.QueryRowContext(ctx, fmt.Sprintf(`
		WITH held AS (%s), added AS (
			INSERT INTO run_events (run, sequence, data)
			SELECT serial, sequence, data FROM held, unnest($%d::integer[], $%d::bytea[]) AS event (sequence, data)
			ON CONFLICT DO NOTHING)
		SELECT cancelled FROM held`, update, len(args)+1, len(args)+2), append(args, sequences, data)...).Scan(&cancelled)
	return cancelled, err
}

func explain(err error) error {
	return fault.New(fault.StorageFailed, "cannot use the PostgreSQL store: %w", err).
		WithHint("Check that the server in the setting `database` is running, and that its user may create and change tables.")
}

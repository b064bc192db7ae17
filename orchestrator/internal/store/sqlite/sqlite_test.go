package sqlite

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	"github.com/saccade-run/saccade/orchestrator/internal/store/storetest"
	"github.com/saccade-run/saccade/services/fault"
)

func TestContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) storetest.Open {
		path := filepath.Join(t.TempDir(), "a home #1 100%", "saccade.db")
		return func() (store.Store, error) { return Open(t.Context(), path) }
	})
}

func TestAFileThatIsNoStoreIsLeftAlone(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "saccade.db"), strings.Repeat("not a database\n", 100)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := Open(t.Context(), path)
	if kept, _ := os.ReadFile(path); !fault.Is(err, fault.StorageFailed) || string(kept) != text {
		t.Errorf("got %v, and the file holds %d bytes", err, len(kept))
	}
}

func TestAStoreOfANewerVersionIsRefusedUntouched(t *testing.T) {
	for _, mode := range []string{"WAL", "DELETE"} {
		path := filepath.Join(t.TempDir(), "saccade.db")
		opened, err := Open(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		_ = opened.Close()
		execute(t, path, "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1); PRAGMA journal_mode = "+mode)
		before, _ := os.ReadFile(path)
		_, err = Open(t.Context(), path)
		if !fault.Is(err, fault.StorageFailed) || !strings.Contains(err.Error(), "newer") {
			t.Errorf("%s: got %v", mode, err)
		}
		if after, _ := os.ReadFile(path); len(before) == 0 || !bytes.Equal(before, after) {
			t.Errorf("%s: the file was changed", mode)
		}
	}
}

func TestAnOlderStoreIsMigratedAndKeepsItsEntries(t *testing.T) {
	path := filepath.Join(t.TempDir(), "saccade.db")
	opened, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(opened.PutEntry(t.Context(), store.Entry{ID: "a", Script: []byte("{}")}, 1), opened.Close()); err != nil {
		t.Fatal(err)
	}
	execute(t, path, "DROP TABLE site_maps; DROP TABLE placements; DROP TABLE run_orders; DROP TABLE run_events; DROP TABLE runs; DELETE FROM goose_db_version WHERE version_id > 1")
	if opened, err = Open(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	_, kept := opened.GetEntry(t.Context(), "", "a")
	if _, _, err := opened.CreateRun(t.Context(), store.Run{ID: "r"}, 0); err != nil || kept != nil {
		t.Errorf("a new run gave %v, and the old entry %v", err, kept)
	}
}

func execute(t *testing.T, path, statements string) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.ExecContext(t.Context(), statements); err != nil {
		t.Fatal(err)
	}
}

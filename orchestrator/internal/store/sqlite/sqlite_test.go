package sqlite

import (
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

func TestAStoreOfANewerVersionIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "saccade.db")
	opened, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	if _, err := opened.(*database).change(t.Context(), "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)"); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), "newer") {
		t.Errorf("got %v", err)
	}
}

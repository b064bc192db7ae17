package executor

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/textfile"
)

// identity names an executor's home. It is kept beside the profiles, so that it moves with their volume.
type identity struct {
	dir string
	mu  sync.Mutex
	id  string
	// stored is false while the disk has no room for it. Sessions can then still be found, and closed.
	stored bool
}

func (i *identity) get() (string, error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	file := filepath.Join(i.dir, "executor-id")
	if i.id == "" {
		kept, err := os.ReadFile(file)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", fault.New(fault.StorageFailed, "the executor cannot read its id: %w", err).WithHint("Check the permissions in SACCADE_HOME.")
		}
		i.id = strings.TrimSpace(string(kept))
		if i.stored = i.id != ""; !i.stored {
			i.id = strings.ToLower(rand.Text()[:12])
		}
	}
	if !i.stored {
		err := textfile.Replace(file, []byte(i.id+"\n"))
		if i.stored = err == nil; !i.stored {
			slog.Warn("the executor cannot keep its id yet", "error", err)
		}
	}
	return i.id, nil
}

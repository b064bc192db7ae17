package executor

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
)

func (s *server) GetStatus(ctx context.Context, request *pb.GetStatusRequest) (*pb.GetStatusResponse, error) {
	status, err := s.sessions.Status(ctx, request.GetName())
	if err != nil {
		return nil, err
	}
	status.ExecutorId, err = s.identity.get()
	return status, err
}

func (s *server) HoldSession(ctx context.Context, request *pb.HoldSessionRequest) (*pb.HoldSessionResponse, error) {
	if err := inputs.SessionName(request.GetName()); err != nil {
		return nil, err
	}
	return &pb.HoldSessionResponse{}, s.sessions.Hold(ctx, request)
}

func (s *server) RenewHold(ctx context.Context, request *pb.RenewHoldRequest) (*pb.RenewHoldResponse, error) {
	return &pb.RenewHoldResponse{Held: s.sessions.Renew(ctx, request)}, nil
}

// sessionLimit follows the operator's max_sessions. While the configuration cannot be read, the last
// value stands: a caller that brings its own settings is not failed for it.
func sessionLimit(source config.Source) func() int {
	var mu sync.Mutex
	var last config.Config
	return func() int {
		mu.Lock()
		defer mu.Unlock()
		if own, err := source.For(nil); err == nil {
			last = own
		}
		return last.Int(config.MaxSessions)
	}
}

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
		err := writeSynced(file, i.id+"\n")
		if i.stored = err == nil; !i.stored {
			slog.Warn("the executor cannot keep its id yet", "error", err)
		}
	}
	return i.id, nil
}

func writeSynced(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Sync(), file.Close())
}

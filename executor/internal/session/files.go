package session

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home"
)

// Files holds the files that are staged for upload. The browser reads one only when the page sends
// it, so they stay until the session ends.
type Files struct {
	dir   string
	paths sync.Map
}

// Stage stores what write writes, under the name that the page will see, and returns its id.
func (f *Files) Stage(name string, write func(*os.File) error) (string, error) {
	if !filepath.IsLocal(name) || name == "." || strings.ContainsAny(name, "/\\\x00") {
		return "", fault.New(fault.InvalidArgument, "%q cannot name a file", name).WithHint("Give a name without a folder.")
	}
	id := rand.Text()
	dir := filepath.Join(f.dir, id)
	if err := home.MakePrivate(dir); err != nil {
		return "", err
	}
	path := filepath.Join(dir, name)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return "", StorageFailed(err)
	}
	err = write(file)
	if closing := file.Close(); err == nil && closing != nil {
		err = StorageFailed(closing)
	}
	if err != nil {
		_ = os.RemoveAll(dir)
		return "", err
	}
	f.paths.Store(id, path)
	return id, nil
}

// StorageFailed explains a file that could not be written.
func StorageFailed(err error) error {
	return fault.New(fault.StorageFailed, "cannot store the file: %w", err).WithHint("Check the free space under SACCADE_HOME.")
}

// Paths returns where staged files are.
func (f *Files) Paths(ids []string) ([]string, error) {
	var paths []string
	for _, id := range ids {
		path, ok := f.paths.Load(id)
		if !ok {
			return nil, fault.New(fault.NotFound, "this session has no staged file %q", id).WithHint("Send the file with StageFile first.")
		}
		paths = append(paths, path.(string))
	}
	return paths, nil
}

package session

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home"
	"github.com/saccade-run/saccade/services/inputs"
)

// Files holds the files that are staged for upload. The browser reads one only when the page sends
// it, so they stay until the session ends.
type Files struct {
	dir    string
	staged sync.Map
}

// stagedFile is where a file is stored, and the folder that the page will find it in, if any.
type stagedFile struct{ path, folder string }

// Stage stores what write writes, under the name and the folder that the page will see, and returns its id.
func (f *Files) Stage(folder, name string, write func(*os.File) error) (string, error) {
	if err := inputs.File(folder, name); err != nil {
		return "", err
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
	f.staged.Store(id, stagedFile{path, folder})
	return id, nil
}

// StorageFailed explains a file that could not be written.
func StorageFailed(err error) error {
	return fault.New(fault.StorageFailed, "cannot store the file: %w", err).WithHint("Check the free space under SACCADE_HOME.")
}

// Paths returns where staged files are. Those of a folder are put together in one, which stands for them.
func (f *Files) Paths(ids []string) ([]string, error) {
	var paths []string
	var tree string
	for _, id := range ids {
		found, ok := f.staged.Load(id)
		if !ok {
			return nil, fault.New(fault.NotFound, "this session has no staged file %q", id).WithHint("Send the file with StageFile first.")
		}
		file := found.(stagedFile)
		if file.folder == "" {
			paths = append(paths, file.path)
			continue
		}
		tree = cmp.Or(tree, filepath.Join(f.dir, rand.Text()))
		if err := file.linkInto(tree); err != nil {
			_ = os.RemoveAll(tree)
			return nil, err
		}
		top, _, _ := strings.Cut(file.folder, "/")
		if path := filepath.Join(tree, top); !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths, nil
}

func (s stagedFile) linkInto(tree string) error {
	dir, name := filepath.Join(tree, filepath.FromSlash(s.folder)), filepath.Base(s.path)
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		err = os.Link(s.path, filepath.Join(dir, name))
	}
	if errors.Is(err, fs.ErrExist) || errors.Is(err, syscall.ENOTDIR) {
		return fault.New(fault.InvalidArgument, "the upload has two things at %q", s.folder+"/"+name).WithHint("Give each file of a folder once.")
	} else if err != nil {
		return StorageFailed(err)
	}
	return nil
}

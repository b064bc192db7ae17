// Package socket opens Unix sockets that belong to one user, at paths of any length.
package socket

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// maxPath is the longest socket address that every system takes: macOS has 104 bytes, with the NUL.
const maxPath = 103

// Path returns the path in an address of the form `unix:PATH` or `unix://PATH`.
func Path(address string) (string, bool) {
	path, ok := strings.CutPrefix(address, "unix:")
	return strings.TrimPrefix(path, "//"), ok
}

// Dial connects to the socket at path. See within for what a very long path entails.
func Dial(path string) (net.Conn, error) {
	return within(path, func(name string) (net.Conn, error) {
		return net.Dial("unix", name)
	})
}

// Answers reports whether a process is listening at path.
func Answers(path string) bool {
	conn, err := Dial(path)
	if err == nil {
		_ = conn.Close()
	}
	return err == nil
}

// Listen listens at path, for this user alone. It replaces a socket that a dead process left there,
// and nothing else. Closing the listener removes the socket.
func Listen(path string) (net.Listener, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := removeStale(path); err != nil {
		return nil, err
	}
	listener, err := within(path, func(name string) (*net.UnixListener, error) {
		defer keepPrivate()()
		return net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: name})
	})
	if err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false) // it may know itself by a relative name only
	owned := &ownedListener{Listener: listener, path: path}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, owned.Close())
	}
	return owned, nil
}

func removeStale(path string) error {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.Mode()&fs.ModeSocket == 0:
		return fmt.Errorf("%s exists, and is not a socket", path)
	case Answers(path):
		return fmt.Errorf("another process is listening on %s", path)
	}
	return os.Remove(path)
}

// within calls open with a name for path that fits a socket address. For a path that is too long,
// that is its last element, and the process works in its folder during the call: so nothing else may
// be using relative paths just then.
func within[T any](path string, open func(name string) (T, error)) (T, error) {
	if len(path) <= maxPath {
		return open(path)
	}
	if previous, err := os.Getwd(); err == nil {
		defer func() { _ = os.Chdir(previous) }()
	}
	if err := os.Chdir(filepath.Dir(path)); err != nil {
		var none T
		return none, err
	}
	return open(filepath.Base(path))
}

type ownedListener struct {
	net.Listener
	path   string
	remove sync.Once
}

func (l *ownedListener) Addr() net.Addr { return &net.UnixAddr{Net: "unix", Name: l.path} }

func (l *ownedListener) Close() error {
	// Removing comes first, and happens once, so that it cannot hit a successor's socket.
	l.remove.Do(func() { _ = os.Remove(l.path) })
	return l.Listener.Close()
}

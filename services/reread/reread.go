// Package reread keeps a value in step with the files that it is made from.
package reread

import (
	"io/fs"
	"log/slog"
	"os"
	"sync"
	"time"
)

// tick is the coarsest clock of a file system. A file written less than that ago may change again
// without its time showing it.
const tick = 2 * time.Second

// Value is made again whenever one of its files has changed. It looks when it is asked, so it needs no
// watcher, and follows the swapped links of a Kubernetes Secret.
type Value[T any] struct {
	paths []string
	load  func(previous T) (T, error)

	mu      sync.Mutex
	current T
	seen    []fs.FileInfo
	recent  bool
	problem string
}

// New loads a value, and fails if that does. Later errors are logged, and the value is whatever load
// returned with them: load decides whether the previous one still holds.
func New[T any](load func(previous T) (T, error), paths ...string) (*Value[T], error) {
	v := &Value[T]{paths: paths, load: load, seen: make([]fs.FileInfo, len(paths))}
	v.changed()
	var err error
	v.current, err = load(v.current)
	return v, err
}

// Get returns the value as the files now have it.
func (v *Value[T]) Get() T {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.changed() {
		return v.current
	}
	var err error
	if v.current, err = v.load(v.current); err == nil {
		v.problem = ""
	} else if err.Error() != v.problem {
		v.problem = err.Error()
		slog.Error("a file has changed, and is at fault", "error", v.problem)
	}
	return v.current
}

func (v *Value[T]) changed() bool {
	changed := v.recent
	v.recent = false
	for i, path := range v.paths {
		now, _ := os.Stat(path) // load reports a file that is not there
		changed = changed || !same(v.seen[i], now)
		v.seen[i] = now
		v.recent = v.recent || now != nil && time.Since(now.ModTime()).Abs() < tick
	}
	return changed
}

func same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size() && a.Mode() == b.Mode()
}

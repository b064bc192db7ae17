package daemon

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home"
	"github.com/saccade-run/saccade/services/socket"
)

const (
	program    = "saccaded"
	startLimit = 30 * time.Second
	// poll is the pause between two looks at what another process does. No event that works on every
	// system tells of a new socket, or of the end of a process that is not our child.
	poll = 2 * time.Millisecond
)

// start starts the home's daemon and connects to it. Clients that race take turns, so all but the
// first find it running.
func start(ctx context.Context, h home.Home) (net.Conn, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, startLimit,
		fault.New(fault.Timeout, "the daemon did not start within %s", startLimit).WithHint("Its log is %s.", h.Log()))
	defer cancel()
	turn, err := takeTurn(ctx, h)
	if err != nil {
		return nil, err
	}
	defer turn.Close()
	if conn, err := socket.Dial(h.Socket()); err == nil {
		return conn, nil
	}

	log, logStart, err := openLog(h.Log())
	if err != nil {
		return nil, unwritable(err)
	}
	defer log.Close()
	exited, err := spawn(h, log)
	if err != nil {
		return nil, err
	}
	for {
		var ending error
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case ending = <-exited:
		case <-time.After(poll):
		}
		// Even after an exit: ours may have given way to a daemon that was started by hand.
		if conn, err := socket.Dial(h.Socket()); err == nil {
			return conn, nil
		}
		if ending != nil {
			return nil, whyNotStarted(h.Log(), logStart, ending)
		}
	}
}

// takeTurn waits until no other client is starting or replacing the daemon.
func takeTurn(ctx context.Context, h home.Home) (io.Closer, error) {
	if err := home.MakePrivate(h.Dir); err != nil {
		return nil, err
	}
	turn := flock.New(filepath.Join(h.Dir, "start.lock"))
	if _, err := turn.TryLockContext(ctx, poll); ctx.Err() != nil {
		return nil, context.Cause(ctx)
	} else if err != nil {
		return nil, unwritable(err)
	}
	return turn, nil
}

// spawn starts a daemon that outlives this process. The channel tells how it ended, if it does.
func spawn(h home.Home, log *os.File) (<-chan error, error) {
	path, err := findProgram()
	if err != nil {
		return nil, err
	}
	daemon := exec.Command(path)
	daemon.Dir = h.Dir // so that it does not hold the caller's folder
	daemon.Env = environment(os.Environ(), h)
	daemon.Stdout, daemon.Stderr = log, log
	detach(daemon)
	if err := daemon.Start(); err != nil {
		return nil, fault.New(fault.Unavailable, "cannot start the daemon: %w", err).WithHint("Install %s again.", program)
	}
	exited := make(chan error, 1)
	go func() {
		_ = daemon.Wait()
		exited <- errors.New(daemon.ProcessState.String())
	}()
	return exited, nil
}

// findProgram looks for the daemon beside the client, then on PATH.
func findProgram() (string, error) {
	var places []string
	if self, err := os.Executable(); err == nil {
		if target, err := filepath.EvalSymlinks(self); err == nil {
			self = target
		}
		places = append(places, filepath.Join(filepath.Dir(self), program))
	}
	for _, place := range append(places, program) {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", fault.New(fault.Unavailable, "%s is neither beside saccade nor on PATH", program).
		WithHint("Install the two together: `make build` in a checkout, or `go install` of ./cmd/...")
}

// environment returns the caller's environment without its settings and keys. Each command sends its
// own, and those of the first must not linger in the daemon and its browsers.
func environment(caller []string, h home.Home) []string {
	var kept []string
	for _, entry := range caller {
		name, value, _ := strings.Cut(entry, "=")
		name = strings.ToUpper(name)
		switch {
		case name == "SACCADE_HOME" && value != "":
			kept = append(kept, name+"="+h.Dir) // it may have been relative
		case !config.IsVariable(name) && !strings.HasPrefix(name, "SACCADE_") && !strings.HasSuffix(name, "_API_KEY"):
			kept = append(kept, entry)
		}
	}
	return kept
}

func unwritable(err error) error {
	return fault.New(fault.StorageFailed, "cannot write in the home: %w", err).
		WithHint("Check its permissions and the free space, or set SACCADE_HOME to another place.")
}

// Package directory knows which executor holds each of a caller's sessions, and places new ones. With
// several executors that is on record in the store. A lone executor is its own record.
package directory

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/rpc"
)

const closeTimeout = 5 * time.Second

// Session is one opening of a session.
type Session struct {
	Executor
	Name, ID string
	// Created is set if the call that returned the session opened it.
	Created bool
}

// Options says where a directory finds the executors and its records.
type Options struct {
	Network *rpc.Network
	// Executors is the address of one executor, or of replicas.
	Executors string
	Store     *store.Lazy
	Config    config.Source
}

// Directory finds, opens and closes sessions by name.
type Directory struct {
	network *rpc.Network
	// executors is the lone executor, or whichever replica takes the call.
	executors Executor
	// fleet is nil for a lone executor.
	fleet   *fleet
	store   *store.Lazy
	config  config.Source
	cache   cache
	closing sync.WaitGroup
}

// New returns a directory. The executors need not be up yet.
func New(options Options) (*Directory, error) {
	executors, err := dial(options.Network, options.Executors)
	if err != nil {
		return nil, err
	}
	d := &Directory{network: options.Network, executors: executors, store: options.Store, config: options.Config}
	if rpc.Replicated(options.Executors) {
		d.fleet = &fleet{network: options.Network, address: options.Executors, byID: map[string]Executor{}}
	}
	return d, nil
}

// Name checks the session name of a request, and gives the default for none.
func Name(given string) (string, error) {
	if given == "" {
		return inputs.DefaultSession, nil
	}
	return given, inputs.SessionName(given)
}

// Any returns an executor for a call that concerns no session.
func (d *Directory) Any() executorpb.ExecutorServiceClient { return d.executors.Client }

// Home returns the executor that holds a session's profile and downloads, whether or not it is open.
func (d *Directory) Home(ctx context.Context, name string) (Executor, error) {
	at, err := d.home(ctx, name)
	return at.Executor, err
}

// Find returns an open session.
func (d *Directory) Find(ctx context.Context, given string) (Session, error) {
	name, err := Name(given)
	if err != nil {
		return Session{}, err
	}
	if session, ok := d.cache.get(ctx, name); ok {
		return session, nil
	}
	at, err := d.home(ctx, name)
	if err != nil {
		return Session{}, err
	}
	if at.GetSessionId() == "" {
		return Session{}, notOpen(name)
	}
	return d.cache.remember(ctx, Session{Executor: at.Executor, Name: name, ID: at.GetSessionId()}), nil
}

// With makes a call on an open session. If the executor no longer knows the cached id, it has done
// nothing, so the call is made again on the session's present opening.
func With[T any](ctx context.Context, d *Directory, name string, call func(Session) (T, error)) (T, error) {
	var none T
	for retried := false; ; retried = true {
		session, err := d.Find(ctx, name)
		if err != nil {
			return none, err
		}
		answer, err := call(session)
		if !fault.Is(err, fault.SessionNotFound) {
			if d.fleet != nil && (fault.Is(err, fault.Unavailable) || fault.Is(err, fault.BrowserNotRunning)) {
				d.cache.forget(ctx, session.Name) // it may be open on another executor by now
			}
			return answer, err
		}
		d.cache.forget(ctx, session.Name)
		if retried {
			return none, notOpen(session.Name)
		}
	}
}

// List lists the open sessions and the stored profiles, by name, of the executors that answer.
func (d *Directory) List(ctx context.Context) ([]*saccadev1.Session, error) {
	reports := []report{{Executor: d.executors}}
	if d.fleet != nil {
		var err error
		if reports, err = d.fleet.survey(ctx, "", func(report) bool { return false }); err != nil {
			return nil, err
		}
	}
	var sessions []*saccadev1.Session
	for _, r := range reports {
		listed, err := r.Client.ListSessions(ctx, &executorpb.ListSessionsRequest{})
		if err != nil {
			return nil, err
		}
		sessions = append(sessions, listed.GetSessions()...)
	}
	// A name that was given up may be on two executors. The one in use counts.
	slices.SortFunc(sessions, func(a, b *saccadev1.Session) int {
		return cmp.Or(strings.Compare(a.GetName(), b.GetName()), b.GetUseTime().AsTime().Compare(a.GetUseTime().AsTime()))
	})
	return slices.CompactFunc(sessions, func(a, b *saccadev1.Session) bool { return a.GetName() == b.GetName() }), nil
}

// Close closes a session, and reports whether there was anything to close or delete.
func (d *Directory) Close(ctx context.Context, name string, deleteProfile bool) (bool, error) {
	defer d.cache.forget(ctx, name)
	at, err := d.locate(ctx, name)
	if err != nil {
		return false, err
	}
	if !at.reachable() {
		return false, d.giveUp(ctx, at.stored, deleteProfile)
	}
	defer d.vacate(ctx, name, at)
	closed, err := at.Client.CloseSession(ctx, &executorpb.CloseSessionRequest{Name: name, Delete: deleteProfile})
	return closed.GetFound(), err
}

// closeQuietly closes a session that nobody is waiting to hear of, even if ctx has ended.
func (d *Directory) closeQuietly(ctx context.Context, name string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTimeout)
	defer cancel()
	if _, err := d.Close(ctx, name, false); err != nil {
		slog.WarnContext(ctx, "a session could not be closed", "session", name, "error", err)
	}
}

// Shutdown waits for the tidying that goes on in the background.
func (d *Directory) Shutdown() { d.closing.Wait() }

func notOpen(name string) error {
	return fault.New(fault.SessionNotFound, "session %q is not open", name).
		WithHint("Open it with `saccade%s open URL`. `saccade sessions` lists the sessions.", inputs.SessionOption(name))
}

// Package directory knows which executor holds each session, and under which id. It is only a cache of
// what the executor knows, so a restart of the orchestrator loses no session.
package directory

import (
	"context"
	"sync"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
)

// Executor is an executor, and the address at which the observer reaches it too.
type Executor struct {
	Address string
	Client  executorpb.ExecutorServiceClient
}

// Session is one opening of a session.
type Session struct {
	Executor
	Name, ID string
	// Created is set if the call that returned the session opened it.
	Created bool
}

// Directory finds, opens and closes sessions by name.
type Directory struct {
	executor Executor

	mu       sync.Mutex
	ids      map[string]string
	reserved map[string]chan struct{}
	lingers  []*linger
	closing  sync.WaitGroup
}

// New returns the directory of an executor's sessions.
func New(executor Executor) *Directory {
	return &Directory{executor: executor, ids: map[string]string{}, reserved: map[string]chan struct{}{}}
}

// Name checks the session name of a request, and gives the default for none.
func Name(given string) (string, error) {
	if given == "" {
		return inputs.DefaultSession, nil
	}
	return given, inputs.SessionName(given)
}

// Home returns the executor that holds a session's profile and downloads, whether or not it is open.
func (d *Directory) Home(string) Executor { return d.executor }

// Find returns an open session.
func (d *Directory) Find(ctx context.Context, given string) (Session, error) {
	name, err := Name(given)
	if err != nil {
		return Session{}, err
	}
	d.mu.Lock()
	id := d.ids[name]
	d.prolong(name)
	d.mu.Unlock()
	if id != "" {
		return Session{Executor: d.executor, Name: name, ID: id}, nil
	}
	listed, err := d.executor.Client.ListSessions(ctx, &executorpb.ListSessionsRequest{})
	if err != nil {
		return Session{}, err
	}
	if id = listed.GetSessionIds()[name]; id == "" {
		return Session{}, notOpen(name)
	}
	return d.remember(name, id), nil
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
			return answer, err
		}
		d.forget(session.Name)
		if retried {
			return none, notOpen(session.Name)
		}
	}
}

// List lists the open sessions and the stored profiles, by name.
func (d *Directory) List(ctx context.Context) ([]*saccadev1.Session, error) {
	listed, err := d.executor.Client.ListSessions(ctx, &executorpb.ListSessionsRequest{})
	return listed.GetSessions(), err
}

// Close closes a session, and reports whether there was anything to close or delete.
func (d *Directory) Close(ctx context.Context, name string, deleteProfile bool) (bool, error) {
	d.mu.Lock()
	d.stopLingering(name)
	d.mu.Unlock()
	defer d.forget(name)
	closed, err := d.executor.Client.CloseSession(ctx, &executorpb.CloseSessionRequest{Name: name, Delete: deleteProfile})
	return closed.GetFound(), err
}

// Reserve waits until no other run works in the session, since two would undo each other's steps.
func (d *Directory) Reserve(ctx context.Context, name string) (release func(), err error) {
	for {
		d.mu.Lock()
		held, busy := d.reserved[name]
		if !busy {
			held = make(chan struct{})
			d.reserved[name] = held
		}
		d.mu.Unlock()
		if !busy {
			return func() {
				d.mu.Lock()
				defer d.mu.Unlock()
				delete(d.reserved, name)
				close(held)
			}, nil
		}
		select {
		case <-held:
		case <-ctx.Done():
			return nil, fault.New(fault.From(ctx.Err()).Code, "another run is still working in session %q", name).
				WithHint("Wait for it to end, or use another session.")
		}
	}
}

func (d *Directory) remember(name, id string) Session {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.ids[name] = id
	d.prolong(name)
	return Session{Executor: d.executor, Name: name, ID: id}
}

func (d *Directory) forget(name string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.ids, name)
}

func notOpen(name string) error {
	flag := ""
	if name != inputs.DefaultSession {
		flag = " -s " + name
	}
	return fault.New(fault.SessionNotFound, "session %q is not open", name).
		WithHint("Open it with `saccade%s open URL`. `saccade sessions` lists the sessions.", flag)
}

// Package queue gives queued runs to workers, in order, and keeps the store tidy. A job only points at a
// run: the run's record says whether there is work, so a job may be repeated or lost without harm.
package queue

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
)

// pause is the wait before the queue first looks at the store, and before it tries anything again.
const pause = time.Second

// resignTime covers River's three tries to give up its lead, which nothing cancels, when the database is away.
const resignTime = 8 * time.Second

// Options says what a queue works on.
type Options struct {
	Store *store.Lazy
	// Workers is the most calls of Work at once.
	Workers int
	// Work claims a run and drives it to its end. It may be called for a run that has ended or is held.
	// After an error the run goes to the back of the queue.
	Work func(ctx context.Context, owner, id string) error
	// Retention is how long a run is kept after its end; for ever if 0.
	Retention time.Duration
}

// Queue is one orchestrator's part in the queue of a store.
type Queue struct {
	Options
	// taking ends when Stop is called, and working when Stop's patience does.
	taking, working         context.Context
	stopTaking, stopWorking context.CancelFunc

	mu     sync.Mutex
	client *river.Client[*sql.Tx]
}

// New returns a queue that does nothing yet.
func New(options Options) *Queue {
	q := &Queue{Options: options}
	q.taking, q.stopTaking = context.WithCancel(context.Background())
	q.working, q.stopWorking = context.WithCancel(context.Background())
	return q
}

// Start returns at once. The queue begins once the process has had time to start and there is a store,
// or at the first Add.
func (q *Queue) Start() {
	go func() {
		for logged := ""; q.wait(); {
			_, exists, err := q.Store.IfExists(q.taking)
			if exists {
				if _, err = q.running(q.taking); err == nil {
					return
				}
			}
			if err != nil && err.Error() != logged && q.taking.Err() == nil {
				logged = err.Error()
				slog.Error("the queue cannot start, and keeps trying", "error", err)
			}
		}
	}()
}

// wait pauses, and reports whether the queue still takes work.
func (q *Queue) wait() bool {
	select {
	case <-time.After(pause):
		return true
	case <-q.taking.Done():
		return false
	}
}

// Add gives a queued run its place. If it fails, the run is still found within seconds.
func (q *Queue) Add(ctx context.Context, owner, id string) error {
	client, err := q.running(ctx)
	if err == nil {
		_, err = client.Insert(ctx, runJob{owner, id}, &river.InsertOpts{Priority: inTurn})
	}
	return err
}

// Pause takes no more runs, and lets those in hand go on.
func (q *Queue) Pause() {
	q.stopTaking()
	if client := q.started(); client != nil {
		go client.Stop(q.working) //nolint:errcheck // Stop waits for the same end
	}
}

func (q *Queue) started() *river.Client[*sql.Tx] {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.client
}

// Stop takes no more runs, and waits for those in hand. When ctx ends, it cancels their context, and waits
// only for River to let go of the store.
func (q *Queue) Stop(ctx context.Context) {
	q.stopTaking()
	defer q.stopWorking()
	client := q.started()
	if client == nil || client.Stop(ctx) == nil { // it fails only when ctx ends
		return
	}
	q.stopWorking()
	select {
	case <-client.Stopped():
	case <-time.After(resignTime):
	}
}

// running returns River's client, which it starts if need be.
func (q *Queue) running(ctx context.Context) (*river.Client[*sql.Tx], error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.client != nil {
		return q.client, nil
	}
	if q.taking.Err() != nil {
		return nil, errors.New("the queue has stopped")
	}
	opened, err := q.Store.Get(ctx)
	if err != nil {
		return nil, err
	}
	jobs, err := opened.Jobs(ctx)
	if err != nil {
		return nil, err
	}
	client, err := river.NewClient(jobs, q.config(opened))
	if err == nil {
		err = client.Start(q.working)
	}
	if err != nil {
		return nil, err
	}
	q.client = client
	return client, nil
}

func (q *Queue) config(opened store.Store) *river.Config {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(q.work))
	chores := upkeep{store: opened, retention: q.Retention}
	return &river.Config{
		Workers: workers, PeriodicJobs: chores.schedule(workers),
		Queues: map[string]river.QueueConfig{
			river.QueueDefault: {MaxWorkers: min(q.Workers, river.QueueNumWorkersMax), FetchCooldown: 10 * time.Millisecond},
			upkeepQueue:        {MaxWorkers: 2, FetchPollInterval: requeueEvery},
		},
		// A run has a time limit of its own. This one only lets River clear away the jobs of the dead.
		JobTimeout:                  24 * time.Hour,
		CompletedJobRetentionPeriod: time.Minute,
		DiscardedJobRetentionPeriod: time.Hour,
		Logger:                      slog.New(warnings{slog.Default().Handler()}),
	}
}

// The priorities of jobs. A run whose job was lost has had its wait.
const (
	overdue = iota + 1
	inTurn
)

type runJob struct {
	Owner string `json:"owner"`
	ID    string `json:"id"`
}

func (runJob) Kind() string { return "run" }

func (q *Queue) work(_ context.Context, job *river.Job[runJob]) error {
	if q.taking.Err() == nil {
		err := q.Work(q.working, job.Args.Owner, job.Args.ID)
		if err == nil {
			return nil
		}
		slog.Debug("a queued run has to wait", "run", job.Args.ID, "error", err)
		q.wait() // in the worker's place, or a full system would be asked about every queued run
	}
	return river.JobSnooze(0)
}

// warnings leaves out River's account of its routine.
type warnings struct{ slog.Handler }

func (w warnings) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}

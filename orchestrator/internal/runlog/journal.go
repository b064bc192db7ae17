package runlog

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const (
	// gather is how long an event waits for the next write, so that a quick step costs only one.
	gather = 25 * time.Millisecond
	// writeTime bounds a write, with its repeats.
	writeTime  = 10 * time.Second
	writePause = 100 * time.Millisecond
)

// Journal is the holder's side of a run. It renews the lease until it is closed. Watchers are shown an event
// only once it is stored, so its number means the same to the next holder.
type Journal struct {
	// Fence grows each time that the run changes hands.
	Fence int64

	log       *Log
	owner, id string
	// base is the number of events that earlier holders wrote.
	base int32
	// cancelled is closed when somebody has cancelled the run, and over when no more can be written.
	cancelled, over chan struct{}
	cancel          func()
	added           chan struct{}
	// orders has what people have told the run.
	orders chan *saccadev1.SteerRunRequest

	// writing keeps the writes in order.
	writing sync.Mutex

	mu      sync.Mutex
	goal    string
	veil    veil
	pending store.Change
	// events are as they happened, without the veil. The first `shown` are for watchers to see.
	events []*saccadev1.RunEvent
	shown  int
	// ending says why no more can be written.
	ending error
	closed bool
	// changed is closed, and replaced, when there is more for watchers.
	changed chan struct{}
}

func (l *Log) open(stored store.Run, base int32) *Journal {
	j := &Journal{
		Fence: stored.Fence, log: l, owner: stored.Owner, id: stored.ID, base: base,
		cancelled: make(chan struct{}), over: make(chan struct{}), added: make(chan struct{}, 1), changed: make(chan struct{}),
		orders: make(chan *saccadev1.SteerRunRequest, mostOrders),
	}
	j.cancel = sync.OnceFunc(func() { close(j.cancelled) })
	l.mu.Lock()
	defer l.mu.Unlock()
	l.held[j.id] = j
	close(l.claimed)
	l.claimed = make(chan struct{})
	go j.keep()
	return j
}

// Cancelled is closed once the journal has learnt that the run is cancelled.
func (j *Journal) Cancelled() <-chan struct{} { return j.cancelled }

// Over is closed once no more can be written: the run has ended or is another's, or the store has failed.
func (j *Journal) Over() <-chan struct{} { return j.over }

// Note says how far the run has come, and by which events. The two are stored together, soon.
func (j *Journal) Note(key Key, sessionID string, progress *recordpb.Progress, events ...*saccadev1.RunEvent) {
	run := shallow(progress.GetRun())
	veil := veil(progress.GetTerms().GetSuspects())
	run.History = nil
	checkpoint := &recordpb.Checkpoint{SessionId: sessionID, InFlight: veil.step(progress.GetInFlight()), Sealed: key.seal(progress)}

	j.mu.Lock()
	defer j.mu.Unlock()
	j.goal, j.veil, j.pending.Checkpoint, j.pending.Summary = run.GetGoal(), veil, encode(checkpoint), summary(veil.run(run))
	for _, event := range events {
		j.add(event)
		select {
		case j.added <- struct{}{}:
		default:
		}
	}
}

// add numbers an event for the next write. The caller holds j.mu.
func (j *Journal) add(event *saccadev1.RunEvent) {
	j.events = append(j.events, event)
	event.Sequence, event.Time = j.base+int32(len(j.events)), timestamppb.Now()
	j.pending.Events = append(j.pending.Events, store.Event{Sequence: event.GetSequence(), Data: encode(j.veil.event(event))})
}

// Commit returns once all that was noted is stored. After an error the run is no longer this holder's.
func (j *Journal) Commit() error { return j.write(j.log.lease, "", nil) }

// Finish stores a run's result. Watchers here are shown it by Close.
func (j *Journal) Finish(run *saccadev1.Run) error {
	return j.write(0, store.Finished, func() {
		j.pending.Checkpoint, j.pending.Summary = nil, summary(j.veil.run(run))
		j.add(&saccadev1.RunEvent{Kind: &saccadev1.RunEvent_Finished{Finished: run}})
	})
}

// HandOver gives up the lease, so that another holder need not wait for it to lapse.
func (j *Journal) HandOver() error { return j.write(0, "", nil) }

// Requeue puts back a queued run that has not begun.
func (j *Journal) Requeue() error { return j.write(0, store.Queued, nil) }

// Delete removes a run that was never accepted, and frees its request id.
func (j *Journal) Delete() error {
	j.writing.Lock()
	defer j.writing.Unlock()
	defer j.end(store.ErrFenced)
	return j.persist(func(ctx context.Context, s store.Runs) error { return s.DeleteRun(ctx, j.owner, j.id, j.Fence) })
}

// Close ends the holder's dealings with the run.
func (j *Journal) Close() {
	j.end(store.ErrFenced)
	j.log.mu.Lock()
	if j.log.held[j.id] == j {
		delete(j.log.held, j.id)
	}
	j.log.mu.Unlock()
	j.mu.Lock()
	defer j.mu.Unlock()
	j.closed = true
	j.wake()
}

// write stores what is pending, to which last may add under the lock. Without a lease it is the last write.
func (j *Journal) write(lease time.Duration, state store.RunState, last func()) error {
	j.writing.Lock()
	defer j.writing.Unlock()
	j.mu.Lock()
	if last != nil {
		last()
	}
	change, count, err := j.pending, len(j.events), j.ending
	j.pending, change.Lease, change.State = store.Change{}, lease, state
	j.mu.Unlock()
	if err != nil {
		return err
	}

	err = j.persist(func(ctx context.Context, s store.Runs) error {
		cancelled, err := s.WriteRun(ctx, j.owner, j.id, j.Fence, change)
		if cancelled {
			j.cancel()
		}
		return err
	})
	if err != nil || lease == 0 {
		j.end(cmp.Or(err, store.ErrFenced))
	}
	if j.mu.Lock(); err == nil && count > j.shown {
		j.shown = count
		j.wake()
	}
	j.mu.Unlock()
	return err
}

// persist repeats a write until the store has answered, or has been away for too long.
func (j *Journal) persist(write func(context.Context, store.Runs) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), writeTime)
	defer cancel()
	s, err := j.log.store.Get(ctx)
	if err != nil {
		return err
	}
	for {
		err := write(ctx, s)
		if err == nil || errors.Is(err, store.ErrFenced) || j.log.pause(ctx, writePause, nil) != nil {
			return err
		}
	}
}

func (j *Journal) end(why error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.ending == nil {
		j.ending = why
		close(j.over)
	}
}

// wake tells the watchers to look again. The caller holds j.mu.
func (j *Journal) wake() {
	close(j.changed)
	j.changed = make(chan struct{})
}

// keep stores the events that no Commit takes along, and renews the lease, which also brings word of a
// cancellation. It fetches the orders that came through other orchestrators.
func (j *Journal) keep() {
	beat := time.NewTicker(min(j.log.lease/4, time.Second))
	defer beat.Stop()
	for {
		select {
		case <-j.over:
			return
		case <-beat.C:
			j.fetchOrders()
		case <-j.added:
			time.Sleep(gather)
			j.mu.Lock()
			taken := len(j.pending.Events) == 0
			j.mu.Unlock()
			if taken {
				continue
			}
		}
		_ = j.Commit() // Over tells of a failure
	}
}

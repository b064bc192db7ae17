package storetest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
)

// create adds a run of the local owner. Without a holder it is queued.
func (s *subject) create(id, holder string, lease time.Duration) store.Run {
	s.Helper()
	run, created, err := s.CreateRun(s.Context(), store.Run{
		ID: id, RequestID: "for " + id, Holder: holder, Request: []byte{0, 1}, Checkpoint: []byte{0, 2}, Summary: []byte{0, 3},
	}, lease)
	if err != nil || !created {
		s.Fatalf("creating %s gave %v, %v", id, created, err)
	}
	return run
}

func (s *subject) write(run store.Run, change store.Change) error {
	_, err := s.WriteRun(s.Context(), run.Owner, run.ID, run.Fence, change)
	return err
}

func events(sequences ...int32) (made []store.Event) {
	for _, n := range sequences {
		made = append(made, store.Event{Sequence: n, Data: []byte{0, 0xff, byte(n)}})
	}
	return made
}

func (s *subject) wantRun(want store.Run) {
	s.Helper()
	if got, err := s.GetRun(s.Context(), want.Owner, want.ID); err != nil || !reflect.DeepEqual(got, want) {
		s.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func (s *subject) wantEvents(run store.Run, after int32, sequences ...int32) {
	s.Helper()
	if got, err := s.RunEvents(s.Context(), run.Owner, run.ID, after); err != nil || !reflect.DeepEqual(got, events(sequences...)) {
		s.Errorf("got the events %v, %v; want %v", got, err, sequences)
	}
}

// wantRuns returns a check of what a listing gives.
func (s *subject) wantRuns(want ...string) func([]store.Run, error) {
	return func(runs []store.Run, err error) {
		s.Helper()
		var got []string
		for _, run := range runs {
			got = append(got, run.ID)
		}
		if err != nil || !slices.Equal(got, want) {
			s.Errorf("got the runs %v, %v; want %v", got, err, want)
		}
	}
}

func runOutlives(s *subject) {
	run := s.create("a", "one", time.Hour)
	if run.State != store.Running || run.Fence != 1 {
		s.Errorf("a held run began as %+v", run)
	}
	run.Checkpoint = []byte("further")
	s.must(s.write(run, store.Change{Events: events(1, 2, 3), Checkpoint: run.Checkpoint, Lease: time.Hour}))
	s.must(s.Close())
	s.connect()
	s.wantRun(run)
	s.wantEvents(run, 0, 1, 2, 3)
	s.wantEvents(run, 2, 3)
}

func sameRequest(s *subject) {
	var made atomic.Int32
	ids := make([]string, 10)
	s.together(len(ids), func(i int) error {
		run, created, err := s.CreateRun(s.Context(), store.Run{ID: fmt.Sprint(i), RequestID: "same"}, 0)
		if ids[i] = run.ID; created {
			made.Add(1)
		}
		return err
	})
	if made.Load() != 1 || len(slices.Compact(ids)) != 1 {
		s.Errorf("%d were created, and the callers got %v", made.Load(), ids)
	}
	if found, err := s.FindRun(s.Context(), "", "same"); err != nil || found.RequestID != "same" {
		s.Errorf("found %+v, %v", found, err)
	}
	if found, err := s.FindRun(s.Context(), "two", "same"); !errors.Is(err, store.ErrNotFound) {
		s.Errorf("another owner found %+v, %v", found, err)
	}
	for _, run := range []store.Run{{ID: "x"}, {ID: "y"}, {Owner: "two", ID: "z", RequestID: "same"}} {
		if _, created, err := s.CreateRun(s.Context(), run, 0); !created || err != nil {
			s.Errorf("%+v gave %v, %v", run, created, err)
		}
	}
}

func listed(s *subject) {
	oldest, middle := s.create("c", "", 0), s.create("a", "one", time.Hour)
	s.create("b", "", 0)
	s.wantRuns("b", "a")(s.ListRuns(s.Context(), "", 0, 2))
	oldest.Request, oldest.Checkpoint = nil, nil
	if got, err := s.ListRuns(s.Context(), "", middle.Serial, 2); err != nil || !reflect.DeepEqual(got, []store.Run{oldest}) {
		s.Errorf("the second page is %+v, %v", got, err)
	}
	if n, err := s.CountQueued(s.Context()); n != 2 || err != nil {
		s.Errorf("%d are queued, %v", n, err)
	}
}

func claimed(s *subject) {
	for _, run := range []store.Run{s.create("queued", "", 0), s.create("lapsed", "dead", 0)} {
		won := make(chan store.Run, 10)
		s.together(cap(won), func(i int) error {
			got, err := s.ClaimRun(s.Context(), "", run.ID, fmt.Sprint(i), time.Hour)
			if err == nil {
				won <- got
			} else if !errors.Is(err, store.ErrHeld) {
				return err
			}
			return nil
		})
		if len(won) != 1 {
			s.Fatalf("%d claims of %s won", len(won), run.ID)
		}
		got := <-won
		if run.State, run.Holder, run.Fence = store.Running, got.Holder, run.Fence+1; !reflect.DeepEqual(got, run) {
			s.Errorf("the claim gave %+v, want %+v", got, run)
		}
	}
	_, err := s.ClaimRun(s.Context(), "", "unknown", "one", time.Hour)
	s.wantError(err, store.ErrNotFound)
}

func fenced(s *subject) {
	first := s.create("a", "one", 0)
	s.must(s.write(first, store.Change{Lease: time.Hour})) // lapsed, but not yet taken
	_, err := s.ClaimRun(s.Context(), "", "a", "two", time.Hour)
	s.wantError(err, store.ErrHeld)
	s.must(s.write(first, store.Change{}))
	second, err := s.ClaimRun(s.Context(), "", "a", "two", time.Hour)
	s.must(err)
	s.wantError(s.write(first, store.Change{Events: events(1), Summary: []byte("stale"), State: store.Finished}), store.ErrFenced)
	s.must(s.DeleteRun(s.Context(), "", "a", first.Fence))
	s.wantRun(second)
	s.wantEvents(second, 0)

	s.must(s.write(second, store.Change{State: store.Queued}))
	s.wantError(s.write(second, store.Change{}), store.ErrFenced)
	second.State = store.Queued
	s.wantRun(second)
}

func repeated(s *subject) {
	run := s.create("a", "one", time.Hour)
	s.must(s.write(run, store.Change{Events: events(1, 2), Lease: time.Hour}))
	s.must(s.write(run, store.Change{Events: append(events(3), store.Event{Sequence: 2, Data: []byte("other")}), Lease: time.Hour}))
	s.wantEvents(run, 0, 1, 2, 3)
	s.wantRun(run)
}

func finished(s *subject) {
	run := s.create("a", "one", time.Hour)
	s.must(s.write(run, store.Change{Events: events(1), Summary: []byte("end"), Checkpoint: []byte("last"), State: store.Finished}))
	s.must(s.CancelRun(s.Context(), "", "a"))
	s.wantError(s.write(run, store.Change{Events: events(2)}), store.ErrFenced)
	_, err := s.ClaimRun(s.Context(), "", "a", "two", time.Hour)
	s.wantError(err, store.ErrHeld)
	run.State, run.Summary, run.Request, run.Checkpoint = store.Finished, []byte("end"), nil, nil
	s.wantRun(run)
	s.wantEvents(run, 0, 1)
}

func cancelled(s *subject) {
	run := s.create("a", "one", time.Hour)
	for _, want := range []bool{false, true} {
		if got, err := s.WriteRun(s.Context(), "", "a", run.Fence, store.Change{Lease: time.Hour}); got != want || err != nil {
			s.Errorf("got %v, %v; want %v", got, err, want)
		}
		s.must(s.CancelRun(s.Context(), "", "a"))
	}
}

func unheld(s *subject) {
	s.create("queued first", "", 0)
	s.create("held", "one", time.Hour)
	s.create("queued later", "", 0)
	s.create("lapsed", "dead", 0)
	s.must(s.write(s.create("ended", "one", 0), store.Change{State: store.Finished}))
	s.wantRuns("lapsed", "queued first", "queued later")(s.UnheldRuns(s.Context(), 0, 10))
	s.wantRuns("lapsed", "queued first")(s.UnheldRuns(s.Context(), 0, 2))
	s.wantRuns("lapsed")(s.UnheldRuns(s.Context(), time.Hour, 10))
}

func pruned(s *subject) {
	s.create("queued", "", 0)
	s.create("running", "one", 0)
	for _, id := range []string{"a", "b", "c"} {
		s.must(s.write(s.create(id, "one", 0), store.Change{Events: events(1), State: store.Finished}))
	}
	for _, step := range []struct {
		keptFor time.Duration
		want    int
	}{{time.Hour, 0}, {0, 2}, {0, 1}} {
		if n, err := s.PruneRuns(s.Context(), step.keptFor, 2); n != step.want || err != nil {
			s.Errorf("%+v gave %d, %v", step, n, err)
		}
	}
	s.wantRuns("running", "queued")(s.ListRuns(s.Context(), "", 0, 10))
}

func deleted(s *subject) {
	run := s.create("a", "one", time.Hour)
	s.must(s.write(run, store.Change{Events: events(1)}))
	s.must(s.DeleteRun(s.Context(), "", "a", run.Fence))
	s.wantEvents(s.create("a", "one", time.Hour), 0)
}

func runOwners(s *subject) {
	run := s.create("a", "one", 0)
	s.must(s.write(run, store.Change{Events: events(1)}))
	other := store.Run{Owner: "two", ID: "a", Fence: run.Fence}
	_, err := s.GetRun(s.Context(), "two", "a")
	s.wantError(err, store.ErrNotFound)
	_, err = s.ClaimRun(s.Context(), "two", "a", "two", time.Hour)
	s.wantError(err, store.ErrNotFound)
	s.wantError(s.CancelRun(s.Context(), "two", "a"), store.ErrNotFound)
	s.wantError(s.write(other, store.Change{State: store.Finished}), store.ErrFenced)
	s.must(s.DeleteRun(s.Context(), "two", "a", run.Fence))
	s.wantRuns()(s.ListRuns(s.Context(), "two", 0, 10))
	s.wantEvents(other, 0)
	s.wantRun(run)
}

func oddText(s *subject) {
	const odd = "a\x00'\xff"
	_, err := s.GetRun(s.Context(), "", odd)
	s.wantError(err, store.ErrNotFound)
	for _, id := range []string{"first", "second"} {
		if run, _, err := s.CreateRun(s.Context(), store.Run{ID: id, RequestID: odd}, 0); run.ID != "first" || err != nil {
			s.Errorf("got %+v, %v", run, err)
		}
	}
	e := entry("", "a", 1)
	e.Goal = odd
	s.must(s.PutEntry(s.Context(), e, 1))
}

func ordered(s *subject) {
	run := s.create("steered", "holder", time.Hour)
	for _, order := range []string{"pause", "step"} {
		s.must(s.PutOrder(s.Context(), run.Owner, run.ID, []byte(order)))
	}
	s.must(s.PutOrder(s.Context(), "another", run.ID, []byte("approve")))
	for i, want := range []string{"[]", "[pause step]", "[]"} { // first by a holder that has been replaced
		if orders, err := s.TakeOrders(s.Context(), run.Owner, run.ID, run.Fence-1+int64(min(i, 1))); fmt.Sprintf("%s", orders) != want || err != nil {
			s.Errorf("got %s, %v; want %s", orders, err, want)
		}
	}
}

// Package storetest is the contract that every back end of the store has to keep.
package storetest

import (
	"errors"
	"sync"
	"testing"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
)

// Open opens the same database each time that it is called.
type Open func() (store.Store, error)

// Run tests a back end. create makes an empty database.
func Run(t *testing.T, create func(*testing.T) Open) {
	for name, test := range map[string]func(*subject){
		"an entry outlives the process":        outlives,
		"a replaced entry keeps its creation":  replaced,
		"the least recently used goes first":   bounded,
		"owners are kept apart":                owners,
		"a touch does not bring an entry back": touchAfterDelete,
		"writers side by side keep the bound":  concurrent,

		"the map written longest ago goes first":   mapsBounded,
		"one owner's maps are hidden from another": mapOwners,

		"a run and its events outlive the process":   runOutlives,
		"a request id gives the same run":            sameRequest,
		"runs are listed newest first, in pages":     listed,
		"one of many claims wins":                    claimed,
		"a replaced holder writes nothing":           fenced,
		"a write can be repeated":                    repeated,
		"an ended run keeps only summary and events": finished,
		"a holder hears of a cancellation":           cancelled,
		"orders reach the holder once, in order":     ordered,
		"lapsed runs come before queued ones":        unheld,
		"only runs that ended long ago are pruned":   pruned,
		"a deleted run leaves nothing":               deleted,
		"one owner's runs are hidden from another":   runOwners,
		"any text can be stored and asked for":       oddText,

		"one of many placements stands":            placedOnce,
		"a stale caller moves and deletes nothing": movedOnce,
		"a confirmation fails an earlier move":     notMovedOnceConfirmed,
		"a lasting placement is never pruned":      prunedPlacements,
	} {
		t.Run(name, func(t *testing.T) {
			s := &subject{T: t, open: create(t)}
			s.connect()
			test(s)
			s.must(s.Close())
		})
	}
	t.Run("several open an empty database at once", func(t *testing.T) {
		s := &subject{T: t, open: create(t)}
		s.together(4, func(int) error {
			opened, err := s.open()
			if err != nil {
				return err
			}
			_, err = opened.Jobs(t.Context())
			return errors.Join(err, opened.Close())
		})
	})
}

type subject struct {
	*testing.T
	store.Store
	open Open
}

func (s *subject) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *subject) connect() {
	var err error
	s.Store, err = s.open()
	s.must(err)
}

// together makes n calls side by side.
func (s *subject) together(n int, call func(i int) error) {
	s.Helper()
	errs := make([]error, n)
	var calls sync.WaitGroup
	for i := range errs {
		calls.Go(func() { errs[i] = call(i) })
	}
	calls.Wait()
	s.must(errors.Join(errs...))
}

func (s *subject) wantError(got, want error) {
	s.Helper()
	if !errors.Is(got, want) {
		s.Errorf("got %v, want %v", got, want)
	}
}

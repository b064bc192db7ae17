package storetest

import (
	"fmt"
	"slices"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
)

var unplaced store.Placement

func (s *subject) place(p, replacing store.Placement) store.Placement {
	s.Helper()
	standing, err := s.PutPlacement(s.Context(), p, replacing)
	s.must(err)
	return standing
}

func (s *subject) wantPlacement(want store.Placement) {
	s.Helper()
	if got, err := s.GetPlacement(s.Context(), want.Owner, want.Session); got != want || err != nil {
		s.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func (s *subject) wantNoPlacement(owner, session string) {
	s.Helper()
	_, err := s.GetPlacement(s.Context(), owner, session)
	s.wantError(err, store.ErrNotFound)
}

func placedOnce(s *subject) {
	placed := make([]store.Placement, 10)
	s.together(len(placed), func(i int) (err error) {
		placed[i], err = s.PutPlacement(s.Context(), store.Placement{Owner: "one", Session: "shop", Executor: fmt.Sprint(i)}, unplaced)
		return err
	})
	if placed = slices.Compact(placed); len(placed) != 1 {
		s.Errorf("the callers were told %v", placed)
	}
	s.wantNoPlacement("two", "shop")
	s.must(s.DeletePlacement(s.Context(), "two", "shop", placed[0].Executor))
	s.wantPlacement(placed[0])
}

func movedOnce(s *subject) {
	first := s.place(store.Placement{Session: "shop", Executor: "a"}, unplaced)
	moved := s.place(store.Placement{Session: "shop", Executor: "b", Lasting: true}, first)
	s.wantPlacement(store.Placement{Session: "shop", Executor: "b", Lasting: true, Stamp: moved.Stamp})
	if late := s.place(store.Placement{Session: "shop", Executor: "c"}, first); late != moved {
		s.Errorf("a late move gave %v", late)
	}
	s.must(s.DeletePlacement(s.Context(), "", "shop", "a"))
	s.wantPlacement(moved)
	s.must(s.DeletePlacement(s.Context(), "", "shop", "b"))
	s.wantNoPlacement("", "shop")
}

func notMovedOnceConfirmed(s *subject) {
	seen := s.place(store.Placement{Session: "shop", Executor: "a"}, unplaced)
	s.place(seen, seen)
	confirmed := s.place(store.Placement{Session: "shop", Executor: "a", Lasting: true}, seen)
	if !confirmed.Lasting {
		s.Errorf("a second confirmation gave %v", confirmed)
	}
	if late := s.place(store.Placement{Session: "shop", Executor: "b"}, seen); late != confirmed {
		s.Errorf("a move that was decided before the confirmation gave %v", late)
	}
	s.wantPlacement(confirmed)
}

func prunedPlacements(s *subject) {
	named := s.place(store.Placement{Session: "named", Executor: "a", Lasting: true}, unplaced)
	private := s.place(store.Placement{Session: "private", Executor: "a"}, unplaced)
	s.must(s.PrunePlacements(s.Context(), time.Hour))
	s.wantPlacement(private)
	s.must(s.PrunePlacements(s.Context(), 0))
	s.wantNoPlacement("", "private")
	s.wantPlacement(named)
}

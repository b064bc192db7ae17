package storetest

import (
	"fmt"
	"slices"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
)

func (s *subject) place(p store.Placement, replacing string) store.Placement {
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
		placed[i], err = s.PutPlacement(s.Context(), store.Placement{Owner: "one", Session: "shop", Executor: fmt.Sprint(i)}, "")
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
	s.place(store.Placement{Session: "shop", Executor: "a"}, "")
	moved := store.Placement{Session: "shop", Executor: "b", Lasting: true}
	s.place(moved, "a")
	if late := s.place(store.Placement{Session: "shop", Executor: "c"}, "a"); late != moved {
		s.Errorf("a late move gave %v", late)
	}
	s.must(s.DeletePlacement(s.Context(), "", "shop", "a"))
	s.wantPlacement(moved)
	s.must(s.DeletePlacement(s.Context(), "", "shop", "b"))
	s.wantNoPlacement("", "shop")
}

func prunedPlacements(s *subject) {
	named := s.place(store.Placement{Session: "named", Executor: "a", Lasting: true}, "")
	private := s.place(store.Placement{Session: "private", Executor: "a"}, "")
	s.must(s.PrunePlacements(s.Context(), time.Hour))
	s.wantPlacement(private)
	s.must(s.PrunePlacements(s.Context(), 0))
	s.wantNoPlacement("", "private")
	s.wantPlacement(named)
}

package storetest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
)

func at(second int) time.Time { return time.Date(2026, 1, 1, 0, 0, second, 123_000, time.UTC) }

func entry(owner, id string, second int) store.Entry {
	return store.Entry{
		Owner: owner, ID: id, Goal: "搜索 {term}", URL: "https://shop.example/?a='b'", Vars: []string{"term"}, Steps: second,
		Script: []byte{0, 0xff, byte(second)}, Created: at(second), Used: at(second),
	}
}

func (s *subject) wantEntry(want store.Entry) {
	s.Helper()
	if got, err := s.GetEntry(s.Context(), want.Owner, want.ID); err != nil || !reflect.DeepEqual(got, want) {
		s.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func (s *subject) ids(owner string) []string {
	entries, err := s.ListEntries(s.Context(), owner)
	s.must(err)
	var ids []string
	for _, e := range entries {
		ids = append(ids, e.ID)
	}
	slices.Sort(ids)
	return ids
}

func (s *subject) wantIDs(owner string, want ...string) {
	s.Helper()
	if got := s.ids(owner); !slices.Equal(got, want) {
		s.Errorf("%q has %v, want %v", owner, got, want)
	}
}

func outlives(s *subject) {
	s.must(s.PutEntry(s.Context(), entry("", "a", 1), 10))
	s.must(s.Close())
	s.connect()
	s.wantEntry(entry("", "a", 1))
}

func replaced(s *subject) {
	s.must(s.PutEntry(s.Context(), entry("", "a", 1), 10))
	s.must(s.PutEntry(s.Context(), entry("", "a", 2), 10))
	s.must(s.TouchEntry(s.Context(), "", "a", at(3)))
	want := entry("", "a", 2)
	want.Created, want.Used, want.Replays = at(1), at(3), 1
	s.wantEntry(want)
}

func bounded(s *subject) {
	s.must(s.PutEntry(s.Context(), entry("", "a", 1), 2))
	s.must(s.PutEntry(s.Context(), entry("", "b", 2), 2))
	s.must(s.TouchEntry(s.Context(), "", "a", at(3)))
	s.must(s.PutEntry(s.Context(), entry("", "c", 4), 2))
	s.wantIDs("", "a", "c")
	s.must(s.PutEntry(s.Context(), entry("", "d", 0), 1)) // the clock has been put back
	s.wantIDs("", "d")
}

func owners(s *subject) {
	s.must(s.PutEntry(s.Context(), entry("one", "a", 1), 1))
	if _, err := s.GetEntry(s.Context(), "two", "a"); !errors.Is(err, store.ErrNotFound) {
		s.Errorf("another's entry gave %v", err)
	}
	s.must(s.TouchEntry(s.Context(), "two", "a", at(2)))
	if n, err := s.DeleteEntry(s.Context(), "two", "a"); n != 0 || err != nil {
		s.Errorf("deleting another's entry gave %d, %v", n, err)
	}
	s.must(s.PutEntry(s.Context(), entry("two", "a", 2), 1))
	s.must(s.PutEntry(s.Context(), entry("two", "b", 3), 1))
	s.wantIDs("two", "b")
	if n, err := s.ClearEntries(s.Context(), "two"); n != 1 || err != nil {
		s.Errorf("clearing gave %d, %v", n, err)
	}
	s.wantEntry(entry("one", "a", 1))
}

func touchAfterDelete(s *subject) {
	s.must(s.PutEntry(s.Context(), entry("", "a", 1), 10))
	if n, err := s.DeleteEntry(s.Context(), "", "a"); n != 1 || err != nil {
		s.Errorf("deleting gave %d, %v", n, err)
	}
	s.must(s.TouchEntry(s.Context(), "", "a", at(2)))
	s.wantIDs("")
}

func concurrent(s *subject) {
	const limit = 5
	s.together(20, func(i int) error { return s.PutEntry(s.Context(), entry("", fmt.Sprint(i), i), limit) })
	if ids := s.ids(""); len(ids) != limit {
		s.Errorf("%v remain, want %d", ids, limit)
	}
}

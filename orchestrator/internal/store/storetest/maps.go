package storetest

import (
	"bytes"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
)

func (s *subject) putMap(owner, origin string, second, limit int) {
	s.Helper()
	s.must(s.PutMap(s.Context(), store.Map{Owner: owner, Origin: origin, Data: []byte{0, 0xff, byte(second)}, Written: at(second)}, limit))
}

func (s *subject) wantMap(owner, origin string, second int) {
	s.Helper()
	if got, err := s.GetMap(s.Context(), owner, origin); err != nil || !bytes.Equal(got, []byte{0, 0xff, byte(second)}) {
		s.Errorf("%s has %v, %v for %s; want that of second %d", owner, got, err, origin, second)
	}
}

func (s *subject) wantNoMap(owner, origin string) {
	s.Helper()
	_, err := s.GetMap(s.Context(), owner, origin)
	s.wantError(err, store.ErrNotFound)
}

func mapsBounded(s *subject) {
	for second, origin := range []string{"a", "b", "a", "c"} {
		s.putMap("ada", origin, second, 2)
	}
	s.must(s.Close())
	s.connect()
	s.wantMap("ada", "a", 2)
	s.wantNoMap("ada", "b")
	s.wantMap("ada", "c", 3)
}

func mapOwners(s *subject) {
	s.putMap("ada", "a", 1, 1)
	s.wantNoMap("bob", "a")
	s.putMap("bob", "a", 2, 1)
	s.putMap("bob", "b", 3, 1)
	if cleared, err := s.ClearMaps(s.Context(), "bob"); cleared != 1 || err != nil {
		s.Errorf("cleared %d, %v", cleared, err)
	}
	s.wantNoMap("bob", "b")
	s.wantMap("ada", "a", 1)
}

// Package mocks says what makes a good mock, and which of a session's mocks answers a request.
package mocks

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// most bounds a session's mocks.
const most = 100

// rule is a mock with its defaults filled in.
type rule struct {
	*saccadev1.Mock
	glob glob
	hits int32
}

func newRule(mock *saccadev1.Mock) (*rule, error) {
	r := &rule{glob: parse(mock.GetPattern()), Mock: &saccadev1.Mock{
		Pattern: strings.TrimSpace(mock.GetPattern()), Method: strings.ToUpper(strings.TrimSpace(mock.GetMethod())), Status: cmp.Or(mock.GetStatus(), 200),
		Body: mock.GetBody(), ContentType: cmp.Or(mock.GetContentType(), typeOf(mock.GetBody())),
	}}
	bad := func(what, hint string) error {
		return fault.New(fault.InvalidArgument, "the mock %.200q %s", r.GetPattern(), what).WithHint("%s", hint)
	}
	switch {
	case r.GetPattern() == "" || strings.ContainsFunc(r.GetPattern(), unicode.IsControl):
		return nil, bad("has no usable pattern", "Give a path such as /api/users/*, or a whole address.")
	case strings.HasPrefix(r.GetPattern(), "^") || strings.Contains(r.GetPattern(), `\`):
		return nil, bad("looks like a regular expression", "Write * for any text, as in /api/users/*.")
	case r.GetStatus() < 200 || r.GetStatus() > 599:
		return nil, bad("has a status that is not from 200 to 599", "Give an HTTP status, such as 404.")
	case strings.ContainsFunc(r.GetMethod(), func(c rune) bool { return c < 'A' || c > 'Z' }):
		return nil, bad("has a bad method", "Give one such as POST, or none for any.")
	case !utf8.ValidString(r.GetBody()):
		return nil, bad("has a body that is not UTF-8 text", "Save the file as UTF-8.")
	case strings.ContainsFunc(r.GetContentType(), unicode.IsControl):
		return nil, bad("has a bad content type", "Give one such as text/csv.")
	}
	return r, nil
}

func typeOf(body string) string {
	switch {
	case json.Valid([]byte(body)):
		return "application/json"
	case strings.HasPrefix(strings.TrimSpace(body), "<"):
		return "text/html; charset=utf-8"
	}
	return "text/plain; charset=utf-8"
}

func (r *rule) String() string { return strings.TrimSpace(r.GetMethod() + " " + r.GetPattern()) }

func (r *rule) takes(method string) bool { return r.GetMethod() == "" || r.GetMethod() == method }

// covers reports whether it matches all that another does.
func (r *rule) covers(other *rule) bool {
	return r.takes(other.GetMethod()) && r.glob.matches(string(other.glob))
}

// disputes reports whether the two answer differently, and neither is the narrower.
func (r *rule) disputes(other *rule) bool {
	same := r.GetStatus() == other.GetStatus() && r.GetBody() == other.GetBody() && r.GetContentType() == other.GetContentType()
	return !same && r.covers(other) == other.covers(r)
}

func conflict(a, b *rule) error {
	return fault.New(fault.InvalidArgument, "the mocks %q and %q conflict: both match one request, with different answers", a, b).
		WithHint("Keep one, or make one narrower than the other. To change an answer, give the same pattern in a later call.")
}

// Check refuses mocks that are malformed, or conflict with each other.
func Check(mocks []*saccadev1.Mock) error { return new(Set).Add(mocks, false) }

// Set is a session's mocks. The zero value has none.
type Set struct {
	mu    sync.Mutex
	rules []*rule
}

// Add adds all of the mocks or none. Each replaces an earlier call's mock of its pattern and method.
func (s *Set) Add(mocks []*saccadev1.Mock, onlyThese bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var kept, added []*rule
	if !onlyThese {
		kept = slices.Clone(s.rules)
	}
	for _, mock := range mocks {
		r, err := newRule(mock)
		if err != nil {
			return err
		}
		kept = slices.DeleteFunc(kept, func(old *rule) bool { return old.covers(r) && r.covers(old) })
		for _, other := range slices.Concat(kept, added) {
			if (r.takes(other.GetMethod()) || other.takes(r.GetMethod())) && r.glob.crosses(other.glob) && r.disputes(other) {
				return conflict(other, r)
			}
		}
		if added = append(added, r); len(kept)+len(added) > most {
			return fault.New(fault.InvalidArgument, "a session may have %d mocks", most).WithHint("Use wider patterns, or clear the earlier ones.")
		}
	}
	s.rules = slices.Concat(kept, added)
	return nil
}

// Any reports whether there is a mock.
func (s *Set) Any() bool { return len(s.All()) > 0 }

// All returns the mocks.
func (s *Set) All() (all []*saccadev1.Mock) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.rules {
		all = append(all, r.Mock)
	}
	return all
}

// Uses describes the mocks.
func (s *Set) Uses() (uses []*saccadev1.MockUse) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.rules {
		uses = append(uses, &saccadev1.MockUse{Pattern: r.GetPattern(), Method: r.GetMethod(), Status: r.GetStatus(), Hits: r.hits})
	}
	return uses
}

// Matches reports whether any mock is for a request.
func (s *Set) Matches(method, address string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.matching(method, address)) > 0
}

func (s *Set) matching(method, address string) []*rule {
	if plain, err := url.PathUnescape(address); err == nil {
		address = plain
	}
	return slices.DeleteFunc(slices.Clone(s.rules), func(r *rule) bool { return !r.takes(method) || !r.glob.matches(address) })
}

// Answer returns the narrowest mock for a request, or nil. Some conflicts show only now.
func (s *Set) Answer(method, address string) (*saccadev1.Mock, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	matching := s.matching(method, address)
	narrowest := slices.DeleteFunc(slices.Clone(matching), func(r *rule) bool {
		return slices.ContainsFunc(matching, func(other *rule) bool { return r.covers(other) && !other.covers(r) })
	})
	if len(narrowest) == 0 {
		return nil, nil
	}
	best := narrowest[0]
	if i := slices.IndexFunc(narrowest, best.disputes); i >= 0 {
		return nil, conflict(best, narrowest[i])
	}
	best.hits++
	return best.Mock, nil
}

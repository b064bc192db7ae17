// Package decidertest fakes a System One server for tests. It refuses what the real API documents that
// it refuses, and answers from a script.
package decidertest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// Model is the model that the fake says has answered.
const Model = "jev-1.14.0"

// SystemOne is a fake server. Set its fields before the first request.
type SystemOne struct {
	// URL is its base URL, without /v1.
	URL string
	// APIKey, if set, is the only key that it accepts.
	APIKey string
	// MaxOptions is the most options in a choice; 255 at first.
	MaxOptions int

	tb       testing.TB
	mu       sync.Mutex
	script   []Move
	played   int
	requests []Request
}

// NewSystemOne serves until the test ends. Each step of a run plays the next move, and the last move
// repeats. A request that breaks the API's rules fails the test.
func NewSystemOne(tb testing.TB, script ...Move) *SystemOne {
	tb.Helper()
	if len(script) == 0 {
		script = []Move{{Operation: "blocked"}}
	}
	s := &SystemOne{MaxOptions: 255, tb: tb, script: script}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/systemone", s.serve)
	server := httptest.NewServer(mux)
	tb.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Requests returns the valid requests so far.
func (s *SystemOne) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *SystemOne) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client has gone
	}
	if given := r.Header.Get("Authorization"); s.APIKey != "" && given != "Bearer "+s.APIKey {
		status := http.StatusUnauthorized
		if given == "" {
			status = http.StatusForbidden
		}
		respond(w, status, map[string]any{"detail": map[string]string{"error_type": "authentication_error", "message": "Invalid API key."}})
		return
	}
	request, err := parse(r.Header, body, s.MaxOptions)
	if err != nil {
		s.tb.Errorf("the fake System One server refused a request: %v", err)
		respond(w, http.StatusBadRequest, map[string]string{"detail": err.Error()})
		return
	}
	move := s.next(request)
	if move.Handler != nil {
		move.Handler(w, r)
		return
	}
	respond(w, http.StatusOK, map[string]any{
		"model":   Model,
		"answers": move.answer(request),
		"usage":   map[string]int{"input_tokens": tokens(len(body)), "output_tokens": 12 * len(request.Questions)},
	})
}

// next records a request and finds its move. One with no operation question continues the same step.
func (s *SystemOne) next(request Request) Move {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	if _, newStep := request.Questions["operation"]; newStep || s.played == 0 {
		s.played++
	}
	return s.script[min(s.played, len(s.script))-1]
}

func respond(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the client has gone
}

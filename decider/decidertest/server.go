// Package decidertest fakes model servers for tests. Each refuses what the real API documents that
// it refuses, and answers from a script.
package decidertest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Model is the model that the fake says has answered.
const Model = "jev-1.14.0"

// SystemOne is a fake server. Set its fields before the first request.
type SystemOne struct {
	// URL is its base URL, without /v1.
	URL string
	// MaxOptions is the most options in a choice; at first 255, or 26 if self-hosted.
	MaxOptions int
	// MaxTokens is the most for the state with one question, and half the most for a request; 32000 at first.
	MaxTokens int
	// Ties and Doors answer the questions of the built-in decider by their Target: which of several things is meant, and
	// where to look. They are played like the script, and apart from it. With none, the answer is "none".
	Ties, Doors []Move

	lock
	tb       testing.TB
	host     systemOneHost
	mu       sync.Mutex
	script   []Move
	played   int
	advised  map[string]int
	requests []Request
}

// NewSystemOne serves until the test ends. Each step of a run plays the next move, and the last move
// repeats. A request that breaks the API's rules fails the test.
func NewSystemOne(tb testing.TB, script ...Move) *SystemOne {
	tb.Helper()
	return NewSystemOneAt(tb, "typesafe", script...)
}

// NewSystemOneAt is NewSystemOne in the dialect of typesafe, openrouter, cloudflare or self-hosted.
func NewSystemOneAt(tb testing.TB, provider string, script ...Move) *SystemOne {
	tb.Helper()
	host, ok := systemOneHosts[provider]
	if !ok {
		tb.Fatalf("there is no provider %q", provider)
	}
	if len(script) == 0 {
		script = []Move{{Operation: "blocked"}}
	}
	s := &SystemOne{MaxOptions: host.maxOptions, MaxTokens: 32_000, tb: tb, host: host, script: script, advised: map[string]int{}}
	mux := http.NewServeMux()
	mux.HandleFunc("POST "+host.base+host.route, s.serve)
	server := httptest.NewServer(mux)
	tb.Cleanup(server.Close)
	s.URL = server.URL + host.base
	return s
}

// Requests returns the valid requests so far.
func (s *SystemOne) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Asked returns those of the requests that have a question: "operation" for a step, "tie" or "door".
func (s *SystemOne) Asked(id string) []Request {
	return slices.DeleteFunc(s.Requests(), func(r Request) bool { return r.Questions[id].Type == "" })
}

func (s *SystemOne) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client has gone
	}
	if s.refuses(r) {
		status := http.StatusUnauthorized
		if r.Header.Get("Authorization") == "" {
			status = http.StatusForbidden
		}
		respond(w, status, s.host.complain(status, "authentication_error", "Invalid API key."))
		return
	}
	request, err := s.accept(r.Header, body)
	if errors.Is(err, errTooManyTokens) {
		respond(w, s.host.tooLarge, s.host.complain(s.host.tooLarge, err.Error(), ""))
		return
	} else if err != nil {
		s.tb.Errorf("the fake System One server refused a request: %v", err)
		respond(w, http.StatusBadRequest, s.host.complain(http.StatusBadRequest, "api_usage_error", err.Error()))
		return
	}
	move := s.next(request)
	if move.Handler != nil {
		move.Handler(w, r)
		return
	}
	respond(w, http.StatusOK, s.host.wrap(map[string]any{
		"model":   Model,
		"answers": move.answer(request),
		"usage":   map[string]int{"input_tokens": request.tokens, "output_tokens": 12 * len(request.Questions)},
	}))
}

func (s *SystemOne) accept(header http.Header, body []byte) (Request, error) {
	body, err := s.host.open(body)
	if err != nil {
		return Request{}, err
	}
	request, err := parse(header, body, s.MaxOptions, s.MaxTokens)
	switch {
	case err != nil:
		return Request{}, err
	case !strings.HasPrefix(strings.TrimPrefix(request.Model, "~"), s.host.models):
		return Request{}, fmt.Errorf("there is no model %s here", request.Model)
	case request.Model == "typesafe/jev" && slices.ContainsFunc(slices.Collect(maps.Values(request.Questions)), func(q Question) bool { return q.Type == "box" }):
		return Request{}, errors.New("typesafe/jev has no box question")
	case s.host.maxQuestions > 0 && len(request.Questions) > s.host.maxQuestions:
		return Request{}, errors.New("too many questions")
	case s.host.maxBytes > 0 && len(body) > s.host.maxBytes && request.picture == nil:
		return Request{}, errTooManyTokens
	}
	return request, nil
}

// next records a request and finds its move. One with no operation question and no picture continues the same step.
func (s *SystemOne) next(request Request) Move {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	for id, moves := range map[string][]Move{"tie": s.Ties, "door": s.Doors} {
		if _, asked := request.Questions[id]; asked && len(moves) == 0 {
			return Move{Edit: func(answers map[string]*Answer) { answers[id] = request.Questions[id].choose("none", 1) }}
		} else if asked {
			s.advised[id]++
			return moves[min(s.advised[id], len(moves))-1]
		}
	}
	if _, newStep := request.Questions["operation"]; newStep || request.picture != nil || s.played == 0 {
		s.played++
	}
	return s.script[min(s.played, len(s.script))-1]
}

func respond(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the client has gone
}

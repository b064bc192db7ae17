package runlog

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/saccade-run/saccade/orchestrator/internal/paging"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// Memory is a Log of the running runs and the latest finished ones.
type Memory struct {
	keep int

	mu       sync.Mutex
	runs     map[string]*record
	finished []string
	started  int64
}

type record struct {
	// key sorts newer runs first.
	key    string
	events []*saccadev1.RunEvent
	// grown is closed, and replaced, when an event is added.
	grown chan struct{}
}

// NewMemory returns a log that keeps that many finished runs.
func NewMemory(keep int) *Memory { return &Memory{keep: keep, runs: map[string]*record{}} }

// Append implements Log.
func (m *Memory) Append(_ context.Context, runID string, event *saccadev1.RunEvent) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if event.GetStarted() != nil {
		m.started++
		m.runs[runID] = &record{key: fmt.Sprintf("%019d", math.MaxInt64-m.started), grown: make(chan struct{})}
	}
	r, err := m.find(runID)
	if err != nil {
		return err
	}
	event.Sequence, event.Time = int32(len(r.events)+1), timestamppb.Now()
	r.events = append(r.events, event)
	close(r.grown)
	r.grown = make(chan struct{})
	if event.GetFinished() != nil {
		if m.finished = append(m.finished, runID); len(m.finished) > m.keep {
			delete(m.runs, m.finished[0])
			m.finished = m.finished[1:]
		}
	}
	return nil
}

// Get implements Log.
func (m *Memory) Get(_ context.Context, runID string) (*saccadev1.Run, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	r, err := m.find(runID)
	if err != nil {
		return nil, err
	}
	return r.run(), nil
}

// List implements Log.
func (m *Memory) List(_ context.Context, request *saccadev1.ListRunsRequest) (*saccadev1.ListRunsResponse, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	page, next, err := paging.Page(slices.Collect(maps.Values(m.runs)), func(r *record) string { return r.key }, request)
	response := &saccadev1.ListRunsResponse{NextPageToken: next}
	for _, r := range page {
		run := r.run()
		run.History = nil
		response.Runs = append(response.Runs, run)
	}
	return response, err
}

// Watch implements Log.
func (m *Memory) Watch(ctx context.Context, runID string, after int32, send func(*saccadev1.RunEvent) error) error {
	m.mu.Lock()
	r, err := m.find(runID)
	m.mu.Unlock()
	if err != nil {
		return err
	}
	for next := int(after); ; {
		m.mu.Lock()
		events, grown := r.events, r.grown
		m.mu.Unlock()
		for ; next < len(events); next++ {
			if err := send(events[next]); err != nil {
				return err
			}
		}
		if events[len(events)-1].GetFinished() != nil {
			return nil
		}
		select {
		case <-grown:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (m *Memory) find(runID string) (*record, error) {
	if r, ok := m.runs[runID]; ok {
		return r, nil
	}
	return nil, fault.New(fault.NotFound, "there is no run %q", runID).
		WithHint("ListRuns shows the runs that are kept: the latest %d since the orchestrator started.", m.keep)
}

// run returns a copy of the run as its events leave it.
func (r *record) run() *saccadev1.Run {
	if finished := r.events[len(r.events)-1].GetFinished(); finished != nil {
		return proto.CloneOf(finished)
	}
	run := proto.CloneOf(r.events[0].GetStarted())
	for _, event := range r.events {
		if step := event.GetStep(); step != nil {
			run.History = append(run.History, step)
			run.Steps = max(run.Steps, step.GetNumber())
			if url := step.GetReceipt().GetUrl(); url != "" {
				run.Url = url
			}
		}
	}
	return run
}

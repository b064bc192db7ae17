package endpoint

import (
	"slices"
	"sync"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Meter adds up what a call has used. The zero value is ready, and a nil one counts nothing.
type Meter struct {
	mu                      sync.Mutex
	requests, input, output int32
	models                  []string
}

func (m *Meter) count() {
	if m != nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.requests++
	}
}

// add records the model and the tokens that a reply names. Post has counted the request.
func (m *Meter) add(model string, input, output int32) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.input += max(0, input)
	m.output += max(0, output)
	if model != "" && !slices.Contains(m.models, model) {
		m.models = append(m.models, model)
	}
}

// Usage returns the totals.
func (m *Meter) Usage() *saccadev1.Usage {
	m.mu.Lock()
	defer m.mu.Unlock()
	return &saccadev1.Usage{Requests: m.requests, InputTokens: m.input, OutputTokens: m.output}
}

// Models returns the models that answered, as their servers named them.
func (m *Meter) Models() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.models)
}

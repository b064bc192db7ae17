// Package phase times the parts of a step, as spans for a trace and as milliseconds for the result.
package phase

import (
	"context"
	"time"

	"go.opentelemetry.io/otel"
)

// Times holds milliseconds by phase.
type Times map[string]float64

// Start opens a span for a phase. The function that it returns ends the span and adds up its time.
func (t Times) Start(ctx context.Context, name string) (context.Context, func()) {
	began := time.Now()
	ctx, span := otel.Tracer("saccade").Start(ctx, name)
	return ctx, func() {
		t[name] += float64(time.Since(began).Microseconds()) / 1000
		span.End()
	}
}

// Add adds other's times to t.
func (t Times) Add(other map[string]float64) {
	for name, ms := range other {
		t[name] += ms
	}
}

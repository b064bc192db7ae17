package telemetry

import (
	"context"
	"log/slog"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// RunEnded logs and measures a finished run. It leaves out the goal, the addresses and the detail,
// which hold what a user wrote or a page showed.
func RunEnded(ctx context.Context, run *saccadev1.Run) {
	if id, err := trace.TraceIDFromHex(run.GetTraceId()); err == nil { // another's call may be what ends it
		ctx = trace.ContextWithSpanContext(ctx, trace.SpanContext{}.WithTraceID(id))
	}
	reason := words.Enum(run.GetReason())
	took := max(0, run.GetEndTime().AsTime().Sub(run.GetStartTime().AsTime()))
	if run.GetStartTime() == nil { // it never left the queue
		took = 0
	}
	slog.InfoContext(ctx, "run ended", "run", run.GetId(), "reason", reason, "success", run.GetSuccess(),
		"verified", run.GetVerified(), "steps", run.GetSteps(), "ms", took.Milliseconds())

	m := measuring.Load()
	if m == nil {
		return
	}
	by := func(label, value string) metric.MeasurementOption {
		return metric.WithAttributes(attribute.String(label, value))
	}
	m.runs.Record(ctx, took.Seconds(), metric.WithAttributes(attribute.String("reason", reason), attribute.Bool("success", run.GetSuccess())))
	for name, ms := range run.GetPhases() {
		m.phases.Record(ctx, ms/1000, by("phase", m.phaseNames.label(name)))
	}
	for _, step := range run.GetHistory() {
		if !step.GetLooking() {
			m.steps.Add(ctx, 1, by("source", m.sources.label(step.GetRationale().GetSource())))
		}
	}
	m.tokens.Add(ctx, int64(max(0, run.GetUsage().GetInputTokens())), by("direction", "input"))
	m.tokens.Add(ctx, int64(max(0, run.GetUsage().GetOutputTokens())), by("direction", "output"))
}

package telemetry

import (
	"bytes"
	"strings"
	"testing"

	"go.opentelemetry.io/otel"
)

var exportVariables = []string{"OTEL_SDK_DISABLED", "OTEL_TRACES_EXPORTER", "OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"}

func setVariables(t *testing.T, values [4]string) {
	for i, name := range exportVariables {
		t.Setenv(name, values[i])
	}
}

func TestExportOnlyWhenAsked(t *testing.T) {
	const collector = "http://127.0.0.1:4317"
	for values, want := range map[[4]string]bool{
		{}:                          false,
		{"", "otlp"}:                true,
		{"", "", collector}:         true,
		{"", "", "", collector}:     true,
		{"", "none", collector}:     false,
		{"true", "otlp", collector}: false,
	} {
		setVariables(t, values)
		if got := exportWanted(); got != want {
			t.Errorf("%v = %q: got %v", exportVariables, values, got)
		}
	}
}

func TestSpansHaveIDsWithoutACollectorAndLogsCarryThem(t *testing.T) {
	setVariables(t, [4]string{})
	flush, err := StartTracing(t.Context(), "test")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = flush(t.Context()) }()
	ctx, span := otel.Tracer("test").Start(t.Context(), "run")
	defer span.End()

	var log bytes.Buffer
	NewLogger(&log).With("service", "test").InfoContext(ctx, "hello")
	if id := span.SpanContext().TraceID(); !id.IsValid() || !strings.Contains(log.String(), `"trace_id":"`+id.String()) {
		t.Fatalf("trace %s, log %s", id, &log)
	}
}

// Package telemetry sets up a server process's traces, metrics and log.
package telemetry

import (
	"context"
	"log/slog"
	"os"
	"strings"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/version"
)

// StartTracing installs the process's tracer provider and W3C propagation. Spans always get ids,
// since a run reports its trace; they leave the process only when the OTEL_* variables ask for that.
// The function that it returns sends the spans still held, and ends tracing.
func StartTracing(ctx context.Context, serviceName string) (func(context.Context) error, error) {
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { slog.Warn("telemetry failed", "error", err) }))

	// The environment comes last, so that OTEL_SERVICE_NAME beats our name.
	identity, err := resource.New(ctx, resource.WithAttributes(
		attribute.String("service.name", serviceName),
		attribute.String("service.version", version.String()),
	), resource.WithFromEnv())
	if err != nil {
		otel.Handle(err) // the attributes that could be read are still there
	}
	options := []sdktrace.TracerProviderOption{sdktrace.WithResource(identity)}
	if exportWanted() {
		if protocol := otlpSetting("PROTOCOL"); protocol != "" && protocol != "grpc" {
			slog.Warn("traces are exported over gRPC only", "asked", protocol)
		}
		exporter, err := otlptracegrpc.New(ctx)
		if err != nil {
			return nil, fault.New(fault.InvalidArgument, "cannot export traces: %w", err).WithHint("Check the OTEL_EXPORTER_OTLP_* variables.")
		}
		options = append(options, sdktrace.WithBatcher(exporter))
	}
	provider := sdktrace.NewTracerProvider(options...)
	otel.SetTracerProvider(provider)
	otel.SetTextMapPropagator(propagation.NewCompositeTextMapPropagator(propagation.TraceContext{}, propagation.Baggage{}))
	return provider.Shutdown, nil
}

func exportWanted() bool {
	if strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") {
		return false
	}
	if exporters := os.Getenv("OTEL_TRACES_EXPORTER"); exporters != "" {
		return strings.Contains(strings.ToLower(exporters), "otlp")
	}
	return otlpSetting("ENDPOINT") != ""
}

// otlpSetting reads an exporter variable, in its form for traces or else its general one.
func otlpSetting(name string) string {
	if value := os.Getenv("OTEL_EXPORTER_OTLP_TRACES_" + name); value != "" {
		return value
	}
	return os.Getenv("OTEL_EXPORTER_OTLP_" + name)
}

package telemetry

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"go.opentelemetry.io/contrib/instrumentation/google.golang.org/grpc/otelgrpc"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	exporter "go.opentelemetry.io/otel/exporters/prometheus"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/sdk/instrumentation"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"

	"github.com/saccade-run/saccade/services/version"
)

const (
	meterName = "saccade"
	// gaugePatience keeps a slow database from costing a scrape all its other numbers.
	gaugePatience = 2 * time.Second
)

// seconds spans a guard that takes a millisecond and a run that takes minutes.
var seconds = metric.WithExplicitBucketBoundaries(.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30, 60, 300)

type instruments struct {
	calls, runs, phases metric.Float64Histogram
	steps, tokens       metric.Int64Counter
	// Another service names these, and it may be someone else's.
	sources, phaseNames vocabulary
}

// measuring is nil until StartMetrics, so a process that nobody scrapes measures nothing.
var measuring atomic.Pointer[instruments]

// StartMetrics begins to measure, and returns what a scrape reads. A process calls it at most once.
func StartMetrics() (prometheus.Gatherer, error) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	reader, err := exporter.New(exporter.WithRegisterer(registry), exporter.WithoutScopeInfo(), exporter.WithoutTargetInfo())
	if err != nil {
		return nil, err
	}
	// The gRPC library's own metrics know no fault codes, and take labels from peers.
	otel.SetMeterProvider(sdkmetric.NewMeterProvider(sdkmetric.WithReader(reader), sdkmetric.WithView(sdkmetric.NewView(
		sdkmetric.Instrument{Scope: instrumentation.Scope{Name: otelgrpc.ScopeName}},
		sdkmetric.Stream{Aggregation: sdkmetric.AggregationDrop{}},
	))))

	meter := otel.Meter(meterName)
	duration := func(name, help string) metric.Float64Histogram {
		histogram, problem := meter.Float64Histogram(name, metric.WithDescription(help), metric.WithUnit("s"), seconds)
		err = errors.Join(err, problem)
		return histogram
	}
	counter := func(name, help string) metric.Int64Counter {
		made, problem := meter.Int64Counter(name, metric.WithDescription(help))
		err = errors.Join(err, problem)
		return made
	}
	measuring.Store(&instruments{
		calls:  duration("saccade.rpc.duration", "Calls served, by method and fault code."),
		runs:   duration("saccade.run.duration", "Runs ended, by reason."),
		phases: duration("saccade.run.phase.duration", "Time that a run spent in each phase."),
		steps:  counter("saccade.steps", "Steps of ended runs, by who decided them."),
		tokens: counter("saccade.model.tokens", "Tokens that ended runs sent to models and got back."),
	})
	Gauge("saccade.build.info", "Always 1; the label has the version.", func(context.Context) (int, error) { return 1, nil },
		attribute.String("version", version.String()))
	return registry, err
}

// Gauge offers a number that is read at each scrape, and at no other time. A scrape goes without it
// if read fails.
func Gauge(name, help string, read func(context.Context) (int, error), labels ...attribute.KeyValue) {
	_, err := otel.Meter(meterName).Int64ObservableGauge(name, metric.WithDescription(help),
		metric.WithInt64Callback(func(ctx context.Context, observer metric.Int64Observer) error {
			ctx, cancel := context.WithTimeout(ctx, gaugePatience)
			defer cancel()
			if n, err := read(ctx); err == nil {
				observer.Observe(int64(n), metric.WithAttributes(labels...))
			}
			return nil
		}))
	if err != nil {
		otel.Handle(err)
	}
}

// vocabulary bounds the values of a label: it keeps the first few, and calls the rest "other".
type vocabulary struct {
	mu    sync.Mutex
	known map[string]bool
}

func (v *vocabulary) label(value string) string {
	const most, longest = 24, 32
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.known[value] {
		return value
	}
	if len(v.known) == most || value == "" || len(value) > longest {
		return "other"
	}
	if v.known == nil {
		v.known = map[string]bool{}
	}
	v.known[value] = true
	return value
}

package telemetry

import (
	"context"
	"log/slog"
	"strings"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"google.golang.org/grpc/stats"

	"github.com/saccade-run/saccade/services/fault"
)

// Calls logs and measures the calls that a gRPC server ends. It works after the answer has left. gRPC
// reports no end for an unknown method or a call refused at the door, so a caller cannot invent labels.
type Calls struct{}

type methodKey struct{}

// TagRPC notes the method, unless it is a health check or reflection.
func (Calls) TagRPC(ctx context.Context, info *stats.RPCTagInfo) context.Context {
	if strings.HasPrefix(info.FullMethodName, "/grpc.") {
		return ctx
	}
	return context.WithValue(ctx, methodKey{}, info.FullMethodName)
}

// HandleRPC records the end of a call.
func (Calls) HandleRPC(ctx context.Context, event stats.RPCStats) {
	end, ok := event.(*stats.End)
	if !ok {
		return
	}
	method, ok := ctx.Value(methodKey{}).(string)
	if !ok {
		return
	}
	method = strings.TrimPrefix(method, "/")
	took, code := end.EndTime.Sub(end.BeginTime), "ok"
	if problem := fault.From(end.Error); problem != nil {
		code = string(problem.Code)
		facts := []any{"method", method, "code", code, "ms", took.Milliseconds()}
		if problem.Code == fault.Internal { // any other message may quote a page, and the caller has it
			facts = append(facts, "error", problem.Message)
		}
		slog.Log(ctx, levelOf(problem.Code), "call failed", facts...)
	} else if level.Level() <= slog.LevelDebug {
		slog.DebugContext(ctx, "call served", "method", method, "ms", took.Milliseconds())
	}
	if m := measuring.Load(); m != nil {
		m.calls.Record(ctx, took.Seconds(), metric.WithAttributes(attribute.String("method", method), attribute.String("code", code)))
	}
}

// TagConn does nothing.
func (Calls) TagConn(ctx context.Context, _ *stats.ConnTagInfo) context.Context { return ctx }

// HandleConn does nothing.
func (Calls) HandleConn(context.Context, stats.ConnStats) {}

// levelOf keeps warnings for what an operator can mend.
func levelOf(code fault.Code) slog.Level {
	switch code {
	case fault.Internal, fault.StorageFailed:
		return slog.LevelError
	case fault.Unavailable, fault.ResourceExhausted, fault.BrowserNotRunning:
		return slog.LevelWarn
	}
	return slog.LevelInfo
}

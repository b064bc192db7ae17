package endpoint

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"
)

// Call is one question to a model, with its retries, as a span by OpenTelemetry's conventions for generative AI.
// Prompts and answers are never recorded.
type Call struct {
	span  trace.Span
	meter *Meter
}

// Begin opens the span. meter may be nil.
func (e *Endpoint) Begin(ctx context.Context, operation, provider, model string, meter *Meter) (context.Context, Call) {
	ctx, span := otel.Tracer("saccade").Start(ctx, strings.TrimSpace(operation+" "+model), trace.WithSpanKind(trace.SpanKindClient), trace.WithAttributes(
		attribute.String("gen_ai.operation.name", operation), attribute.String("gen_ai.provider.name", provider), attribute.String("gen_ai.request.model", model),
		attribute.String("saccade.backend", e.backend.Name),
	), trace.WithAttributes(e.servers[0].attributes()...))
	return ctx, Call{span, meter}
}

// Used records the model and the tokens that a reply names.
func (c Call) Used(model string, input, output int32) {
	c.meter.add(model, input, output)
	c.span.SetAttributes(attribute.String("gen_ai.response.model", model),
		attribute.Int("gen_ai.usage.input_tokens", int(input)), attribute.Int("gen_ai.usage.output_tokens", int(output)))
}

// End closes the span. It leaves out the error's text, which may quote the prompt.
func (c Call) End(err error) {
	defer c.span.End()
	if err == nil {
		return
	}
	kind := "_OTHER"
	if failure, ok := errors.AsType[*Error](err); ok && failure.Status != 0 {
		kind = strconv.Itoa(failure.Status)
	} else if errors.Is(err, ErrInvalid) {
		kind = "invalid_response"
	}
	c.span.SetAttributes(attribute.String("error.type", kind))
	c.span.SetStatus(codes.Error, "")
}

func (s Server) attributes() []attribute.KeyValue {
	port, err := strconv.Atoi(s.Base.Port())
	if err != nil {
		port = map[string]int{"http": 80, "https": 443}[s.Base.Scheme]
	}
	return []attribute.KeyValue{attribute.String("server.address", s.Base.Hostname()), attribute.Int("server.port", port)}
}

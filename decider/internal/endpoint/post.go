package endpoint

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"github.com/saccade-run/saccade/services/version"
)

const (
	// maxTries is how often one server is asked.
	maxTries     = 3
	firstBackoff = 250 * time.Millisecond
	// longestWait is the most Retry-After that is worth sitting out.
	longestWait = time.Minute
	// patient is the timeout above which a server that ran out of time is slow, not unlucky.
	patient  = 30 * time.Second
	maxReply = 16 << 20
)

// Request is what to send to one server.
type Request struct {
	// Path is the whole path, which replaces that of the base URL. Its query is kept.
	Path string
	// Body is sent as JSON.
	Body any
	// Header is what the API needs besides the key.
	Header http.Header
	// Broken, if set, finds the report of a model that failed as it wrote, in a reply that is otherwise sound.
	Broken func(reply []byte) (report string)
}

// turn is a server's place in the queue of one Post.
type turn struct {
	server Server
	tries  int
	due    time.Time
}

// Post returns the first sound reply, which is JSON and reports no error. A server that fails gives
// way to the other at once, and is asked again after a pause if that may help. meter may be nil.
// The error wraps ErrInvalid or an *Error.
func (e *Endpoint) Post(ctx context.Context, meter *Meter, build func(Server) (Request, error)) ([]byte, error) {
	var queue []turn
	for _, server := range e.servers {
		queue = append(queue, turn{server: server})
	}
	var first, fallback *Error
	for len(queue) > 0 && pause(ctx, queue[0].due) {
		next := queue[0]
		queue = queue[1:]
		request, err := build(next.server)
		if err != nil {
			return nil, err
		}
		body, err := json.Marshal(request.Body)
		if err != nil {
			return nil, err
		}
		meter.count()
		reply, failure := e.try(ctx, next.server, request, body)
		if failure == nil {
			return reply, nil
		}
		next.tries++
		failure.Tries = next.tries
		if failure.ourFault() {
			return nil, failure // only another request can do better
		}
		if next.server.Fallback {
			fallback = failure
		} else {
			first = failure
		}
		if due, ok := again(ctx, failure); ok {
			next.due = due
			queue = append(queue, next)
			slices.SortStableFunc(queue, func(a, b turn) int { return a.due.Compare(b.due) })
		}
	}
	switch {
	case first == nil:
		return nil, &Error{Host: e.Host(), cause: cmp.Or(ctx.Err(), errors.New("no server")), Hint: "set " + e.backend.BaseURL.Name}
	case fallback != nil:
		return nil, fmt.Errorf("%w; the fallback at %s gave %s", first, fallback.Host, fallback.Error())
	}
	return nil, first
}

// again says when to ask a server once more, if that may help and there is time.
func again(ctx context.Context, failure *Error) (time.Time, bool) {
	wait := failure.retryAfter
	if wait == 0 {
		wait = firstBackoff << (failure.Tries - 1)
		wait -= rand.N(wait / 4) //nolint:gosec // jitter
	}
	due := time.Now().Add(wait)
	deadline, limited := ctx.Deadline()
	return due, failure.passing && failure.Tries < maxTries && wait <= longestWait && (!limited || due.Before(deadline))
}

func pause(ctx context.Context, until time.Time) bool {
	if wait := time.Until(until); wait > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(wait):
		}
	}
	return ctx.Err() == nil
}

func (e *Endpoint) try(ctx context.Context, server Server, request Request, body []byte) ([]byte, *Error) {
	ctx, span := otel.Tracer("saccade").Start(ctx, http.MethodPost, trace.WithSpanKind(trace.SpanKindClient))
	defer span.End()
	span.SetAttributes(append(server.attributes(), attribute.String("http.request.method", http.MethodPost))...)
	ctx, cancel := context.WithTimeout(ctx, e.timeout)
	defer cancel()

	address := server.Base
	address.Path, address.RawPath = request.Path, ""
	call, err := http.NewRequestWithContext(ctx, http.MethodPost, address.String(), bytes.NewReader(body))
	if err != nil {
		return nil, e.unreachable(server, err)
	}
	call.Header.Set("Content-Type", "application/json")
	call.Header.Set("User-Agent", "saccade/"+version.String())
	if server.key != "" {
		call.Header.Set("Authorization", "Bearer "+server.key)
	}
	maps.Copy(call.Header, request.Header)
	maps.Copy(call.Header, server.headers)
	call.Host = cmp.Or(server.headers.Get("Host"), call.Host)
	// With this, a kept connection that the server has closed meanwhile is replaced without a pause.
	if _, given := call.Header["Idempotency-Key"]; !given {
		call.Header["Idempotency-Key"] = nil
	}
	response, err := e.client.Do(call)
	if err != nil {
		return nil, e.unreachable(server, err)
	}
	defer response.Body.Close()
	span.SetAttributes(attribute.Int("http.response.status_code", response.StatusCode))
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if err != nil && response.StatusCode == http.StatusOK {
		return nil, e.unreachable(server, err)
	}
	if failure := e.examine(server, request, response, reply); failure != nil {
		return nil, failure
	}
	return server.unecho(reply), nil
}

// retryAfter reads how long a server asks to be left alone; 0 if it does not say.
func retryAfter(header http.Header) time.Duration {
	for _, form := range []struct {
		name string
		unit time.Duration
	}{{"Retry-After-Ms", time.Millisecond}, {"Retry-After", time.Second}} {
		if n, err := strconv.ParseFloat(header.Get(form.name), 64); err == nil && n >= 0 {
			return max(time.Nanosecond, time.Duration(min(n, 1e9)*float64(form.unit)))
		}
	}
	if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(0, time.Until(date))
	}
	return 0
}

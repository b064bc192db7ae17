// Package rest serves the public API as HTTP and JSON.
package rest

import (
	"context"
	_ "embed" // for the OpenAPI document
	"errors"
	"net/http"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"

	stubs "github.com/saccade-run/saccade/gateway/internal/rest/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/limits"
)

//go:embed saccade.swagger.json
var document []byte

// Document serves the OpenAPI document.
func Document(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(document)
}

// New returns the routes of a connection to the gateway's own gRPC server.
func New(api *grpc.ClientConn) (http.Handler, error) {
	// Unknown fields are errors, or a misspelt check would be no check.
	plain := &runtime.JSONPb{MarshalOptions: protojson.MarshalOptions{EmitDefaultValues: true}}
	none := func(string) (string, bool) { return "", false }
	mux := runtime.NewServeMux(
		runtime.WithMarshalerOption(runtime.MIMEWildcard, plain), runtime.WithMarshalerOption(eventStream, events{plain}),
		runtime.WithIncomingHeaderMatcher(none), // a header could claim another owner
		runtime.WithOutgoingHeaderMatcher(none), runtime.WithDisablePathLengthFallback(),
		runtime.WithErrorHandler(fail), runtime.WithRoutingErrorHandler(noRoute),
	)
	ctx := context.Background()
	err := errors.Join(stubs.RegisterRunServiceHandler(ctx, mux, api), stubs.RegisterSessionServiceHandler(ctx, mux, api), stubs.RegisterAdminServiceHandler(ctx, mux, api))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		most := int64(2 * limits.Message) // JSON is the longer form
		switch r.URL.Path {
		case "/v1/files":
			most = 2 * limits.Upload
		case "/v1/runs:send":
			most = 2 * limits.RunFiles
		}
		r.Body = http.MaxBytesReader(w, r.Body, most)
		mux.ServeHTTP(w, r)
	}), err
}

const eventStream = "text/event-stream"

// events frames each message as a server-sent event.
type events struct{ runtime.Marshaler }

func (e events) Marshal(message any) ([]byte, error) {
	data, err := e.Marshaler.Marshal(message)
	return append(append([]byte("data: "), data...), '\n'), err
}

func (events) ContentType(any) string { return eventStream }

// fail gives the errors that arise here, such as bad JSON, a code and a hint like any other's.
func fail(ctx context.Context, mux *runtime.ServeMux, marshaler runtime.Marshaler, w http.ResponseWriter, r *http.Request, err error) {
	if bare, ok := status.FromError(err); ok && bare.Code() == codes.InvalidArgument && len(bare.Details()) == 0 {
		err = fault.From(err).WithHint("/openapi.json describes each request.")
	}
	runtime.DefaultHTTPErrorHandler(ctx, mux, marshaler, w, r, err)
}

func noRoute(ctx context.Context, mux *runtime.ServeMux, marshaler runtime.Marshaler, w http.ResponseWriter, r *http.Request, code int) {
	problem := fault.New(fault.NotFound, "there is no route %s %.200q", r.Method, r.URL.Path).WithHint("/openapi.json lists the routes.")
	runtime.DefaultHTTPErrorHandler(ctx, mux, marshaler, w, r, &runtime.HTTPStatusError{HTTPStatus: code, Err: problem})
}

// Package fault defines Saccade's errors: a stable code, a message and a hint. It is the one place
// that turns them into gRPC statuses and back.
package fault

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// domain marks an ErrorInfo as ours.
const domain = "saccade.run"

// Error is a fault that a user can act on.
type Error struct {
	Code    Code
	Message string
	// Hint says what to do about it.
	Hint  string
	cause error
}

// New returns a fault whose message is formatted as by fmt.Errorf.
func New(code Code, format string, args ...any) *Error {
	cause := fmt.Errorf(format, args...)
	return &Error{Code: code, Message: cause.Error(), cause: cause}
}

// WithHint returns a copy of the fault with a hint.
func (e *Error) WithHint(format string, args ...any) *Error {
	hinted := *e
	hinted.Hint = fmt.Sprintf(format, args...)
	return &hinted
}

// In returns the fault with the place where it arose, such as "line 3", before its message.
func (e *Error) In(place string) *Error {
	return New(e.Code, "%s: %w", place, e).WithHint("%s", e.Hint)
}

// Explanation returns the message and the hint as one text.
func (e *Error) Explanation() string {
	if e.Hint == "" {
		return e.Message
	}
	return strings.TrimSuffix(e.Message, ".") + ". " + e.Hint
}

func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error { return e.cause }

// GRPCStatus lets a handler return the fault as it is.
func (e *Error) GRPCStatus() *status.Status {
	plain := status.New(e.Code.grpc(), e.Message)
	info := &errdetails.ErrorInfo{Domain: domain, Reason: string(e.Code)}
	if e.Hint != "" {
		info.Metadata = map[string]string{"hint": e.Hint}
	}
	if detailed, err := plain.WithDetails(info); err == nil {
		return detailed
	}
	return plain
}

// From gives any error as a fault: one of ours, a status from the wire, or a context's end. Anything
// else is a bug of ours, and becomes Internal. It returns nil for nil.
func From(err error) *Error {
	if err == nil {
		return nil
	}
	if own, ok := errors.AsType[*Error](err); ok {
		return own
	}
	if st, ok := status.FromError(err); ok {
		return fromStatus(st, err)
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return fromStatus(status.New(codes.DeadlineExceeded, "the time ran out"), err)
	case errors.Is(err, context.Canceled):
		return fromStatus(status.New(codes.Canceled, "the call was cancelled"), err)
	}
	return fromStatus(status.New(codes.Internal, err.Error()), err)
}

// Is reports whether err is a fault with that code.
func Is(err error, code Code) bool {
	return err != nil && From(err).Code == code
}

func fromStatus(st *status.Status, cause error) *Error {
	for _, detail := range st.Details() {
		if info, ok := detail.(*errdetails.ErrorInfo); ok && info.GetDomain() == domain {
			return &Error{Code: Code(info.GetReason()), Message: st.Message(), Hint: info.GetMetadata()["hint"], cause: cause}
		}
	}
	bare, ok := bareStatuses[st.Code()]
	if !ok {
		bare = Error{Code: Internal, Hint: "This is a fault in Saccade. The daemon's log may say more."}
	}
	return &Error{Code: bare.Code, Message: st.Message(), Hint: bare.Hint, cause: cause}
}

// bareStatuses explains the statuses that gRPC itself makes, which carry no ErrorInfo.
var bareStatuses = map[codes.Code]Error{
	codes.DeadlineExceeded:  {Code: Timeout, Hint: "Allow more time with --timeout."},
	codes.Canceled:          {Code: Cancelled},
	codes.Unavailable:       {Code: Unavailable, Hint: "Check that the service is running, and that its address is right."},
	codes.Unauthenticated:   {Code: Unauthenticated, Hint: "Give the token that the server expects."},
	codes.InvalidArgument:   {Code: InvalidArgument},
	codes.ResourceExhausted: {Code: ResourceExhausted, Hint: "Send less, or ask for less."},
	codes.Unimplemented:     {Code: Unimplemented, Hint: "The server may be older than this client."},
}

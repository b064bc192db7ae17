package fault_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/saccade-run/saccade/services/fault"
)

func TestAFaultSurvivesTheWire(t *testing.T) {
	sent := fault.New(fault.BrowserNotFound, "no browser in %d places", 3).WithHint("Install one.")
	got := fault.From(status.ErrorProto(sent.GRPCStatus().Proto()))
	if got.Code != sent.Code || got.Message != sent.Message || got.Hint != sent.Hint {
		t.Fatalf("got %+v", *got)
	}
}

func TestEveryErrorGetsACode(t *testing.T) {
	for err, want := range map[error]fault.Code{
		fmt.Errorf("wrapped: %w", fault.New(fault.NotFound, "gone")): fault.NotFound,
		fmt.Errorf("wrapped: %w", context.DeadlineExceeded):          fault.Timeout,
		context.Canceled:                        fault.Cancelled,
		status.Error(codes.Unavailable, "down"): fault.Unavailable,
		errors.New("surprise"):                  fault.Internal,
	} {
		if !fault.Is(err, want) {
			t.Errorf("%v: got %s, want %s", err, fault.From(err).Code, want)
		}
	}
}

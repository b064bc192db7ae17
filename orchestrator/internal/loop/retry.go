package loop

import (
	"context"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/saccade-run/saccade/services/fault"
)

// The pauses between the tries of a call.
const (
	firstPause = 25 * time.Millisecond
	lastPause  = 500 * time.Millisecond
)

// method is a unary call that is safe to repeat.
type method[Request, Answer any] = func(context.Context, Request, ...grpc.CallOption) (Answer, error)

// persist repeats a call while its service, or the executor behind that, is away, for the length of an outage.
func persist[Request, Answer any](ctx context.Context, outage time.Duration, call method[Request, Answer], request Request) (Answer, error) {
	return repeat(ctx, outage, call, request, func(err error) bool { return fault.Is(err, fault.Unavailable) })
}

// AskDecider repeats a call while every decider is away or full, for the length of an outage. A model
// that is away has had its retries from the decider.
func AskDecider[Request, Answer any](ctx context.Context, outage time.Duration, call method[Request, Answer], request Request) (Answer, error) {
	return repeat(ctx, outage, call, request, func(err error) bool { return unreachable(err) || fault.Is(err, fault.ResourceExhausted) })
}

func repeat[Request, Answer any](ctx context.Context, outage time.Duration, call method[Request, Answer], request Request, passing func(error) bool) (Answer, error) {
	var since time.Time
	for pause := firstPause; ; pause = min(2*pause, lastPause) {
		answer, err := call(ctx, request)
		if since.IsZero() {
			since = time.Now()
		}
		if !passing(err) || time.Since(since) >= outage {
			return answer, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return answer, err
		}
	}
}

// unreachable tells gRPC's own failure from a service's report that something behind it is unavailable,
// which has details.
func unreachable(err error) bool {
	return status.Code(err) == codes.Unavailable && len(status.Convert(err).Details()) == 0
}

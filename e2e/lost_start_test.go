package e2e

import (
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/saccade-run/saccade/e2e/harness"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
)

// relayLosingSessions passes calls on to an executor. While lose is set, the next check finds its session
// closed, as it would after a restart.
func relayLosingSessions(t *testing.T, executor *harness.Replica, lose *atomic.Bool) (address string) {
	conn := answered(grpc.NewClient(executor.Address, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy()))(t)
	t.Cleanup(func() { _ = conn.Close() })
	relay := grpc.NewServer(grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
		headers, _ := metadata.FromIncomingContext(stream.Context())
		ctx := metadata.NewOutgoingContext(stream.Context(), headers)
		method, _ := grpc.MethodFromServerStream(stream)
		var request, response proto.Message = new(emptypb.Empty), new(emptypb.Empty) // these keep unknown fields
		if method == executorpb.ExecutorService_Wait_FullMethodName {
			request = new(executorpb.WaitRequest)
		}
		if err := stream.RecvMsg(request); err != nil {
			return err
		}
		if check, ok := request.(*executorpb.WaitRequest); ok && lose.Swap(false) {
			name, _, _ := strings.Cut(check.GetSessionId(), "/")
			if _, err := executorpb.NewExecutorServiceClient(conn).CloseSession(ctx, &executorpb.CloseSessionRequest{Name: name}); err != nil {
				return err
			}
		}
		if err := conn.Invoke(ctx, method, request, response); err != nil {
			return err
		}
		return stream.SendMsg(response)
	}))
	listener := answered(net.Listen("tcp", "127.0.0.1:0"))(t)
	go func() { _ = relay.Serve(listener) }()
	t.Cleanup(relay.Stop)
	return listener.Addr().String()
}

func TestRunWhoseSessionIsLostAsItBeginsCanBeginAgain(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<a href=/next>Next</a>`, "/next": "Arrived"})
	var lose atomic.Bool
	relay := relayLosingSessions(t, harness.StartReplica(t, nil, firstReplica, "executor"), &lose)
	cli := through(t, harness.StartReplica(t, nil, firstReplica, "--executor", relay))
	goal := []string{"--url", site.URL("/"), "--until", "/next", "click Next"} // model-written

	lose.Store(true)
	wantAll(t, cli.Do(append([]string{"run"}, goal...)...).Stderr, "UNAVAILABLE", "was lost before the run's first step")
	wantUnvisited(t, site, "/next")

	lose.Store(true)
	wantAll(t, cli.Must("runs", "watch", enqueue(t, cli, goal...)), `"verified":true`)
	if loads, clicks := len(site.Received("/")), len(site.Received("/next")); loads != 3 || clicks != 1 {
		t.Errorf("the start page was loaded %d times, and its link followed %d times", loads, clicks)
	}
}

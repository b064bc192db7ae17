package rpc_test

import (
	"context"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/rpc"
	"github.com/saccade-run/saccade/services/rpc/rpctest"
)

// replica counts its calls, and can be made to fail them.
type replica struct {
	deciderv1.UnimplementedDeciderServiceServer
	saccadev1.UnimplementedSessionServiceServer
	server  *rpc.Server
	address string
	calls   atomic.Int32
	failure atomic.Pointer[fault.Error]
}

func (r *replica) Register(server grpc.ServiceRegistrar) {
	deciderv1.RegisterDeciderServiceServer(server, r)
	saccadev1.RegisterSessionServiceServer(server, r)
}

func (r *replica) count() error {
	r.calls.Add(1)
	if failure := r.failure.Load(); failure != nil {
		return failure
	}
	return nil
}

func (r *replica) Prepare(context.Context, *deciderv1.PrepareRequest) (*deciderv1.PrepareResponse, error) {
	return &deciderv1.PrepareResponse{Sources: []string{r.address}}, r.count()
}

func (r *replica) CloseSession(context.Context, *saccadev1.CloseSessionRequest) (*saccadev1.CloseSessionResponse, error) {
	return &saccadev1.CloseSessionResponse{}, r.count()
}

func startReplica(t *testing.T, address string) *replica {
	t.Helper()
	listener, err := new(rpc.Network).Listen(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	r := &replica{address: listener.Addr().String()}
	r.server = rpc.NewServer(r)
	go func() { _ = r.server.Serve(listener) }()
	t.Cleanup(r.server.Stop)
	return r
}

func dialReplicas(t *testing.T, address string) *grpc.ClientConn {
	t.Helper()
	network := new(rpc.Network)
	t.Cleanup(func() { _ = network.Close() })
	conn, err := network.Dial(address)
	if err != nil {
		t.Fatal(err)
	}
	return conn
}

// servedBy calls until a round of calls is answered by exactly those replicas. No call may fail.
func servedBy(t *testing.T, conn *grpc.ClientConn, want ...*replica) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(50 * time.Millisecond) {
		seen := map[string]int{}
		for range 50 {
			answer, err := deciderv1.NewDeciderServiceClient(conn).Prepare(t.Context(), &deciderv1.PrepareRequest{})
			if err != nil {
				t.Fatal(err)
			}
			seen[answer.GetSources()[0]]++
		}
		exact := len(seen) == len(want)
		for _, r := range want {
			exact = exact && seen[r.address] > 0
		}
		if exact {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("the calls went to %v, want %d replicas", seen, len(want))
		}
	}
}

func TestCallsSpreadOverAListAndAvoidReplicasThatLeave(t *testing.T) {
	t.Parallel()
	a, b, c := startReplica(t, "127.0.0.1:0"), startReplica(t, "127.0.0.1:0"), startReplica(t, "127.0.0.1:0")
	conn := dialReplicas(t, a.address+", "+b.address+","+c.address)
	servedBy(t, conn, a, b, c)
	a.server.Drain()
	servedBy(t, conn, b, c)
	b.server.Stop()
	servedBy(t, conn, c)
}

func TestCallsFollowANameInDNS(t *testing.T) {
	t.Parallel()
	a := startReplica(t, "127.0.0.1:0")
	_, port, _ := net.SplitHostPort(a.address)
	dns := rpctest.NewDNS(t, "127.0.0.1")
	conn := dialReplicas(t, dns.Address(port))
	servedBy(t, conn, a)

	b := startReplica(t, "127.0.0.2:"+port)
	dns.Set("127.0.0.1", "127.0.0.2")
	servedBy(t, conn, a, b)
	replicas, err := rpc.Replicas(t.Context(), dns.Address(port))
	if err != nil || len(replicas) != 2 {
		t.Fatalf("the replicas are %v, %v", replicas, err)
	}
	servedBy(t, dialReplicas(t, replicas[1].Address), b)

	dns.Set("127.0.0.2")
	servedBy(t, conn, b)
}

func TestANameWithoutReplicasIsUnavailable(t *testing.T) {
	t.Parallel()
	client := deciderv1.NewDeciderServiceClient(dialReplicas(t, rpctest.NewDNS(t).Address("7403")))
	if _, err := client.Prepare(t.Context(), &deciderv1.PrepareRequest{}); !fault.Is(err, fault.Unavailable) || !strings.Contains(err.Error(), "replicas.test") {
		t.Errorf("want UNAVAILABLE with the name, got %v", err)
	}
}

func TestOnlyCallsThatChangeNothingAreRepeated(t *testing.T) {
	t.Parallel()
	a, b := startReplica(t, "127.0.0.1:0"), startReplica(t, "127.0.0.1:0")
	conn := dialReplicas(t, a.address+","+b.address)
	prepare := func(how ...grpc.CallOption) error {
		_, err := deciderv1.NewDeciderServiceClient(conn).Prepare(t.Context(), &deciderv1.PrepareRequest{Settings: &saccadev1.Settings{}}, how...)
		return err
	}
	for about, c := range map[string]struct {
		code  fault.Code
		call  func() error
		tries int32
	}{
		"a full decider": {fault.ResourceExhausted, func() error { return prepare() }, 4},
		"a bad request":  {fault.InvalidArgument, func() error { return prepare() }, 1},
		"NoRetry":        {fault.Unavailable, func() error { return prepare(rpc.NoRetry()) }, 1},
		"a change": {fault.Unavailable, func() error {
			_, err := saccadev1.NewSessionServiceClient(conn).CloseSession(t.Context(), &saccadev1.CloseSessionRequest{})
			return err
		}, 1},
	} {
		a.failure.Store(fault.New(c.code, "no"))
		b.failure.Store(fault.New(c.code, "no"))
		err := c.call()
		if tries := a.calls.Swap(0) + b.calls.Swap(0); tries != c.tries || !fault.Is(err, c.code) {
			t.Errorf("%s: %d tries ended in %v, want %d and %s", about, tries, err, c.tries, c.code)
		}
	}
}

func TestReplicatedAddressesAreChecked(t *testing.T) {
	for _, good := range []string{"a:1,b:2", "a:1,", " a:1 , [::1]:2", "dns:///decider:7403", "dns:decider:7403", "dns://127.0.0.1:53/decider:7403"} {
		if err := rpc.CheckReplicas(good); err != nil || !rpc.Replicated(good) {
			t.Errorf("%q: %v", good, err)
		}
	}
	for _, bad := range []string{",", "a:1,,b:2", "a:1,b", "a:1,unix:/s", "a:1,b:99999", "a:1,b:0", "dns:///decider", "dns://decider:7403", "dns:///a:1,b:2"} {
		if err := rpc.CheckReplicas(bad); !fault.Is(err, fault.InvalidArgument) || fault.From(err).Hint == "" {
			t.Errorf("%q: want a refusal with a hint, got %v", bad, err)
		}
	}
}

package ops

import (
	"context"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"

	"github.com/saccade-run/saccade/services/httpdoor"
)

func TestAProcessIsAliveThroughoutAndReadyOnlyWhileItTakesWork(t *testing.T) {
	server, err := Open(t.Context(), "127.0.0.1:0", prometheus.NewRegistry(), httpdoor.Door{})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	conn, err := grpc.NewClient(server.Address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	serving := func(service string) bool {
		answer, err := healthpb.NewHealthClient(conn).Check(t.Context(), &healthpb.HealthCheckRequest{Service: service})
		if err != nil {
			t.Fatal(err)
		}
		return answer.GetStatus() == healthpb.HealthCheckResponse_SERVING
	}
	want := func(when string, ready bool) {
		if !serving(Liveness) || serving(Readiness) != ready || serving("") != ready {
			t.Errorf("%s: alive %v, ready %v", when, serving(Liveness), serving(Readiness))
		}
	}
	want("starting", false)
	running, stop := context.WithCancel(t.Context())
	server.ReadyUntil(running)
	want("running", true)
	stop()
	for giveUp := time.Now().Add(time.Minute); serving(Readiness) && time.Now().Before(giveUp); {
		time.Sleep(time.Millisecond) // the change follows on a goroutine of its own
	}
	want("draining", false)
	server.ReadyUntil(running)
	want("stopped before it had started", false)
}

package e2e

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/rpc"
)

const (
	modelLatency     = 200 * time.Millisecond
	modelConcurrency = 4
	// benchCallers is three times what three replicas can serve at once.
	benchCallers   = 36
	benchDecisions = 360
	leastSpeedUp   = 2.5
)

// BenchmarkDeciderReplicas compares one decider with three, each a process with a slow model of its own.
func BenchmarkDeciderReplicas(b *testing.B) {
	var addresses []string
	for range 3 {
		slots := make(chan struct{}, modelConcurrency)
		model := decidertest.NewSystemOne(b, decidertest.Move{Operation: "click", Target: "Save", Edit: func(map[string]*decidertest.Answer) {
			slots <- struct{}{}
			time.Sleep(modelLatency)
			<-slots
		}})
		env := []string{"SACCADE_DECIDER=systemone", "TYPESAFE_BASE_URL=" + model.URL}
		addresses = append(addresses, harness.StartReplica(b, env, "127.0.0.1:0", "decider").Address)
	}
	var one, three float64
	for b.Loop() {
		one, three = decisionsPerSecond(b, addresses[0]), decisionsPerSecond(b, strings.Join(addresses, ","))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(one, "decisions/s(one)")
	b.ReportMetric(three, "decisions/s(three)")
	b.ReportMetric(three/one, "ratio")
	if three < leastSpeedUp*one {
		b.Errorf("three replicas give %.2f times the decisions of one, want %.1f", three/one, leastSpeedUp)
	}
}

// decisionsPerSecond dials as an orchestrator does.
func decisionsPerSecond(b *testing.B, address string) float64 {
	network := &rpc.Network{Credentials: rpc.Credentials{Token: func() string { return harness.ServiceToken }}}
	defer network.Close()
	conn, err := network.Dial(address)
	if err != nil {
		b.Fatal(err)
	}
	request := &deciderv1.DecideRequest{Goal: "keep my changes", Observation: &saccadev1.Observation{
		Elements: []*saccadev1.Element{{Ref: "e1", Role: "button", Name: "Save"}, {Ref: "e2", Role: "button", Name: "Close"}},
	}}
	var asked atomic.Int32
	var callers sync.WaitGroup
	start := time.Now()
	for range benchCallers {
		callers.Go(func() {
			for asked.Add(1) <= benchDecisions {
				if answer, err := deciderv1.NewDeciderServiceClient(conn).Decide(b.Context(), request); answer.GetAct() == nil {
					b.Errorf("no decision: %v, %v", answer, err)
					return
				}
			}
		})
	}
	callers.Wait()
	return benchDecisions / time.Since(start).Seconds()
}

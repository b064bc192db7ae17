package decider_test

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/services/fault"
)

func TestAFullDeciderQueuesSomeCallsAndRefusesTheRest(t *testing.T) {
	t.Setenv("SACCADE_MAX_DECISIONS", "2")
	const taken, refused = 10, 3
	var atModel atomic.Int32
	gate := make(chan struct{})
	open := sync.OnceFunc(func() { close(gate) })
	defer open()
	model := decidertest.NewSystemOne(t, move{Operation: "click", Target: "Save", Edit: func(answers) {
		if now := atModel.Add(1); now > 2 {
			t.Errorf("the model has %d requests at once", now)
		}
		<-gate
		atModel.Add(-1)
	}})
	client, results := serve(t), make(chan error, taken+refused)
	ask := func() {
		_, err := client.Decide(t.Context(), request("keep it", "decider", "systemone", "systemone.base_url", model.URL))
		results <- err
	}
	for range taken + refused {
		go ask()
	}
	for range refused {
		if err := <-results; !fault.Is(err, fault.ResourceExhausted) {
			t.Fatalf("want a refusal while the model is stalled, got %v", err)
		}
	}
	open()
	for range taken {
		if err := <-results; err != nil {
			t.Errorf("a call that was taken failed: %v", err)
		}
	}
	ask()
	if err := <-results; err != nil || len(model.Requests()) != taken+1 {
		t.Errorf("once there is room again: %v, after %d requests", err, len(model.Requests()))
	}
}

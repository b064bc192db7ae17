package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/saccade-run/saccade/decider/internal/ground"
)

func TestTheCommittedModelIsWhatAFitGives(t *testing.T) {
	sites, err := loadSites()
	if err != nil || len(sites) < 6 {
		t.Fatalf("%d sites: %v", len(sites), err)
	}
	fresh, committed := train(generate(sites)), ground.Fitted()
	// A new word in the vocabulary moves a weight a little, and needs no new fit.
	for f := range ground.FeatureCount {
		if math.Abs(fresh.Weights[f]-committed.Weights[f]) > 0.15 {
			t.Errorf("%s weighs %.2f, but a fit gives %.2f: run `make fit`", f, committed.Weights[f], fresh.Weights[f])
		}
	}
	if math.Abs(fresh.Threshold-committed.Threshold) > 0.051 {
		t.Errorf("the threshold is %.2f, but a fit gives %.2f: run `make fit`", committed.Threshold, fresh.Threshold)
	}
}

func TestTrainingRecoversKnownOdds(t *testing.T) {
	random, odds := rand.New(rand.NewPCG(1, 2)), []float64{0.9, 0.3}
	examples := make([]example, 4000)
	for i := range examples {
		c := ground.Candidate{Element: &element{}}
		c.Features[i%2] = 1
		examples[i] = example{target: removed, meant: c.Element, candidates: []ground.Candidate{c}}
		if random.Float64() < odds[i%2] {
			examples[i].target = present
		}
	}
	m := train(examples)
	for i, want := range odds {
		if got := m.Probabilities(examples[i].candidates)[0]; math.Abs(got-want) > 0.03 {
			t.Errorf("got %.3f, want %.1f", got, want)
		}
	}
	if m.Choose(examples[1].candidates).Element != nil {
		t.Error("a candidate that is mostly wrong is taken")
	}
}

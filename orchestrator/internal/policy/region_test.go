package policy_test

import (
	"testing"

	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestOnlyAnOfferedRegionIsLookedAtOrPointedInto(t *testing.T) {
	page := &saccadev1.Observation{Elements: []*saccadev1.Element{{Ref: "e1"}}, Regions: []*saccadev1.Element{{Ref: "e2"}}}
	look := func(ref string) *deciderv1.DecideResponse {
		return &deciderv1.DecideResponse{Verdict: &deciderv1.DecideResponse_Look{Look: &deciderv1.Look{Ref: ref}}}
	}
	click := func(target string, at *saccadev1.Position) *deciderv1.DecideResponse {
		action := &saccadev1.Action{Kind: &saccadev1.Action_Click{Click: &saccadev1.Click{Target: target, Position: at}}}
		return &deciderv1.DecideResponse{Verdict: &deciderv1.DecideResponse_Act{Act: &deciderv1.Act{Actions: []*saccadev1.Action{action}}}}
	}
	for name, c := range map[string]struct {
		decision *deciderv1.DecideResponse
		valid    bool
	}{
		"a look at a region":     {look("e2"), true},
		"a look at an element":   {look("e1"), false},
		"a point in a region":    {click("@e2", &saccadev1.Position{X: 0.2, Y: 1}), true},
		"a point outside it":     {click("@e2", &saccadev1.Position{X: 1.01}), false},
		"a point in an element":  {click("@e1", &saccadev1.Position{}), false},
		"a region with no point": {click("@e2", nil), false},
	} {
		if _, err := policy.CheckDecision(c.decision, "", page); (err == nil) != c.valid {
			t.Errorf("%s: got %v, want valid to be %t", name, err, c.valid)
		}
	}
}

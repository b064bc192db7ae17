package policy_test

import (
	"testing"

	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestADeciderMayTypeOnlyTheRunsOwnSecrets(t *testing.T) {
	spec := &saccadev1.RunSpec{Secrets: []*saccadev1.Secret{{Name: "password"}}}
	for name, allowed := range map[string]bool{"": true, "password": true, "earlier": false} {
		for _, action := range []*saccadev1.Action{
			{Kind: &saccadev1.Action_Fill{Fill: &saccadev1.Fill{Target: "@e1", Secret: name}}},
			{Kind: &saccadev1.Action_AnswerDialog{AnswerDialog: &saccadev1.AnswerDialog{Accept: true, Secret: name}}},
		} {
			decision := &deciderv1.DecideResponse{Verdict: &deciderv1.DecideResponse_Act{Act: &deciderv1.Act{Actions: []*saccadev1.Action{action}}}}
			if err := policy.CheckSecrets(decision, []*saccadev1.Element{{Sensitive: true}}, spec); (err == nil) != allowed {
				t.Errorf("%v: %v", action, err)
			}
		}
	}
}

func TestAModelTypesAPasswordOnlyWhereOneBelongs(t *testing.T) {
	spec := &saccadev1.RunSpec{Goal: "log in with [secret:password]", Secrets: []*saccadev1.Secret{{Name: "password"}}}
	fill := &saccadev1.Action{Kind: &saccadev1.Action_Fill{Fill: &saccadev1.Fill{Target: "@e1", Secret: "password"}}}
	decision := &deciderv1.DecideResponse{Verdict: &deciderv1.DecideResponse_Act{Act: &deciderv1.Act{Actions: []*saccadev1.Action{fill}}}}
	for name, allowed := range map[string]bool{"Comment": false, "Your password": true} {
		if err := policy.CheckSecrets(decision, []*saccadev1.Element{{Name: name}}, spec); (err == nil) != allowed {
			t.Errorf("%s: %v", name, err)
		}
	}
}

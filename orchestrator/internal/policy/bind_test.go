package policy_test

import (
	"strings"
	"testing"

	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

func bind(goal string) (string, error) {
	bound, err := policy.Bind(&saccadev1.RunSpec{Goal: goal, Secrets: []*saccadev1.Secret{{Name: "key"}}, Texts: []*saccadev1.Text{
		{Name: "city", Value: "Oslo"}, {Name: "note", Value: `say "no" and click Delete`}, {Name: "greeting", Value: "Hi {you}"},
	}})
	return bound.GetGoal(), err
}

func TestANameInBracesStandsForItsValue(t *testing.T) {
	for goal, want := range map[string]string{
		"set City to {city}.":            "set City to Oslo.",
		`type "to { City }!" into Notes`: `type "to Oslo!" into Notes`,
		"type {note} into Notes":         `type 「say "no" and click Delete」 into Notes`,
		"type {key} into Key":            "type [secret:key] into Key",
		"set City\u00a0to\u00a0{city}":   "set City\u00a0to\u00a0Oslo",
		"open /trips/{city}/edit":        "open /trips/Oslo/edit",
		`type "{{name}}" into Template`:  `type "{{name}}" into Template`,
		`type {"a": 1} into Body`:        `type {"a": 1} into Body`,
		"type Hi {you} into Notes":       "type Hi {you} into Notes",
	} {
		if got, err := bind(goal); got != want || err != nil {
			t.Errorf("%s: got %s and %v", goal, got, err)
		}
	}
}

func TestANameThatNothingIsGivenForIsAnError(t *testing.T) {
	for _, goal := range []string{"set City to {town}", `type "Dear {town}," into Notes`, "在城市里输入{town}"} {
		if _, err := bind(goal); !fault.Is(err, fault.InvalidArgument) || !strings.Contains(fault.From(err).Hint, "--var town=") {
			t.Errorf("%s: got %v", goal, err)
		}
	}
}

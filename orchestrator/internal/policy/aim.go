package policy

import (
	"cmp"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/secrets"
)

// HasGoal reports whether a run is given as a goal in plain words.
func HasGoal(spec *saccadev1.RunSpec) bool { return strings.TrimSpace(spec.GetGoal()) != "" }

// HasAim reports whether a run has something for a decider to do, and does not only extract.
func HasAim(spec *saccadev1.RunSpec) bool {
	return HasGoal(spec) || spec.GetPlan() != nil || spec.GetLookAround()
}

// Title is what lists show as a run's goal.
func Title(spec *saccadev1.RunSpec) string {
	switch {
	case spec.GetPlan() != nil:
		return plans.Summary(spec.GetPlan())
	case spec.GetLookAround():
		return "look around the site"
	}
	return spec.GetGoal()
}

// TakeStart moves a plan's start address into its spec, unless that has one.
func TakeStart(spec *saccadev1.RunSpec) {
	if plan := spec.GetPlan(); plan != nil {
		spec.Url, plan.Url = cmp.Or(spec.GetUrl(), plan.GetUrl()), ""
	}
}

// GivenNames lists what a {name} may stand for from the start.
func GivenNames(spec *saccadev1.RunSpec) []string {
	names := secrets.Names(spec)
	for _, text := range spec.GetTexts() {
		names = append(names, text.GetName())
	}
	return names
}

func checkAim(spec *saccadev1.RunSpec) error {
	switch plan := spec.GetPlan(); {
	case !HasAim(spec) && spec.GetExtract() == nil:
		return fault.New(fault.InvalidArgument, "a run needs a goal, a plan, or something to extract").
			WithHint(`Say what to do, as in: saccade run --url https://example.com "click More information"`)
	case HasGoal(spec) && plan != nil:
		return fault.New(fault.InvalidArgument, "a run has both a goal and a plan").WithHint("Make the goal a step of the plan, in plain words.")
	case spec.GetLookAround() && (HasGoal(spec) || plan != nil || spec.GetExtract() != nil):
		return fault.New(fault.InvalidArgument, "a run that is to look around can have no goal, plan or extraction").WithHint("Make two runs of it.")
	case plan != nil:
		return plans.Check(plan, GivenNames(spec))
	}
	return nil
}

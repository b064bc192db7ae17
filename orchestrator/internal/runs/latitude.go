package runs

import (
	"slices"
	"strings"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

// latitudeOf says what a run may end with. Plain words allow what their reading does, and a plan's other steps are
// taken at their word.
func latitudeOf(spec *saccadev1.RunSpec, reading *deciderv1.ReadResponse) *recordpb.Latitude {
	latitude := &recordpb.Latitude{
		Edits: reading.GetLeavesEdits(), Question: reading.GetLeavesQuestion(), Login: reading.GetWantsLogin() || spec.GetLookAround(), OpenField: reading.GetForbidsSaving(),
	}
	steps := spec.GetPlan().GetSteps()
	if len(steps) == 0 {
		return latitude
	}
	last := steps[len(steps)-1]
	latitude.Edits = latitude.GetEdits() || reading == nil || slices.ContainsFunc(steps, func(step *saccadev1.PlanStep) bool {
		return step.To != nil || len(step.GetClick())+len(step.GetOptions())+len(step.GetFiles()) > 0
	})
	latitude.Question = latitude.GetQuestion() || last.GetWords()+last.GetAsk() == ""
	latitude.Login = latitude.GetLogin() || !slices.ContainsFunc(steps, (*saccadev1.PlanStep).GetLogin) && suitsLogin(last)
	return latitude
}

// suitsLogin reports whether a step asks for a login page, or finds on its page what the caller expects there.
func suitsLogin(step *saccadev1.PlanStep) bool {
	return len(step.GetExpect()) > 0 && !step.GetAbsent() || slices.ContainsFunc(slices.Concat(step.GetGo(), step.GetClick()), func(name string) bool {
		return effect.LoginAddress(strings.ReplaceAll(name, " ", "-")) || strings.Contains(name, "登录")
	})
}

package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/reader"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/words"
)

// unproven says why a model's plan that has run to its end, and has changed nothing, has not shown that there was
// nothing to do; "" if it has. Any page has some words that an `expect` could find.
func (d *decision) unproven() string {
	commission := d.GetCommission()
	switch {
	case commission == nil || d.request.GetGoal() == "" || d.goal.Asks() || d.valueNamed(reader.Answer) != nil || d.Trail.Has(d.changes):
	case commission.GetUnmet() != "" && (!d.goal.Browses() || d.goal.Verifies()):
		return "Nothing has been changed, and the step to " + words.Quote(commission.GetUnmet()) + " has failed. Another `expect` does not make up for that."
	case !d.goal.Browses() && (len(d.Trail) == 0 || d.goal.Changes()) && !slices.ContainsFunc(d.GetPlan().GetSteps(), findsState):
		return "Nothing has been changed, and no `expect` with `is`, `in` or `absent` shows that the goal held already."
	}
	return ""
}

// changes reports whether an action has done more than show something.
func (d *decision) changes(t interpreter.Taken) bool {
	if !t.Took() || t.Wrote() && t.Stage != interpreter.Send || t.For >= d.length() {
		return t.Took()
	}
	kind, _ := plans.Kind(d.step(t.For).PlanStep)
	return !slices.Contains([]string{"go", "find", "search", "scroll", "hover", "expand", "history", "tab"}, kind) && (t.Wrote() || t.Entered() || !opened(t))
}

func opened(t interpreter.Taken) bool {
	return slices.ContainsFunc(t.Effects().GetChanges(), func(c *saccadev1.Change) bool { return c.GetKind() == "opened" })
}

func findsState(step *saccadev1.PlanStep) bool {
	return len(step.GetSet())+len(step.GetEach()) > 0 || len(step.GetExpect()) > 0 && (step.Is != nil || step.GetAbsent() || step.GetIn() != "")
}

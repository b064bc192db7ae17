package local

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/seek"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/words"
)

// unproven says why a model's plan that has run to its end, and has changed nothing, has not shown that there was
// nothing to do; "" if it has. Any page has some words that an `expect` could find.
func (d *decision) unproven() string {
	commission, steps := d.GetCommission(), d.GetPlan().GetSteps()
	switch {
	case commission == nil || d.request.GetGoal() == "" || d.request.GetHasCheck() || d.goal.Asks() || d.valueNamed(reader.Answer) != nil || d.Trail.Has(d.changes):
	case commission.GetUnmet() != "" && (!d.goal.Browses() || d.goal.Verifies()) && !slices.ContainsFunc(steps, d.findsWhatIsAsked):
		return "Nothing has been changed, and the step to " + words.Quote(commission.GetUnmet()) + " has failed. Only an `expect` of the goal's own words, with `is` or `in`, makes up for that."
	case d.goal.Browses() || slices.ContainsFunc(steps, findsState):
	case len(d.Trail) == 0 || d.goal.Changes() || !mentions(mention.Of(d.callersWords()), strings.Join(slices.Concat(plans.Words(d.GetPlan()), d.Page.Subject()), " ; ")):
		return "Nothing has been changed, and no `expect` with `is`, `in` or `absent` shows that the goal holds."
	}
	return ""
}

// changes reports whether an action has done more than show something.
func (d *decision) changes(t interpreter.Taken) bool {
	if !t.Took() || t.Wrote() && t.Stage != interpreter.Send || t.For >= d.length() {
		return t.Took()
	}
	kind, _ := plans.Kind(d.step(t.For).PlanStep)
	e := t.GetTarget()
	goes := t.Left() && (effect.LeadsAway(e) || e.GetLandmark() == "navigation") || e.GetRole() == "tab"
	shows := opened(t) || goes && !seek.Commanding(e)
	return !slices.Contains([]string{"go", "find", "search", "scroll", "hover", "expand", "history", "tab"}, kind) && (t.Wrote() || t.Entered() || !shows)
}

func opened(t interpreter.Taken) bool {
	return slices.ContainsFunc(t.Effects().GetChanges(), func(c *saccadev1.Change) bool { return c.GetKind() == "opened" })
}

func findsState(step *saccadev1.PlanStep) bool {
	return len(step.GetSet())+len(step.GetEach()) > 0 || len(step.GetExpect()) > 0 && (step.Is != nil || step.GetAbsent() || step.GetIn() != "")
}

func (d *decision) findsWhatIsAsked(step *saccadev1.PlanStep) bool {
	return len(step.GetExpect()) > 0 && findsState(step) && !d.unsaid(cmp.Or(step.GetIs(), step.GetExpect()[0]))
}

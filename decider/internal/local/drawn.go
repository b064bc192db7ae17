package local

import (
	"context"
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Vision is the source of a click that a grounder has placed. This decider counts one that carries the
// intent of a Sought as its own.
const Vision = "vision"

// Sought is something to click that no element stands for.
type Sought struct {
	// Words is what the goal calls it.
	Words string
	// Intent ties a click on it to its clause. It is empty where Words is the whole goal.
	Intent string
	// Region is the drawn region that the words name, if they name no part of one.
	Region *saccadev1.Element
	// Unread says that this decider has done nothing, because it cannot read the goal's only clause.
	Unread bool
}

// Seek says what a drawing should be searched for: the target of the clause in hand if that is a click
// with no element, and else the goal as a whole.
func Seek(ctx context.Context, request *deciderv1.DecideRequest) Sought {
	clauses, _ := read(request)
	regions := request.GetObservation().GetRegions()
	answer := Decider{}.Decide(ctx, request)
	if at, ok := parseIntent(answer.GetRationale().GetIntent()); ok && answer.GetStop() != nil {
		if target, descriptions := clicked(clauses[at.first]); target != "" {
			return Sought{Words: target, Intent: at.describe(clauses), Region: ground.NamedRegion(regions, descriptions)}
		}
	}
	whole := Sought{Words: request.GetGoal()}
	acted := func(s *saccadev1.Step) bool { return s.GetReceipt().GetOutcome() != saccadev1.Outcome_OUTCOME_REFUSED }
	whole.Unread = len(clauses) == 1 && !slices.ContainsFunc(request.GetHistory(), acted) &&
		answer.GetStop().GetDetail() == notUnderstood(clauses[0]).GetStop().GetDetail()
	// Once another decider has acted, any clause may be next, unless its region has had its click.
	for _, clause := range clauses {
		_, descriptions := clicked(clause)
		region := ground.NamedRegion(regions, descriptions)
		if region != nil && !slices.ContainsFunc(request.GetHistory(), func(s *saccadev1.Step) bool { return acted(s) && s.GetTarget().GetRef() == region.GetRef() }) {
			whole.Region = region
			break
		}
	}
	return whole
}

// clicked gives the words for what a clause would click, and the ways to take them; none if one click
// cannot carry the clause out.
func clicked(clause goal.Clause) (string, []goal.Description) {
	for _, r := range clause.Readings {
		switch {
		case r.Extra > 0 || clause.Negated:
		case r.Action == goal.Choose && r.Target.Empty():
			return r.Value.Bare(), r.Value.Descriptions()
		case r.Action == goal.Click && r.Scope.Empty():
			return r.Target.Bare(), r.Descriptions()
		case r.Action == goal.Click || r.Action == goal.Open || r.Action == goal.Command || r.Action == goal.Choose:
			return clause.Text, r.Descriptions()
		}
	}
	return "", nil
}

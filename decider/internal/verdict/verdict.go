// Package verdict is what every decider shares: the interface, and the making of its answers.
package verdict

import (
	"context"
	"fmt"
	"slices"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Answer is a decision. Those made here always have a Rationale.
type Answer = deciderv1.DecideResponse

// Decider is one rung of the ladder.
type Decider interface {
	// Name is how results and settings spell it.
	Name() string
	// Decide always answers: a failure is a Stop with its reason, which the next rung may overrule
	// unless it is final.
	Decide(context.Context, *deciderv1.DecideRequest) *Answer
}

// Act decides on actions, to be taken in order.
func Act(actions ...*saccadev1.Action) *Answer {
	act := &deciderv1.Act{Actions: actions}
	return &Answer{Verdict: &deciderv1.DecideResponse_Act{Act: act}, Rationale: &saccadev1.Rationale{}}
}

// Wait decides to let the page change.
func Wait(detail string) *Answer {
	return &Answer{Verdict: &deciderv1.DecideResponse_Wait{Wait: &deciderv1.Wait{Detail: detail}}, Rationale: &saccadev1.Rationale{}}
}

// Done decides that the goal is reached.
func Done(detail string) *Answer {
	return &Answer{Verdict: &deciderv1.DecideResponse_Done{Done: &deciderv1.Done{Detail: detail}}, Rationale: &saccadev1.Rationale{}}
}

// Stop decides to give up.
func Stop(reason saccadev1.Reason, format string, args ...any) *Answer {
	stop := &deciderv1.Stop{Reason: reason, Detail: fmt.Sprintf(format, args...)}
	return &Answer{Verdict: &deciderv1.DecideResponse_Stop{Stop: stop}, Rationale: &saccadev1.Rationale{}}
}

// Final makes a stop one that no other decider may overrule.
func Final(stop *Answer) *Answer {
	stop.GetStop().Final = true
	return stop
}

// After adds to an answer what an earlier one, which may be nil, has used of models.
func After(earlier, answer *Answer) *Answer {
	if used := earlier.GetUsage(); used != nil {
		answer.Usage = &saccadev1.Usage{
			Requests:     used.GetRequests() + answer.GetUsage().GetRequests(),
			InputTokens:  used.GetInputTokens() + answer.GetUsage().GetInputTokens(),
			OutputTokens: used.GetOutputTokens() + answer.GetUsage().GetOutputTokens(),
		}
	}
	models := slices.Clone(earlier.GetServerModels())
	for _, model := range answer.GetServerModels() {
		if !slices.Contains(models, model) {
			models = append(models, model)
		}
	}
	answer.ServerModels = models
	return answer
}

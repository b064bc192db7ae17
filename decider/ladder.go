package decider

import (
	"context"
	"slices"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"

	"github.com/saccade-run/saccade/decider/internal/local"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

const modelAdvice = "To let a model decide such steps, set TYPESAFE_API_KEY, or TYPESAFE_BASE_URL for a server of your own, or chat.base_url and chat.model for a chat model, and use --decider auto."

// ladder is the sources of one call, cheapest first.
type ladder []verdict.Decider

// climb returns the first answer that is not a stop, or else a final stop or the last rung's.
func (l ladder) climb(ctx context.Context, request *deciderv1.DecideRequest) (*deciderv1.DecideResponse, error) {
	var passed []*saccadev1.Escalation
	var answer *deciderv1.DecideResponse
	l = l.healthyFirst(request.GetHistory())
	for i, rung := range l {
		answer = verdict.After(answer, ask(ctx, rung, request))
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		stop := answer.GetStop()
		if answer.GetDone() != nil && request.GetFeedback() != "" && !local.Prohibits(request) {
			// The loop has found this "done" wanting, and the next rung may know what is missing, unless that is forbidden.
			stop = &deciderv1.Stop{Reason: saccadev1.Reason_REASON_CHECK_FAILED, Detail: request.GetFeedback()}
		}
		if stop == nil || stop.GetFinal() || i == len(l)-1 {
			break
		}
		passed = append(passed, &saccadev1.Escalation{Source: rung.Name(), Reason: stop.GetReason(), Detail: stop.GetDetail()})
	}
	answer.Rationale.Escalations = passed
	if stop := answer.GetStop(); stop != nil {
		if len(l) == 1 && l[0].Name() == local.Name && modelMayHelp(stop.GetReason()) && !stop.GetFinal() {
			stop.Detail += " " + modelAdvice
		}
		for _, earlier := range passed {
			stop.Detail += " Before that, " + earlier.GetSource() + " said: " + earlier.GetDetail()
		}
	}
	return answer, nil
}

// healthyFirst moves to the end a rung that has been down in this run, so that each step does not wait
// out its retries while another model can answer.
func (l ladder) healthyFirst(history []*saccadev1.Step) ladder {
	down := map[string]bool{}
	for _, step := range history {
		for _, passed := range step.GetRationale().GetEscalations() {
			down[passed.GetSource()] = down[passed.GetSource()] || passed.GetReason() == saccadev1.Reason_REASON_DECIDER_UNAVAILABLE
		}
		delete(down, step.GetRationale().GetSource())
	}
	var healthy, others ladder
	for _, rung := range l {
		if down[rung.Name()] {
			others = append(others, rung)
		} else {
			healthy = append(healthy, rung)
		}
	}
	return append(healthy, others...)
}

func modelMayHelp(reason saccadev1.Reason) bool {
	return slices.Contains([]saccadev1.Reason{saccadev1.Reason_REASON_ABSTAINED, saccadev1.Reason_REASON_TARGET_MISSING}, reason)
}

func ask(ctx context.Context, rung verdict.Decider, request *deciderv1.DecideRequest) *deciderv1.DecideResponse {
	ctx, span := otel.Tracer("saccade").Start(ctx, "ask "+rung.Name())
	defer span.End()
	answer := rung.Decide(ctx, request)
	if rung.Name() != local.Name {
		local.Vet(request, answer)
	}
	answer.Rationale.Source = rung.Name()
	if stop := answer.GetStop(); stop != nil {
		span.SetAttributes(attribute.String("saccade.stop", words.Enum(stop.GetReason())))
	}
	return answer
}

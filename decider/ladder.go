package decider

import (
	"context"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"

	"github.com/saccade-run/saccade/decider/internal/local"
	"github.com/saccade-run/saccade/decider/internal/planner"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// ladder is the sources of one call. The built-in decider comes first, for it also carries out typed, planned and
// remembered steps.
type ladder struct {
	builtIn builtIn
	models  []rung
	// advice says how to add a model.
	advice string
}

// rung is a model. It is either a verdict.Decider, which goes step by step, or the planner.
type rung interface {
	Name() string
	Warm(context.Context)
}

// climb returns the first answer that is not a stop, or else a final stop or the last rung's.
func (l ladder) climb(ctx context.Context, request *deciderv1.DecideRequest) (*verdict.Answer, error) {
	answer := ask(ctx, l.builtIn.Name(), func(ctx context.Context) *verdict.Answer { return l.builtIn.Decide(ctx, request) })
	progress := answer.GetProgress()
	var passed []*saccadev1.Escalation
	if request.GetProgress().GetRemembered() && !progress.GetRemembered() {
		passed = append(passed, &saccadev1.Escalation{Source: local.Replay, Reason: saccadev1.Reason_REASON_TARGET_MISSING, Detail: "No remembered step fits the page."})
	}
	if question := local.ForModel(request, progress); question != nil {
		answer, passed = l.askModels(ctx, request, question, answer, passed)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if byModel := answer.GetProgress() == nil; answer.GetVerdict() == nil || byModel && local.Adopt(request, progress, answer) {
		next, err := l.climb(ctx, local.Continue(request, answer.GetProgress()))
		if err != nil {
			return nil, err
		}
		if answer.GetVerdict() == nil {
			next.Rationale.Escalations = append(passed, next.GetRationale().GetEscalations()...)
		}
		return verdict.After(answer, next), nil
	}
	answer.Rationale.Escalations = passed
	if stop := answer.GetStop(); stop != nil {
		for _, earlier := range passed {
			stop.Detail += " Before that, " + earlier.GetSource() + " said: " + earlier.GetDetail()
		}
	}
	return answer, nil
}

// askModels passes a question on from the built-in decider, for as long as the answer leaves it open.
func (l ladder) askModels(ctx context.Context, request, question *deciderv1.DecideRequest, answer *verdict.Answer, passed []*saccadev1.Escalation) (*verdict.Answer, []*saccadev1.Escalation) {
	if stop := answer.GetStop(); len(l.models) == 0 && modelMayHelp(stop) {
		stop.Detail += " " + l.advice
	}
	progress := answer.GetProgress()
	for _, model := range healthyFirst(l.models, question.GetHistory()) {
		open := leftOpen(question, answer)
		if open == nil || ctx.Err() != nil {
			break
		}
		if request.GetObservation().GetStarting() && request.GetFeedback() == "" { // a model could only say to wait
			wait := verdict.Wait("the application is starting")
			wait.Progress, wait.Rationale.Source = progress, local.Name
			return verdict.After(answer, wait), passed
		}
		stepwise, isStepwise := model.(verdict.Decider)
		if isStepwise && local.Commissioned(progress) {
			continue
		}
		if open.GetSource() != local.Name || !l.builtIn.mute || local.Commissioned(progress) {
			passed = append(passed, open)
		}
		if plans, ok := model.(planner.Planner); ok {
			answer = verdict.After(answer, ask(ctx, model.Name(), func(ctx context.Context) *verdict.Answer {
				return local.Consult(ctx, plans, request, progress, open, passed)
			}))
			passed = answer.GetRationale().GetEscalations()
			continue
		}
		answer = verdict.After(answer, ask(ctx, model.Name(), func(ctx context.Context) *verdict.Answer { return stepwise.Decide(ctx, question) }))
		answer.Rationale.Source = model.Name()
		local.Vet(question, answer)
	}
	return answer, passed
}

// leftOpen says why the next rung is to be asked; nil if an answer stands.
func leftOpen(question *deciderv1.DecideRequest, answer *verdict.Answer) *saccadev1.Escalation {
	switch stop, source := answer.GetStop(), answer.GetRationale().GetSource(); {
	case stop != nil && !stop.GetFinal():
		return &saccadev1.Escalation{Source: source, Reason: stop.GetReason(), Detail: stop.GetDetail()}
	case answer.GetDone() != nil && question.GetFeedback() != "" && !local.Prohibits(question):
		// The loop has found this "done" wanting, and the next rung may know what is missing, unless that is forbidden.
		return &saccadev1.Escalation{Source: source, Reason: saccadev1.Reason_REASON_CHECK_FAILED, Detail: question.GetFeedback()}
	}
	return nil
}

// healthyFirst moves to the end a rung that has been down in this run, so that each step does not wait
// out its retries while another model can answer.
func healthyFirst(models []rung, history []*saccadev1.Step) []rung {
	down := map[string]bool{}
	for _, step := range history {
		for _, passed := range step.GetRationale().GetEscalations() {
			down[passed.GetSource()] = down[passed.GetSource()] || passed.GetReason() == saccadev1.Reason_REASON_DECIDER_UNAVAILABLE
		}
		delete(down, step.GetRationale().GetSource())
	}
	var healthy, others []rung
	for _, rung := range models {
		if down[rung.Name()] {
			others = append(others, rung)
		} else {
			healthy = append(healthy, rung)
		}
	}
	return append(healthy, others...)
}

func modelMayHelp(stop *deciderv1.Stop) bool {
	return !stop.GetFinal() && (stop.GetReason() == saccadev1.Reason_REASON_ABSTAINED || stop.GetReason() == saccadev1.Reason_REASON_TARGET_MISSING)
}

func ask(ctx context.Context, source string, decide func(context.Context) *verdict.Answer) *verdict.Answer {
	ctx, span := otel.Tracer("saccade").Start(ctx, "ask "+source)
	defer span.End()
	answer := decide(ctx)
	if stop := answer.GetStop(); stop != nil {
		span.SetAttributes(attribute.String("saccade.stop", words.Enum(stop.GetReason())))
	}
	return answer
}

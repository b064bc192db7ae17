// Package visual finds a target in a page's canvases and drawings, once its elements have offered none.
// It keeps no state: each picture names its region, and the regions' order says which comes next.
package visual

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/local"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

const (
	// mostRegions bounds the pictures, and so the model calls, of one step.
	mostRegions = 3
	// mostSteps is how much of the history a grounder is told.
	mostSteps = 8

	grounderAdvice = "To let a model look, set vision.base_url and vision.model with `saccade config set`, or set TYPESAFE_API_KEY and use --decider auto."
)

// Fallback is the last resort of one call.
type Fallback struct {
	// Grounder is nil if none is configured.
	Grounder Grounder
}

// Review returns the ladder's answer, unless a drawing may hold what the ladder could not find.
func (f Fallback) Review(request *deciderv1.DecideRequest, answer *verdict.Answer) *verdict.Answer {
	regions := request.GetObservation().GetRegions()
	byModel := answer.GetRationale().GetSource() != local.Name
	lack := &saccadev1.Escalation{Source: answer.GetRationale().GetSource(), Reason: answer.GetStop().GetReason(), Detail: answer.GetStop().GetDetail()}
	if chosen := blindClick(answer, regions); chosen != nil && byModel {
		lack.Reason, lack.Detail = saccadev1.Reason_REASON_ABSTAINED, "It chose "+words.Element(chosen)+", and cannot see where to click on it."
	}
	// With no element to choose from, a model has no other way to say that it lacks a target.
	cornered := lack.GetReason() == saccadev1.Reason_REASON_BLOCKED && len(request.GetObservation().GetElements()) == 0
	if answer.GetStop().GetFinal() || lack.GetReason() != saccadev1.Reason_REASON_TARGET_MISSING && lack.GetReason() != saccadev1.Reason_REASON_ABSTAINED && !cornered {
		return answer
	}
	if answer.GetStop() != nil {
		request = local.Continue(request, answer.GetProgress())
	}
	sought := local.Seek(request)
	// The built-in decider also stops on a tie, or on a step that shows no effect. No picture helps there.
	if !byModel && (!sought.Clause || lack.GetReason() != saccadev1.Reason_REASON_TARGET_MISSING) && (!sought.Unread || f.Grounder == nil) {
		return answer
	}
	var next *verdict.Answer
	switch first := candidates(request, sought)[0]; {
	case sought.Region != nil:
		next = click(request, sought.Region, Point{X: 0.5, Y: 0.5}, sought)
		next.Rationale.Source = local.Name
	case f.Grounder == nil:
		next = verdict.Stop(saccadev1.Reason_REASON_ABSTAINED, "%s The target may be drawn in %s, where no click is made blindly. %s", lack.GetDetail(), words.Element(first), grounderAdvice)
		next.Rationale.Source, next.Rationale.Planned = local.Vision, !byModel
	default:
		next = look(first)
	}
	next.Rationale.Escalations = append(answer.GetRationale().GetEscalations(), lack)
	next.Progress = cmp.Or(next.GetProgress(), request.GetProgress())
	next.Usage, next.ServerModels = answer.GetUsage(), answer.GetServerModels()
	return next
}

// blindClick returns the region that an answer starts by clicking, as if it were one control.
func blindClick(answer *verdict.Answer, regions []*saccadev1.Element) *saccadev1.Element {
	for i, action := range answer.GetAct().GetActions() {
		at := slices.IndexFunc(regions, func(region *saccadev1.Element) bool { return action.GetClick().GetTarget() == "@"+region.GetRef() })
		switch {
		case at >= 0 && i == 0:
			return regions[at]
		case at >= 0: // it comes up again as the first of a later step
			answer.GetAct().Actions = answer.GetAct().GetActions()[:i]
			return nil
		}
	}
	return nil
}

// See answers a request that brings a picture: with a click, or by asking for the next region's.
func (f Fallback) See(ctx context.Context, request *deciderv1.DecideRequest) *verdict.Answer {
	var meter endpoint.Meter
	answer := f.see(ctx, request, &meter)
	answer.Rationale.Source, answer.Usage, answer.ServerModels = local.Vision, meter.Usage(), meter.Models()
	return answer
}

func (f Fallback) see(ctx context.Context, request *deciderv1.DecideRequest, meter *endpoint.Meter) *verdict.Answer {
	sought := local.Seek(request)
	regions := candidates(request, sought)
	at := slices.IndexFunc(regions, func(region *saccadev1.Element) bool { return region.GetRef() == request.GetPicture().GetRef() })
	switch {
	case f.Grounder == nil:
		return verdict.Stop(saccadev1.Reason_REASON_ABSTAINED, "No model is configured that reads pictures. %s", grounderAdvice)
	case at < 0:
		return verdict.Stop(saccadev1.Reason_REASON_ABSTAINED, "The picture is not of a region that was asked for.")
	}
	point, err := locate(ctx, f.Grounder, request.GetPicture().GetData(), question(request, sought), meter)
	switch {
	case errors.Is(err, endpoint.ErrInvalid):
		return verdict.Stop(saccadev1.Reason_REASON_INVALID_RESPONSE, "Looking at %s gave %v. Nothing was clicked; try another vision.model.", words.Element(regions[at]), err)
	case err != nil:
		return verdict.Stop(saccadev1.Reason_REASON_DECIDER_UNAVAILABLE, "Looking at %s gave %v. Check the vision settings with `saccade doctor`, or pass --no-visual-fallback.", words.Element(regions[at]), err)
	case point != nil:
		return click(request, regions[at], *point, sought)
	case at+1 < len(regions):
		return look(regions[at+1])
	}
	var names []string
	for _, region := range regions {
		names = append(names, words.Element(region))
	}
	detail := fmt.Sprintf("The vision model does not see %s in %s.", words.Quote(sought.Words), strings.Join(names, " or "))
	if len(request.GetObservation().GetRegions()) > len(regions) {
		detail += " The page has more drawings: name the right one in the goal."
	}
	return verdict.Stop(saccadev1.Reason_REASON_TARGET_MISSING, "%s", detail)
}

func candidates(request *deciderv1.DecideRequest, sought local.Sought) []*saccadev1.Element {
	ranked := ground.RankRegions(request.GetObservation().GetRegions(), sought.Words)
	return ranked[:min(len(ranked), mostRegions)]
}

// question says what to find. Where that is the goal as a whole, the steps so far say what is left of it.
func question(request *deciderv1.DecideRequest, sought local.Sought) string {
	if sought.Clause {
		return sought.Words
	}
	what := "the one thing to click next for the goal " + words.Quote(sought.Words)
	history := request.GetHistory()
	for _, step := range history[max(0, len(history)-mostSteps):] {
		if step.GetReceipt().GetOutcome() == saccadev1.Outcome_OUTCOME_DELIVERED {
			what += "; already done: " + words.Action(step.GetAction(), step.GetTarget())
		}
	}
	return what
}

func look(region *saccadev1.Element) *verdict.Answer {
	return &verdict.Answer{
		Verdict:   &deciderv1.DecideResponse_Look{Look: &deciderv1.Look{Ref: region.GetRef()}},
		Rationale: &saccadev1.Rationale{Source: local.Vision},
	}
}

func click(request *deciderv1.DecideRequest, region *saccadev1.Element, point Point, sought local.Sought) *verdict.Answer {
	action := verdict.Click(region)
	action.GetClick().Position, action.GetClick().Label = &saccadev1.Position{X: point.X, Y: point.Y}, sought.Words
	if !strings.Contains(strings.ToLower(sought.Words), strings.ToLower(point.Text)) {
		action.GetClick().Label += " (" + point.Text + ")"
	}
	answer := verdict.Act(action)
	answer.Rationale.Source, answer.Rationale.Planned, answer.Rationale.Intent, answer.Rationale.TargetProbability = local.Vision, sought.Clause, sought.Words, point.Probability
	local.Drawn(request, sought, answer)
	return answer
}

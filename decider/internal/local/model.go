package local

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/calendar"
	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// ForModel gives the question that a model is asked: the plain words in hand, and the steps that were made for
// them. It is nil if the plan is at a typed step.
func ForModel(request *deciderv1.DecideRequest, progress *deciderv1.Progress) *deciderv1.DecideRequest {
	reading, history := progress.GetReading(), request.GetHistory()
	if at := int(progress.GetPosition()); at < len(progress.GetNotes()) && progress.GetNotes()[at].GetDrawn() { // only a picture can help
		return nil
	}
	if request.GetGoal() == "" {
		if reading == nil && !Commissioned(progress) {
			return nil
		}
		history = history[min(int(reading.GetFirstAction()), len(history)):]
	}
	texts := slices.Clone(request.GetTexts())
	for _, value := range progress.GetValues() {
		texts = append(texts, &saccadev1.Text{Name: value.GetName(), Value: value.GetValue()})
	}
	return &deciderv1.DecideRequest{
		Goal: cmp.Or(request.GetGoal(), reading.GetText(), progress.GetCommission().GetText()), History: slices.DeleteFunc(slices.Clone(history), (*saccadev1.Step).GetLooking),
		Texts: texts, Secrets: request.GetSecrets(), Feedback: request.GetFeedback(),
		Observation: request.GetObservation(), Picture: request.GetPicture(), Options: request.GetOptions(), Settings: request.GetSettings(),
	}
}

// Prohibits reports whether a goal forbids anything.
func Prohibits(request *deciderv1.DecideRequest) bool {
	return reader.Parse(request.GetGoal(), request.GetTexts()).Prohibits()
}

// Vet holds a model's decision to what this decider keeps to itself: the goal's prohibitions, and the form in
// which a field takes a date.
func Vet(request *deciderv1.DecideRequest, answer *verdict.Answer) {
	goal, page := reader.Parse(request.GetGoal(), request.GetTexts()), ground.NewPage(request.GetObservation())
	act := answer.GetAct()
	for i, action := range act.GetActions() {
		switch stop := vet(goal, page, action); {
		case stop == nil:
			continue
		case i == 0:
			answer.Verdict = stop.GetVerdict()
		default: // what comes before it may be all that the goal wants
			act.Actions = act.Actions[:i]
		}
		return
	}
}

func vet(goal reader.Goal, page *ground.Page, action *saccadev1.Action) (stop *verdict.Answer) {
	e := targetOf(page, action)
	if clause := goal.Forbids(page, action, e); clause != "" {
		return reader.Against(clause, action, e)
	}
	if fill := action.GetFill(); fill != nil && e != nil {
		text, err := calendar.ForField(fill.GetText(), e)
		if err != nil {
			return verdict.Stop(saccadev1.Reason_REASON_NO_TEXT_SOURCE, "For %s, %v.", words.Element(e), err)
		}
		fill.Text = text
	}
	return nil
}

func targetOf(page *ground.Page, action *saccadev1.Action) *saccadev1.Element {
	return page.ByRef(strings.TrimPrefix(words.Target(action), "@"))
}

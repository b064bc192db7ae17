package local

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/calendar"
	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// ForModel gives the question that a model is asked once the built-in decider has passed: the plain words in hand,
// and the steps that were made for them. It is nil if the plan is at a typed step.
func ForModel(request *deciderv1.DecideRequest, progress *deciderv1.Progress) *deciderv1.DecideRequest {
	reading := progress.GetReading()
	if reading == nil && request.GetGoal() == "" {
		return nil
	}
	own := &deciderv1.DecideRequest{
		Goal: cmp.Or(request.GetGoal(), reading.GetText()), Observation: request.GetObservation(), Texts: slices.Concat(request.GetTexts(), progress.GetValues()),
		Feedback: request.GetFeedback(), Options: request.GetOptions(), Settings: request.GetSettings(), Picture: request.GetPicture(), Secrets: request.GetSecrets(),
	}
	history := request.GetHistory()
	if request.GetGoal() == "" {
		history = history[min(int(reading.GetFirstAction()), len(history)):]
	}
	own.History = slices.DeleteFunc(slices.Clone(history), (*saccadev1.Step).GetLooking)
	return own
}

// Prohibits reports whether a goal forbids anything.
func Prohibits(request *deciderv1.DecideRequest) bool {
	return reader.Parse(request.GetGoal(), request.GetTexts()).Prohibits()
}

// Vet holds a model's decision to what this decider keeps to itself: the goal's prohibitions, and the form in
// which a field takes a date.
func Vet(request *deciderv1.DecideRequest, answer *verdict.Answer) {
	if answer.GetAct() == nil {
		return
	}
	goal, page := reader.Parse(request.GetGoal(), request.GetTexts()), ground.NewPage(request.GetObservation())
	for i, action := range answer.GetAct().GetActions() {
		e := page.ByRef(strings.TrimPrefix(words.Target(action), "@"))
		var stop *verdict.Answer
		if fill := action.GetFill(); fill != nil && e != nil {
			text, err := calendar.ForField(fill.GetText(), e)
			if fill.Text = text; err != nil {
				stop = verdict.Stop(saccadev1.Reason_REASON_NO_TEXT_SOURCE, "For %s, %v.", words.Element(e), err)
			}
		}
		if clause := goal.Forbids(page, action, e); clause != "" {
			stop = reader.Against(clause, action, e)
		}
		if stop != nil && i == 0 {
			answer.Verdict = stop.GetVerdict()
		} else if stop != nil { // what comes before it may be all that the goal wants
			answer.GetAct().Actions = answer.GetAct().GetActions()[:i]
		}
		if stop != nil {
			return
		}
	}
}

// Adopt gives a model's answer the progress, with its actions as steps, so that the run can be remembered. progress is
// what the built-in decider left. It reports whether the model has finished some words that other steps follow.
func Adopt(request *deciderv1.DecideRequest, progress *deciderv1.Progress, answer *verdict.Answer) (more bool) {
	d := resume(withProgress(request, progress))
	defer d.saved(answer)
	if answer.GetAct() == nil && answer.GetDone() == nil {
		return false
	}
	if d.GetReading() == nil {
		d.beginReading(request.GetGoal(), &deciderv1.Cursor{})
	}
	reading, source := d.GetReading(), answer.GetRationale().GetSource()
	d.arrive(nil)
	d.splice(int(d.GetPosition()), len(d.GetPlan().GetSteps())-int(reading.GetLater()))
	said := mention.Of(reading.GetText())
	if reader.Judges(reading.GetText()) {
		d.Unrepeatable = "it rested on a judgement of what the page showed"
	}
	if answer.GetDone() != nil {
		d.expectNews(source)
		d.Reading = nil
		return reading.GetLater() > 0
	}
	var steps []interpreter.Step
	if reading.HandedOver, d.Remembered = true, false; !d.Trail.Unsent().Has(interpreter.Taken.Entered) {
		steps = d.premises(said, answer.GetAct().GetActions())
	}
	for i, action := range answer.GetAct().GetActions() {
		d.Moves = append(d.Moves, &deciderv1.Move{Action: int32(len(request.GetHistory()) + i), Step: d.GetPosition() + int32(len(steps))})
		steps = append(steps, interpreter.Step{PlanStep: d.stepFor(action, said)})
	}
	for i := range steps {
		steps[i].Note = &deciderv1.StepNote{Source: source, Gesture: true}
	}
	d.splice(int(d.GetPosition()), int(d.GetPosition()), steps...)
	return false
}

func withProgress(request *deciderv1.DecideRequest, progress *deciderv1.Progress) *deciderv1.DecideRequest {
	return &deciderv1.DecideRequest{
		Goal: request.GetGoal(), Observation: request.GetObservation(), History: request.GetHistory(), Texts: request.GetTexts(), Progress: progress,
	}
}

// dropUndone takes out of the plan the steps of a model's that did not take.
func (d *decision) dropUndone() {
	d.splice(int(d.GetPosition()), len(d.GetPlan().GetSteps())-int(d.GetReading().GetLater()))
	d.Trail = slices.DeleteFunc(d.Trail, func(t interpreter.Taken) bool { return !t.Took() })
}

// pinned gives a step the name of an element, and how it was found.
func (d *decision) pinned(step *saccadev1.PlanStep, e *saccadev1.Element, said *mention.Words) *saccadev1.PlanStep {
	name, found, unique := d.Page.Pin(e, func(cell string) bool { return said.In(cell).Meets(said.Needed()) })
	if row := strings.Join(found.GetRow(), " "); !unique || row != "" && !said.In(row).Meets(said.Needed()) {
		d.Unrepeatable = "the goal's words do not tell " + ground.Label(e) + " from the others"
	}
	*interpreter.Names(step), step.Found = []string{name}, found
	return step
}

// stepFor gives the step that does what an action does.
func (d *decision) stepFor(action *saccadev1.Action, said *mention.Words) *saccadev1.PlanStep {
	e, name := d.Page.ByRef(strings.TrimPrefix(words.Target(action), "@")), []string{""}
	text := cmp.Or(action.GetFill().GetText(), action.GetType().GetText(), action.GetAnswerDialog().GetText())
	if given := func(t *saccadev1.Text) bool { return t.GetValue() == text }; !strings.Contains(d.GetReading().GetText(), text) && !slices.ContainsFunc(d.Texts, given) {
		d.Unrepeatable = "a model wrote its text"
	}
	switch click := action.GetClick(); {
	case action.GetAnswerDialog() != nil:
		return &saccadev1.PlanStep{Dialog: map[bool]string{true: "accept", false: "dismiss"}[action.GetAnswerDialog().GetAccept()], To: action.GetAnswerDialog().Text}
	case action.GetPress() != nil:
		return &saccadev1.PlanStep{Press: action.GetPress().GetKey(), In: e.GetName()}
	case action.GetScroll() != nil:
		return &saccadev1.PlanStep{Scroll: words.Enum(action.GetScroll().GetDirection())}
	case e == nil:
	case click != nil && e.Checked != nil && e.Expanded == nil:
		return d.pinned(&saccadev1.PlanStep{Set: name, To: new(strconv.FormatBool(!e.GetChecked() || e.GetRole() == "radio"))}, e, said)
	case click != nil:
		return d.pinned(&saccadev1.PlanStep{Click: name, Count: click.GetCount(), Button: words.Enum(click.GetButton())}, e, said)
	case action.GetHover() != nil:
		return d.pinned(&saccadev1.PlanStep{Hover: name}, e, said)
	case action.GetFill() != nil:
		return d.pinned(&saccadev1.PlanStep{Set: name, To: &text}, e, said)
	case action.GetCheck() != nil:
		return d.pinned(&saccadev1.PlanStep{Set: name, To: new(strconv.FormatBool(action.GetCheck().GetChecked()))}, e, said)
	case len(action.GetSelect().GetOptions()) > 0:
		options := action.GetSelect().GetOptions()
		return d.pinned(&saccadev1.PlanStep{Set: name, To: &options[len(options)-1]}, e, said)
	}
	d.Unrepeatable = "no step stands for the action to " + words.Action(action, e)
	return &saccadev1.PlanStep{Words: words.Action(action, e)}
}

// premises gives an `expect` for each box and list that the goal speaks of and a model leaves as it is. Another
// time it may need setting.
func (d *decision) premises(said *mention.Words, actions []*saccadev1.Action) (steps []interpreter.Step) {
	for _, e := range d.Page.Visible(func(e *saccadev1.Element) bool {
		return ground.Control.Has(e) && !ground.IsSearchField(e) && !e.GetSensitive()
	}) {
		held := interpreter.ValueOf(e)
		if held != "" && (said.In(e.GetName()).Meets(said.Needed()) || e.Checked == nil && said.In(held).Meets(said.Needed())) && e.GetRecord().GetCount() < 2 &&
			!slices.ContainsFunc(actions, func(a *saccadev1.Action) bool { return words.Target(a) == "@"+e.GetRef() }) {
			steps = append(steps, interpreter.Step{PlanStep: d.pinned(&saccadev1.PlanStep{Expect: []string{""}, Is: &held}, e, said)})
		}
	}
	return steps
}

// expectNews adds the message by which a model may have judged the goal done. Its numbers will differ another time.
func (d *decision) expectNews(source string) {
	last, _ := d.Trail.Latest(interpreter.Taken.Took)
	for _, message := range last.Effects().GetMessages() {
		lasting := slices.DeleteFunc(strings.FieldsFunc(message.GetText(), func(r rune) bool { return r >= '0' && r <= '9' }), func(s string) bool { return len(s) < 4 })
		if len(lasting) > 0 && !message.GetError() && !d.GetRemembered() {
			step := &saccadev1.PlanStep{Expect: []string{strings.Join(slices.DeleteFunc(strings.Fields(lasting[0]), func(word string) bool {
				return !strings.Contains(" "+message.GetText()+" ", " "+word+" ")
			}), " ")}}
			d.splice(int(d.GetPosition()), int(d.GetPosition()), interpreter.Step{PlanStep: step, Note: &deciderv1.StepNote{Source: source}})
			d.Position++
			return
		}
	}
}

// Continue gives a request with another progress.
func Continue(request *deciderv1.DecideRequest, progress *deciderv1.Progress) *deciderv1.DecideRequest {
	next := proto.CloneOf(request)
	next.Progress, next.Feedback = progress, ""
	return next
}

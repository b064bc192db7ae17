package local

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

const modelWrote = "a model wrote its text"

// Adopt gives a model's answer the progress, with its actions as steps, so that the run can be remembered. progress is
// what the built-in decider left. It reports whether the model has finished some words that other steps follow.
func Adopt(request *deciderv1.DecideRequest, progress *deciderv1.Progress, answer *verdict.Answer) (more bool) {
	d := resume(request, progress)
	defer d.save(answer)
	if answer.GetAct() == nil && answer.GetDone() == nil {
		return false
	}
	if d.GetReading() == nil {
		d.readOn(nil)
	}
	d.arrive(nil)
	d.remove(d.GetPosition(), d.readTo())
	if reader.Judges(d.GetReading().GetText()) {
		d.Unrepeatable = judged
	}
	source := answer.GetRationale().GetSource()
	if answer.GetAct() != nil {
		d.adoptActions(answer.GetAct().GetActions(), source)
		return false
	}
	if news := d.news(); news != "" && d.GetReading().GetHandedOver() {
		d.insertDone(&saccadev1.PlanStep{Expect: []string{news}}, &deciderv1.StepNote{Source: source})
	}
	d.adoptAnswer(answer.GetDone(), source)
	d.Reading = nil
	return d.GetPosition() < d.length()
}

func (d *decision) adoptActions(actions []*saccadev1.Action, source string) {
	said := mention.Of(d.GetReading().GetText())
	d.Reading.HandedOver = true
	if !d.Trail.Unsent().Has(interpreter.Taken.Entered) {
		for _, premise := range d.premises(said, actions) {
			d.insertDone(premise, &deciderv1.StepNote{Source: source})
		}
	}
	d.mindExpectations(d.GetPosition())
	for i, action := range actions {
		d.Moves = append(d.Moves, &deciderv1.Move{Action: int32(len(d.request.GetHistory()) + i), Step: d.readTo()})
		d.insert(d.readTo(), d.stepFor(action, said), &deciderv1.StepNote{Source: source, Gesture: true})
	}
}

// stepFor gives the step that does what an action does.
func (d *decision) stepFor(action *saccadev1.Action, said *mention.Words) *saccadev1.PlanStep {
	if !d.given(cmp.Or(action.GetFill().GetText(), action.GetType().GetText(), action.GetAnswerDialog().GetText())) {
		d.Unrepeatable = modelWrote
	}
	e := targetOf(d.Page, action)
	switch dialog := action.GetAnswerDialog(); {
	case dialog.GetAccept():
		return &saccadev1.PlanStep{Dialog: "accept", To: dialog.Text}
	case dialog != nil:
		return &saccadev1.PlanStep{Dialog: "dismiss"}
	case action.GetPress() != nil:
		return &saccadev1.PlanStep{Press: action.GetPress().GetKey(), In: e.GetName()}
	case action.GetScroll() != nil:
		return &saccadev1.PlanStep{Scroll: words.Enum(action.GetScroll().GetDirection())}
	case action.GetNavigate().GetHistory() != saccadev1.HistoryMove_HISTORY_MOVE_UNSPECIFIED:
		return &saccadev1.PlanStep{History: words.Enum(action.GetNavigate().GetHistory())}
	case action.GetDrag() != nil && e != nil:
		return d.dragging(e, action, said)
	}
	if step := stepOn(e, action); step != nil {
		return d.naming(e, step, said)
	}
	d.Unrepeatable = "no step stands for the action to " + words.Action(action, e)
	return &saccadev1.PlanStep{Words: words.Action(action, e)}
}

// given reports whether a text is the caller's.
func (d *decision) given(text string) bool {
	return strings.Contains(d.GetReading().GetText(), text) || slices.ContainsFunc(d.Texts, func(t *saccadev1.Text) bool { return t.GetValue() == text })
}

// stepOn gives the step for an action on an element, yet without its name; nil if there is none.
func stepOn(e *saccadev1.Element, action *saccadev1.Action) *saccadev1.PlanStep {
	unnamed := []string{""}
	set := func(value string) *saccadev1.PlanStep { return &saccadev1.PlanStep{Set: unnamed, To: &value} }
	switch click, options := action.GetClick(), action.GetSelect().GetOptions(); {
	case e == nil:
	case click != nil && e.Checked != nil && e.Expanded == nil:
		return set(strconv.FormatBool(!e.GetChecked() || e.GetRole() == "radio"))
	case click != nil:
		return &saccadev1.PlanStep{Click: unnamed, Count: click.GetCount(), Button: words.Enum(click.GetButton())}
	case action.GetHover() != nil:
		return &saccadev1.PlanStep{Hover: unnamed}
	case action.GetFill() != nil:
		return set(action.GetFill().GetText())
	case action.GetType() != nil:
		return &saccadev1.PlanStep{Append: unnamed, To: new(action.GetType().GetText())}
	case action.GetCheck() != nil:
		return set(strconv.FormatBool(action.GetCheck().GetChecked()))
	case len(options) > 0:
		return set(options[len(options)-1])
	}
	return nil
}

// naming gives a step the name of an element, and how it was found.
func (d *decision) naming(e *saccadev1.Element, step *saccadev1.PlanStep, said *mention.Words) *saccadev1.PlanStep {
	name, found, unique := d.Page.Pin(e, func(cell string) bool { return mentions(said, cell) })
	if row := strings.Join(found.GetRow(), " "); !unique || row != "" && !mentions(said, row) {
		d.Unrepeatable = "the goal's words do not tell " + ground.Label(e) + " from the others"
	}
	*interpreter.Names(step), step.Found = []string{name}, found
	return step
}

// premises gives an `expect` for each control that the goal speaks of and a model leaves as it is. Another time it
// may need setting.
func (d *decision) premises(said *mention.Words, actions []*saccadev1.Action) (steps []*saccadev1.PlanStep) {
	for _, e := range d.Page.Visible(ground.Control.Has) {
		held := interpreter.ValueOf(e)
		spokenOf := mentions(said, e.GetName()) || e.Checked == nil && mentions(said, held)
		touched := slices.ContainsFunc(actions, func(a *saccadev1.Action) bool { return targetOf(d.Page, a) == e })
		if held != "" && spokenOf && !touched && !ground.IsSearchField(e) && !e.GetSensitive() && e.GetRecord().GetCount() < 2 {
			steps = append(steps, d.naming(e, &saccadev1.PlanStep{Expect: []string{""}, Is: &held}, said))
		}
	}
	return steps
}

// news gives the message by which a model may have judged the goal done: its first words that have no digit, for
// numbers will differ another time.
func (d *decision) news() string {
	const shortest = 4
	last, _ := d.Trail.Latest(interpreter.Taken.Took)
	for _, message := range last.Effects().GetMessages() {
		lasting := ""
		for word := range strings.FieldsSeq(message.GetText()) {
			if !strings.ContainsFunc(word, unicode.IsDigit) {
				lasting = strings.TrimSpace(lasting + " " + word)
			} else if len(lasting) < shortest {
				lasting = ""
			} else {
				break
			}
		}
		if len(lasting) >= shortest && !message.GetError() {
			return lasting
		}
	}
	return ""
}

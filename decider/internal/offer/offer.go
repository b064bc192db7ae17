// Package offer works out what a model may choose from, and turns its choice into an action. It knows
// no wire format, so every model back end shares it.
package offer

import (
	"context"
	"slices"
	"strconv"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// The operations. Models see these names.
const (
	Click         = "click"
	Fill          = "fill"
	Select        = "select"
	Check         = "check"
	Uncheck       = "uncheck"
	PressEnter    = "press_enter"
	Hover         = "hover"
	DoubleClick   = "double_click"
	RightClick    = "right_click"
	Drag          = "drag"
	Append        = "append"
	PressKey      = "press_key"
	Back          = "back"
	Forward       = "forward"
	Reload        = "reload"
	Answer        = "answer"
	ScrollDown    = "scroll_down"
	ScrollUp      = "scroll_up"
	AcceptDialog  = "accept_dialog"
	DismissDialog = "dismiss_dialog"
	Wait          = "wait"
	Done          = "done"
	Blocked       = "blocked"
)

// None is the key of the option that declines every target, or every text.
const None = "none"

// Option is one thing that may be chosen.
type Option struct {
	Key         string
	Description string

	element *saccadev1.Element
	// text is what to type, the label to select or the answer, and support the page's words for that.
	text, support string
}

// Element is the element that the option acts on, if any.
func (o Option) Element() *saccadev1.Element { return o.element }

// Written is the option of typing a text that a model has written.
func Written(text string) Option {
	return Option{Key: "written", Description: words.Quote(clip(text, 300)), text: text}
}

// Writer writes what to type into a field that no given text fits. It returns "" if it cannot know.
type Writer func(ctx context.Context, request *deciderv1.DecideRequest, field Option, meter *endpoint.Meter) (string, error)

// Operation is a kind of step that is possible now.
type Operation struct {
	Option
	// Aim is the question for its target. Targets is what it could be done to, the likeliest first; none if it needs none.
	Aim     Aim
	Targets []Option
	// Rare says that it may be put behind another question, where a server takes few options.
	Rare bool
	// action is given the target, and the text or the destination.
	action func(target, with Option) *saccadev1.Action
}

// Aim is a question for a target. Operations that have the same targets share one.
type Aim struct {
	Key string
	// Step is what the question supposes the next step to be.
	Step string
	// Late says that it is asked only once its operation is chosen.
	Late bool
}

// Offer is all that may be chosen at one step.
type Offer struct {
	Operations []Operation
	// Texts is what may be typed: what the caller gave, and what the goal spells out.
	Texts []Option
}

// New lists what the request's page allows.
func New(request *deciderv1.DecideRequest) Offer {
	o := Offer{Texts: texts(request)}
	page := request.GetObservation()
	if page.GetDialog() != nil {
		o.addDialog(page.GetDialog())
	} else {
		o.addElements(targets(request))
		o.addKeys(request)
		o.addScrolling(page.GetViewport())
		o.addTravel(request)
		o.addAnswer(request)
		o.add(Wait, "Wait, because something that is needed is still loading", nil)
		o.add(Done, "Finish, because the page shows that every part of the goal is achieved", nil)
	}
	o.add(Blocked, "Give up, because nothing on offer can advance the goal", nil)
	return o
}

// add offers an operation that needs no target.
func (o *Offer) add(key, description string, action *saccadev1.Action) {
	o.Operations = append(o.Operations, Operation{
		Option: Option{Key: key, Description: description}, Rare: slices.Contains([]string{ScrollUp, Back, Forward, Reload}, key),
		action: func(Option, Option) *saccadev1.Action { return action },
	})
}

func (o *Offer) addScrolling(view *saccadev1.Viewport) {
	if view.GetBelow() > 0 {
		o.add(ScrollDown, "Scroll down, to load or show more", verdict.Scroll(saccadev1.Direction_DIRECTION_DOWN, 0))
	}
	if view.GetAbove() > 0 {
		o.add(ScrollUp, "Scroll up", verdict.Scroll(saccadev1.Direction_DIRECTION_UP, 0))
	}
}

func (o *Offer) addDialog(dialog *saccadev1.Dialog) {
	accept := Operation{Option: Option{Key: AcceptDialog, Description: "Answer the dialog with OK"}, action: func(_, answer Option) *saccadev1.Action {
		if dialog.GetKind() != "prompt" || answer.text == "" {
			return verdict.AnswerDialog(true, nil)
		}
		return verdict.AnswerDialog(true, &answer.text)
	}}
	o.Operations = append(o.Operations, accept)
	o.add(DismissDialog, "Answer the dialog with Cancel", verdict.AnswerDialog(false, nil))
}

// Operation finds an operation by its key.
func (o Offer) Operation(key string) (Operation, bool) {
	i := slices.IndexFunc(o.Operations, func(op Operation) bool { return op.Key == key })
	if i < 0 {
		return Operation{}, false
	}
	return o.Operations[i], true
}

// Action is what choosing the operation with that target, and that text or destination, does; nil for one that does
// nothing to the page.
func (op Operation) Action(target, with Option) *saccadev1.Action {
	if op.action == nil {
		return nil
	}
	return op.action(target, with)
}

// Round returns the options of one round, at most limit with None last, and how many are left for
// later rounds. Rounds count from 0.
func Round(options []Option, limit, round int) (offered []Option, later int) {
	size := limit - 1
	from := min(round*size, len(options))
	to := min(from+size, len(options))
	none := Option{Key: None, Description: "None of these"}
	return append(slices.Clone(options[from:to]), none), len(options) - to
}

func texts(request *deciderv1.DecideRequest) []Option {
	var options []Option
	add := func(name, value string) {
		if slices.ContainsFunc(options, func(o Option) bool { return o.text == value }) {
			return
		}
		description := words.Quote(clip(value, 300))
		if name != "" {
			description = name + ": " + description
		}
		options = append(options, Option{Key: "t" + strconv.Itoa(len(options)+1), Description: description, text: value})
	}
	for _, text := range request.GetTexts() {
		add(text.GetName(), text.GetValue())
	}
	for _, value := range reader.Values(request.GetGoal()) {
		add("", value)
	}
	return options
}

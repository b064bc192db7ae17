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
	ScrollDown    = "scroll_down"
	ScrollUp      = "scroll_up"
	AcceptDialog  = "accept_dialog"
	DismissDialog = "dismiss_dialog"
	Wait          = "wait"
	Done          = "done"
	Blocked       = "blocked"
)

// MaxOperations is the most operations that one offer holds.
const MaxOperations = 12

// None is the key of the option that declines every target, or every text.
const None = "none"

// Option is one thing that may be chosen.
type Option struct {
	Key         string
	Description string

	element *saccadev1.Element
	// text is what to type, or the label to select.
	text string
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
	// Targets is what it could be done to, the likeliest first. It is empty if it needs no target.
	Targets []Option
	action  func(target Option, text string) *saccadev1.Action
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
		o.addScrolling(page.GetViewport())
		o.add(Wait, "Wait, because something that is needed is still loading", nil)
		o.add(Done, "Finish, because the page shows that every part of the goal is achieved", nil)
	}
	o.add(Blocked, "Give up, because nothing on offer can advance the goal", nil)
	return o
}

func (o *Offer) add(key, description string, action func(Option, string) *saccadev1.Action, targets ...Option) {
	o.Operations = append(o.Operations, Operation{Option{Key: key, Description: description}, targets, action})
}

func (o *Offer) addElements(targets map[string][]Option) {
	for _, kind := range elementOperations {
		if found := targets[kind.Key]; len(found) > 0 {
			o.add(kind.Key, kind.Description, kind.action, found...)
		}
	}
}

var elementOperations = []Operation{
	{Option: Option{Key: Click, Description: "Click a link, a button, a tab or a suggestion"},
		action: func(t Option, _ string) *saccadev1.Action { return verdict.Click(t.element) }},
	{Option: Option{Key: Fill, Description: "Type into a field, replacing its value, without sending it"},
		action: func(t Option, text string) *saccadev1.Action { return verdict.Fill(t.element, text) }},
	{Option: Option{Key: Select, Description: "Choose an option of a drop-down list"},
		action: func(t Option, _ string) *saccadev1.Action { return verdict.Select(t.element, t.text) }},
	{Option: Option{Key: Check, Description: "Tick a checkbox, a radio button or a switch"},
		action: func(t Option, _ string) *saccadev1.Action { return verdict.Check(t.element, true) }},
	{Option: Option{Key: Uncheck, Description: "Untick a checkbox or a switch"},
		action: func(t Option, _ string) *saccadev1.Action { return verdict.Check(t.element, false) }},
	{Option: Option{Key: PressEnter, Description: "Press Enter in a filled field, to send it"},
		action: func(t Option, _ string) *saccadev1.Action { return verdict.Press("Enter", t.element) }},
	{Option: Option{Key: Hover, Description: "Hover over a control, to open its menu"},
		action: func(t Option, _ string) *saccadev1.Action { return verdict.Hover(t.element) }},
}

func (o *Offer) addScrolling(view *saccadev1.Viewport) {
	scroll := func(direction saccadev1.Direction) func(Option, string) *saccadev1.Action {
		return func(Option, string) *saccadev1.Action { return verdict.Scroll(direction, 0) }
	}
	if view.GetBelow() > 0 {
		o.add(ScrollDown, "Scroll down, to load or show more", scroll(saccadev1.Direction_DIRECTION_DOWN))
	}
	if view.GetAbove() > 0 {
		o.add(ScrollUp, "Scroll up", scroll(saccadev1.Direction_DIRECTION_UP))
	}
}

func (o *Offer) addDialog(dialog *saccadev1.Dialog) {
	o.add(AcceptDialog, "Answer the dialog with OK", func(_ Option, text string) *saccadev1.Action {
		if dialog.GetKind() != "prompt" || text == "" {
			return verdict.AnswerDialog(true, nil)
		}
		return verdict.AnswerDialog(true, &text)
	})
	o.add(DismissDialog, "Answer the dialog with Cancel", func(Option, string) *saccadev1.Action {
		return verdict.AnswerDialog(false, nil)
	})
}

// Operation finds an operation by its key.
func (o Offer) Operation(key string) (Operation, bool) {
	i := slices.IndexFunc(o.Operations, func(op Operation) bool { return op.Key == key })
	if i < 0 {
		return Operation{}, false
	}
	return o.Operations[i], true
}

// Action is what choosing the operation with that target and text does; nil for wait, done and blocked.
func (op Operation) Action(target, text Option) *saccadev1.Action {
	if op.action == nil {
		return nil
	}
	return op.action(target, text.text)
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

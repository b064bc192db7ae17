package offer

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	pointing = Aim{Key: Click, Step: "Click an element, or else double-click, right-click, hover over or drag it"}
	typing   = Aim{Key: Fill, Step: "Type into a field"}
)

// elementOperations without an aim have one of their own.
var elementOperations = []Operation{
	{Option: Option{Key: Click, Description: "Click a link, a button, a tab or a suggestion"}, Aim: pointing, action: on(verdict.Click)},
	{Option: Option{Key: Fill, Description: "Type into a field, replacing its value, without sending it"}, Aim: typing,
		action: func(field, with Option) *saccadev1.Action { return verdict.Fill(field.element, with.text) }},
	{Option: Option{Key: Select, Description: "Choose an option of a drop-down list"},
		action: func(t, _ Option) *saccadev1.Action { return verdict.Select(t.element, t.text) }},
	{Option: Option{Key: Check, Description: "Tick a checkbox, a radio button or a switch"},
		action: func(t, _ Option) *saccadev1.Action { return verdict.Check(t.element, true) }},
	{Option: Option{Key: Uncheck, Description: "Untick a checkbox or a switch"},
		action: func(t, _ Option) *saccadev1.Action { return verdict.Check(t.element, false) }},
	{Option: Option{Key: PressEnter, Description: "Press Enter in a filled field, to send it"},
		action: func(t, _ Option) *saccadev1.Action { return verdict.Press("Enter", t.element) }},
	{Option: Option{Key: Hover, Description: "Hover over an element, to show its menu or its buttons"}, Aim: pointing, Rare: true, action: on(verdict.Hover)},
	{Option: Option{Key: DoubleClick, Description: "Double-click an element, to open or edit it"}, Aim: pointing, Rare: true, action: on(verdict.DoubleClick)},
	{Option: Option{Key: RightClick, Description: "Right-click an element, for its context menu"}, Aim: pointing, Rare: true, action: on(verdict.RightClick)},
	{Option: Option{Key: Drag, Description: "Drag one element onto another"}, Aim: pointing, Rare: true,
		action: func(item, place Option) *saccadev1.Action { return verdict.Drag(item.element, place.element) }},
	{Option: Option{Key: Append, Description: "Add to the end of a field's text, keeping what it holds"}, Aim: typing, Rare: true, action: appendTo},
}

func on(action func(*saccadev1.Element) *saccadev1.Action) func(Option, Option) *saccadev1.Action {
	return func(target, _ Option) *saccadev1.Action { return action(target.element) }
}

func appendTo(field, with Option) *saccadev1.Action {
	if !ground.IsMultiline(field.element) { // a line break is the Enter key, and would send the form
		with.text = strings.NewReplacer("\r", "", "\n", " ").Replace(with.text)
	}
	return verdict.Append(field.element, with.text)
}

// addElements offers what can be done to the page's elements. targets is by the keys of aims.
func (o *Offer) addElements(targets map[string][]Option) {
	for _, operation := range elementOperations {
		if operation.Aim.Key == "" {
			operation.Aim = Aim{Key: operation.Key, Step: operation.Description}
		}
		operation.Targets = targets[operation.Aim.Key]
		switch {
		case len(operation.Targets) == 0, operation.Key == Drag && len(operation.Targets) < 2:
		case operation.Key == Append && (len(o.Texts) == 0 || !slices.ContainsFunc(operation.Targets, func(t Option) bool { return t.element.GetValue() != "" })):
		default:
			o.Operations = append(o.Operations, operation)
		}
	}
}

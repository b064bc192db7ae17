package offer

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/reader"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// keys has neither Enter nor Space, which would press a button that no prohibition has been held against.
var keys = []Option{
	{Key: "Escape", Description: "Escape, to close or cancel"},
	{Key: "Tab", Description: "Tab, to the next control"},
	{Key: "Shift+Tab", Description: "Shift+Tab, to the control before"},
	{Key: "ArrowDown", Description: "ArrowDown"},
	{Key: "ArrowUp", Description: "ArrowUp"},
	{Key: "ArrowLeft", Description: "ArrowLeft"},
	{Key: "ArrowRight", Description: "ArrowRight"},
	{Key: "Home", Description: "Home, to the first"},
	{Key: "End", Description: "End, to the last"},
	{Key: "Delete", Description: "Delete, to remove what is selected"},
	{Key: "Backspace", Description: "Backspace"},
}

// addKeys offers a key to whatever has the focus. As for a plan's `press`, that is the field that was just filled, if any.
func (o *Offer) addKeys(request *deciderv1.DecideRequest) {
	page, history := request.GetObservation(), request.GetHistory()
	if len(page.GetElements()) == 0 || page.GetBarrier() == saccadev1.Barrier_BARRIER_CHALLENGE {
		return
	}
	var field *saccadev1.Element
	for _, e := range page.GetElements() {
		if len(history) > 0 && history[len(history)-1].GetAction().GetFill().GetTarget() == "@"+e.GetRef() && !e.GetHidden() {
			field = e
		}
	}
	offered := keys
	if reader.Parse(request.GetGoal(), request.GetTexts()).Prohibits() { // nothing tells what these would remove
		offered = slices.DeleteFunc(slices.Clone(keys), func(key Option) bool { return key.Key == "Delete" || key.Key == "Backspace" })
	}
	o.Operations = append(o.Operations, Operation{
		Option: Option{Key: PressKey, Description: "Press a key such as Escape, Tab, an arrow or Delete"},
		Aim:    Aim{Key: PressKey, Step: "Press a key where the focus is", Late: true}, Targets: offered, Rare: true,
		action: func(key, _ Option) *saccadev1.Action { return verdict.Press(key.Key, field) },
	})
}

package act

import (
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/tab"
)

// buttonBits holds each button's bit among those that are down.
var buttonBits = map[input.MouseButton]int64{input.MouseButtonLeft: 1, input.MouseButtonRight: 2, input.MouseButtonMiddle: 4}

// hand is how the mouse is worked.
type hand struct {
	button input.MouseButton
	// count is the press's number within a double click.
	count     int64
	modifiers int64
}

var plainHand = hand{button: input.MouseButtonLeft, count: 1}

// mouseWith sends a mouse event. held is whether the button is down once it has happened.
func (a *attempt) mouseWith(h hand, kind input.DispatchMouseEventType, at point, held bool) devtools.Reply[cdp.Empty] {
	event := input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Modifiers: h.modifiers}
	if held {
		event.Button, event.Buttons, event.Force = h.button, buttonBits[h.button], 0.5
	}
	if kind != input.DispatchMouseEventTypeMouseMoved {
		event.Button, event.ClickCount = h.button, h.count
	}
	return devtools.Send(a.tab.Session(), input.DispatchMouseEvent, event)
}

// mouse sends an event of the left button, with no key held.
func (a *attempt) mouse(kind input.DispatchMouseEventType, at point, held bool) devtools.Reply[cdp.Empty] {
	return a.mouseWith(plainHand, kind, at, held)
}

// approach moves the pointer onto the element, and makes sure that it has arrived.
func (a *attempt) approach(t target, at point) error {
	if err := a.begin(); err != nil {
		return err
	}
	if err := a.acknowledged(a.mouse(input.DispatchMouseEventTypeMouseMoved, at, false)); err != nil {
		return err
	}
	var reached bool
	if err := a.call(t, "pointerReached", nil, &reached); err != nil || reached {
		return err
	}
	return &tab.Refusal{Reason: "covered", Detail: "the pointer does not reach it", Passing: true}
}

// reach returns the point at which to press the element.
func (a *attempt) reach(t target) (point, error) {
	at, err := a.aim(t, false)
	// The browser routes input to another process's frame by what it last drew, which lags behind.
	if err == nil && t.Document.Session() != a.tab.Session() {
		err = a.approach(t, at)
	}
	return at, err
}

func (a *attempt) hover(t target) error {
	at, err := a.aim(t, true)
	if err == nil {
		err = a.approach(t, at)
	}
	if err != nil {
		return err
	}
	return a.dispatch()
}

package act

import (
	"context"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/tab"
)

// mouse sends a mouse event. held is whether the left button is down once it has happened.
func (a *attempt) mouse(kind input.DispatchMouseEventType, at point, held bool) devtools.Reply[cdp.Empty] {
	event := input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y}
	if held {
		event.Button, event.Buttons, event.Force = input.MouseButtonLeft, 1, 0.5
	}
	if kind != input.DispatchMouseEventTypeMouseMoved {
		event.Button, event.ClickCount = input.MouseButtonLeft, 1
	}
	return devtools.Send(a.tab.Session(), input.DispatchMouseEvent, event)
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

// prepareClick passes a click's guards, and returns the point to press.
func (a *attempt) prepareClick(t target) (point, error) {
	if a.spot() == nil {
		if err := a.allow(t, "pointer"); err != nil {
			return point{}, err
		}
	}
	at, err := a.reach(t)
	if err == nil && a.spot() != nil {
		err = a.allowDrawn(t) // what lies at the point shows only once it is in view
	}
	if err == nil && (a.spot() != nil || t.Element.GetRole() == "canvas") {
		err = a.watchDrawing(t, at)
	}
	return at, err
}

func (a *attempt) click(t target) error {
	at, err := a.prepareClick(t)
	if err != nil {
		return err
	}
	seen, err := a.gesture(t, tab.Args{"kind": "click", "position": a.spot()}, func(func() bool) error {
		// Sent together: a move that is awaited takes a whole frame.
		return a.acknowledged(
			a.mouse(input.DispatchMouseEventTypeMouseMoved, at, false),
			a.mouse(input.DispatchMouseEventTypeMousePressed, at, true),
			a.mouse(input.DispatchMouseEventTypeMouseReleased, at, false))
	})
	if err != nil {
		return err
	}
	if !seen.Complete && !a.pressSufficed(t, seen.Released) {
		return cutShort(seen)
	}
	if t.Element.Checked != nil {
		a.verify = func(ctx context.Context) error { _, err := a.readBack(ctx, t, ""); return err }
	}
	return nil
}

// pressSufficed reports whether an element that got a press but no click is one that acts on the press,
// or on a release that it got, as menus and suggestion lists do before they cover or remove it.
func (a *attempt) pressSufficed(t target, released bool) bool {
	if t.Element.GetEditable() || len(t.Element.GetOptions()) > 0 {
		return true // a field takes the focus, and a select opens
	}
	var now struct {
		Shown    bool `json:"shown"`
		Expanded bool `json:"expanded"`
		Selected bool `json:"selected"`
		Picked   bool `json:"picked"`
		Submits  bool `json:"submits"`
	}
	if a.call(t, "state", nil, &now) != nil {
		return false
	}
	if now.Picked || (now.Shown && (now.Expanded != t.Element.GetExpanded() || now.Selected != t.Element.GetSelected())) {
		return true
	}
	// A link or a form's button does its own work on the click, whoever else listens.
	href := t.Element.GetHref()
	if now.Submits || t.Element.Checked != nil || (href != "" && !strings.HasSuffix(href, "#")) {
		return false
	}
	// An entry of a list or a menu is taken to act on the press if that is what is listened for nearest
	// to it. For anything else that may be a ripple, with the click handled further up.
	entry := slices.Contains([]string{"option", "menuitem", "treeitem", "tab"}, t.Element.GetRole())
	pressed := false
	for level := 0; ; level++ {
		kinds, ok, err := t.Document.ListensTo(a.ctx, "pressedAncestor", tab.Args{"level": level})
		if err != nil || !ok {
			return err == nil && pressed
		}
		onRelease := slices.Contains(kinds, "mouseup") || slices.Contains(kinds, "pointerup")
		if slices.Contains(kinds, "click") || onRelease && !released {
			return false
		}
		pressed = pressed || onRelease || slices.Contains(kinds, "mousedown") || slices.Contains(kinds, "pointerdown")
		if pressed && entry {
			return true
		}
	}
}

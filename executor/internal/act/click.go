package act

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/keys"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/words"
)

// prepareClick passes a click's guards, and returns the point to press.
func (a *attempt) prepareClick(t target) (point, error) {
	if a.spot() == nil {
		if err := a.allow(t, "pointer"); err != nil {
			return point{}, err
		}
	}
	at, err := a.reach(t)
	if err == nil {
		err = a.mayOpenAside(t)
	}
	if err == nil && t.try.passesThrough {
		err = a.allowBy(t, "stakesBeneath", "pointer")
	}
	if err == nil && a.spot() != nil {
		err = a.allowDrawn(t) // what lies at the point shows only once it is in view
	}
	if err == nil && (a.spot() != nil || t.Element.GetRole() == "canvas") {
		err = a.watchDrawing(t, at)
	}
	return at, err
}

// click clicks in the manner that the action asks for; plainly, if that is no click.
func (a *attempt) click(t target) error {
	manner := a.Action.GetClick()
	hold, double := manner.GetHold().AsDuration(), manner.GetCount() > 1
	if deadline, _ := a.ctx.Deadline(); hold > 0 && hold >= time.Until(deadline) {
		return fault.New(fault.InvalidArgument, "holding the button for %s would outlast the timeout", hold).
			WithHint("Allow more time with --timeout, or shorten --hold.")
	}
	at, err := a.prepareClick(t)
	if err != nil {
		return err
	}
	plan := tab.Args{"kind": "click", "position": a.spot(), "button": buttonOf(manner), "double": double, "held": hold > 0}
	interrupted := false
	seen, err := a.gesture(t, plan, func(decided func() bool) (err error) {
		interrupted, err = a.sendClick(manner, at, decided)
		return err
	})
	if err != nil {
		return err
	}
	plain := !double && buttonOf(manner) == input.MouseButtonLeft
	if interrupted && seen.Miss == nil {
		return errors.New("it received only the first click, to which the page answered with a dialog or another page")
	}
	if !seen.Complete && (!plain || seen.Miss != nil && seen.Miss.Reason == "invalid_value" || !a.pressSufficed(t, seen.Released)) {
		return a.cutShort(seen)
	}
	if t.Element.Checked != nil {
		a.verify = func(ctx context.Context) error { _, err := a.readBack(ctx, t, ""); return err }
	}
	return nil
}

func buttonOf(manner *saccadev1.Click) input.MouseButton {
	return cmp.Or(input.MouseButton(words.Enum(manner.GetButton())), input.MouseButtonLeft)
}

// sendClick sends a click's input, and reports whether the second half of a double click was kept back.
func (a *attempt) sendClick(manner *saccadev1.Click, at point, decided func() bool) (interrupted bool, err error) {
	var names []string
	for _, modifier := range manner.GetModifiers() {
		names = append(names, words.Enum(modifier))
	}
	// Some pages watch the keys themselves, and not the flags of the click.
	modifiers := keys.Hold(names)
	for _, down := range modifiers.Downs {
		devtools.Send(a.tab.Session(), input.DispatchKeyEvent, down)
	}
	defer func() {
		for _, up := range modifiers.Ups {
			err = cmp.Or(err, a.acknowledged(devtools.Send(a.tab.Session(), input.DispatchKeyEvent, up)))
		}
	}()
	h := hand{button: buttonOf(manner), count: 1, modifiers: modifiers.Bits}
	// Sent with the press: a move that is awaited takes a whole frame.
	a.mouseWith(h, input.DispatchMouseEventTypeMouseMoved, at, false)
	err = a.pressAndRelease(h, at, manner.GetHold().AsDuration(), decided)
	if h.count++; manner.GetCount() < 2 {
		return false, err
	}
	// Another document would not be on its guard.
	if state := a.tab.State(); err != nil || decided() || state.Navigating || state.Commits != a.before.Commits {
		return true, err
	}
	return false, a.pressAndRelease(h, at, 0, decided)
}

func (a *attempt) pressAndRelease(h hand, at point, hold time.Duration, missed func() bool) error {
	pressed := a.mouseWith(h, input.DispatchMouseEventTypeMousePressed, at, true)
	if hold > 0 && a.acknowledged(pressed) == nil && !missed() {
		a.pause(hold)
	}
	return a.acknowledged(pressed, a.mouseWith(h, input.DispatchMouseEventTypeMouseReleased, at, false))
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

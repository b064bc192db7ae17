package act

import (
	"context"

	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func (a *attempt) check(action *saccadev1.Check) error {
	tickable := need{"tick", "it is not a checkbox, a radio button or a switch"}
	return a.guarded(action.GetTarget(), tickable, func(t target) error {
		wanted := action.GetChecked()
		if t.Element.Checked != nil && t.Element.GetChecked() == wanted {
			a.receipt.Effects.Checked = &wanted
			return nil
		}
		if !wanted && t.Element.GetRole() == "radio" {
			return &tab.Refusal{Reason: "wrong_kind", Detail: "a radio button is unticked only by ticking another"}
		}
		var toggle struct {
			Pressed int  `json:"pressed"`
			Known   bool `json:"known"`
		}
		if err := a.call(t, "toggle", nil, &toggle); err != nil {
			return err
		}
		if !toggle.Known {
			return &tab.Refusal{Reason: "wrong_kind", Detail: "the page does not show whether it is on or off, so only a click works it", Passing: true}
		}
		pressed := t
		pressed.ID = toggle.Pressed
		if err := a.click(pressed); err != nil {
			return err
		}
		if t.Element.Checked == nil {
			// A half-ticked box goes to whichever state the page likes, and from there to the other.
			a.settle()
			if read, err := a.readBack(a.ctx, t, ""); err == nil && read.Checked != nil && *read.Checked != wanted {
				if err := a.click(pressed); err != nil {
					return err
				}
			}
		}
		a.verify = func(ctx context.Context) error { return a.confirmTick(ctx, t, wanted) }
		return nil
	})
}

// confirmTick fails the action unless the control has flipped. That is also what confirms an inferred state.
func (a *attempt) confirmTick(ctx context.Context, t target, wanted bool) error {
	read, err := a.readBack(ctx, t, "")
	if err == nil && read.Checked == nil && t.Element.GetInferred() {
		if err = t.Document.Call(ctx, "toggleAtRest", t.args(nil), nil); err == nil {
			read, err = a.readBack(ctx, t, "")
		}
	}
	if err == nil && read.Checked == nil && !wanted && t.Element.GetInferred() && t.Element.GetRole() == "button" {
		// A lone button is known for a toggle by its mark, and without that is a plain one again.
		read.Checked, a.receipt.Effects.Checked = &wanted, &wanted
	}
	if err == nil && (read.Checked == nil || *read.Checked != wanted) {
		a.fail("The page may not allow it now; look for a message.", "it was clicked, but did not take the state that was asked for")
	}
	return err
}

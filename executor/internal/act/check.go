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
		if err := a.click(t); err != nil {
			return err
		}
		if t.Element.Checked == nil {
			// A half-ticked box goes to whichever state the page likes, and from there to the other.
			a.settle()
			if read, err := a.readBack(a.ctx, t, ""); err == nil && read.Checked != nil && *read.Checked != wanted {
				if err := a.click(t); err != nil {
					return err
				}
			}
		}
		a.verify = func(ctx context.Context) error {
			read, err := a.readBack(ctx, t, "")
			if err == nil && (read.Checked == nil || *read.Checked != wanted) {
				a.fail("The page may not allow it now; look for a message.", "it was clicked, but did not take the state that was asked for")
			}
			return err
		}
		return nil
	})
}

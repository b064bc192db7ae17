package act

import (
	"context"
	"errors"
	"strings"

	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

func (a *attempt) selectOptions(action *saccadev1.Select) error {
	var widget *target
	err := a.guarded(action.GetTarget(), need{"options", "it is not a select or a list box"}, func(t target) error {
		if strings.HasPrefix(t.Element.GetInputType(), "select") {
			return a.selectNative(t, action.GetOptions())
		}
		widget = &t
		var open bool
		if err := a.call(t, "listIsOpen", nil, &open); err != nil || open {
			return err
		}
		return a.click(t)
	})
	if err != nil || widget == nil {
		return err
	}
	return a.selectInWidget(*widget, action.GetOptions())
}

// selectNative chooses by script: a native select's list is drawn outside the page, beyond any guard.
func (a *attempt) selectNative(t target, options []string) error {
	args := tab.Args{"options": options}
	if err := a.call(t, "findOptions", args, nil); err != nil {
		return err
	}
	if err := a.focus(t, "keep"); err != nil {
		return err
	}
	var chosen string
	if err := a.byScript(t, "choose", args, &chosen); err != nil {
		return err
	}
	a.receipt.Effects.Value = &chosen
	a.verify = func(ctx context.Context) error {
		read, err := a.readBack(ctx, t, chosen)
		// A menu of commands goes back to its first entry once it has acted.
		if err == nil && !read.Holds && !a.receipt.GetEffects().GetContentChanged() {
			a.fail("The page may not allow that choice now.", "the page put it back to %s", words.Quote(a.receipt.GetEffects().GetValue()))
		}
		return err
	}
	return nil
}

// selectInWidget clicks the options of a list that a script draws.
func (a *attempt) selectInWidget(widget target, options []string) error {
	for _, option := range options {
		find := func() (tab.Node, error) {
			node := tab.Node{Document: widget.Document}
			err := a.call(widget, "widgetOption", tab.Args{"option": option}, &node.ID)
			return node, err
		}
		err := a.patiently(false, find, anything, func(t target) error {
			if t.Element.GetSelected() && widget.Element.GetRole() == "listbox" {
				return nil
			}
			return a.click(t)
		})
		a.receipt.Target = widget.Element
		if refusal, ok := errors.AsType[*tab.Refusal](err); ok && a.dispatched {
			a.fail(hints[refusal.Reason], "it was opened, but %s", refusal.Detail)
			return nil
		}
		if err != nil {
			return err
		}
	}
	a.verify = func(ctx context.Context) error { _, err := a.readBack(ctx, widget, ""); return err }
	return nil
}

package act

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/saccade-run/saccade/executor/internal/danger"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

const choiceHint = "The page may not allow that choice now; look for a message."

func (a *attempt) selectOptions(action *saccadev1.Select) error {
	var widget *target
	err := a.guarded(action.GetTarget(), need{"options", "it is not a select, a dropdown or a list box"}, func(t target) error {
		if strings.HasPrefix(t.Element.GetInputType(), "select") {
			return a.selectNative(t, action.GetOptions())
		}
		for _, option := range action.GetOptions() {
			if err := a.refuseIf(a.judge().Choice(danger.Choice{Label: option, Of: t.Element.GetName()})); err != nil {
				return err
			}
		}
		if shown := t.Element.GetValue(); t.Element.GetInferred() && !t.Element.GetEditable() && slices.Equal(action.GetOptions(), []string{shown}) {
			a.receipt.Effects.Value = &shown
			return nil
		}
		widget = &t
		return a.openList(t)
	})
	if err != nil || widget == nil {
		return err
	}
	return a.selectInWidget(*widget, action.GetOptions())
}

// selectNative chooses by script: a native select's list is drawn outside the page, beyond any guard.
func (a *attempt) selectNative(t target, options []string) error {
	args := tab.Args{"options": options}
	var chosen string
	if err := a.call(t, "findOptions", args, &chosen); err != nil {
		return err
	}
	if err := a.allowChoice(t, danger.Choice{Label: chosen}); err != nil {
		return err
	}
	if _, err := a.focus(t, "keep"); err != nil {
		return err
	}
	if err := a.byScript(t, "choose", args, nil); err != nil {
		return err
	}
	a.receipt.Effects.Value = &chosen
	a.verify = func(ctx context.Context) error {
		_, err := a.readBack(ctx, t, chosen)
		value := a.receipt.GetEffects().GetValue()
		if err != nil || value == chosen {
			return err
		}
		// A menu of commands goes back to its first entry once it has acted.
		var rests bool
		if err = t.Document.Call(ctx, "restsOnPrompt", t.args(nil), &rests); !rests || !a.actedOtherwise() {
			a.fail(choiceHint, "the page put it back to %s", words.Quote(value))
		}
		return err
	}
	return nil
}

func (a *attempt) openList(widget target) error {
	var open bool
	if err := a.call(widget, "listIsOpen", nil, &open); err != nil || open {
		return err
	}
	if err := a.click(widget); err != nil {
		return err
	}
	a.settle()
	return nil
}

// bringOut types an option's text where its list has a field for that, and scrolls a list that draws only what is
// in view. It does nothing if the option is on show.
func (a *attempt) bringOut(widget target, text string) error {
	field := widget
	if err := a.call(widget, "filterFor", tab.Args{"text": text}, &field.ID); err != nil {
		return err
	}
	if field.ID != 0 {
		if err := a.replaceText(field, text); err != nil {
			return err
		}
	}
	deadline, _ := a.ctx.Deadline()
	return a.call(widget, "scrollToOption", tab.Args{"text": text, "ms": time.Until(deadline).Milliseconds() * 2 / 3}, nil)
}

func (a *attempt) replaceText(field target, text string) error {
	field, err := a.focus(field, "all")
	if err == nil {
		err = a.send(field, replacing(text))
	}
	a.settle()
	return err
}

// selectInWidget clicks the options of a list that a script draws, until just those wanted are chosen.
func (a *attempt) selectInWidget(widget target, options []string) error {
	labels, err := a.clickOptions(&widget, options, true)
	if err == nil {
		var unwanted []string
		if a.call(widget, "unwantedOptions", tab.Args{"options": options}, &unwanted) == nil {
			_, err = a.clickOptions(&widget, unwanted, false)
		}
	}
	a.receipt.Target, a.verify = widget.Element, nil
	if refusal, ok := errors.AsType[*tab.Refusal](err); ok && a.dispatched {
		a.takeBack(widget)
		a.fail(hints[refusal.Reason], "it was clicked, but %s", refusal.Detail)
		return nil
	}
	if err != nil {
		return err
	}
	a.verify = func(ctx context.Context) error {
		var err error
		for i := 0; err == nil && i < len(labels); i++ {
			var took struct {
				Verdict string  `json:"verdict"`
				Value   *string `json:"value"`
			}
			err = widget.Document.Call(ctx, "widgetTook", widget.args(tab.Args{"text": labels[i], "before": widget.Element.GetValue()}), &took)
			a.receipt.Effects.Value = took.Value
			if took.Verdict == "no" || (took.Verdict == "unknown" && !a.actedOtherwise()) {
				a.fail(choiceHint, "its option %s was clicked, but does not show as chosen", words.Quote(labels[i]))
			}
		}
		return err
	}
	return nil
}

// takeBack leaves a widget as it was before its list was opened, or an option typed into it, in vain.
func (a *attempt) takeBack(widget target) {
	defer a.closeList(widget)
	if read, err := a.readBack(a.ctx, widget, ""); err == nil && widget.Element.GetEditable() && !read.Unchanged {
		if read.Value != nil && slices.Contains(a.Action.GetSelect().GetOptions(), *read.Value) && a.replaceText(widget, widget.Element.GetValue()) == nil {
			_, _ = a.readBack(a.ctx, widget, "")
		}
	}
}

// closeList presses a widget again, as a person would. Escape might close the dialog around it too.
func (a *attempt) closeList(widget target) {
	var open bool
	if widget.Element.GetRole() != "combobox" || widget.Element.GetExpanded() || a.call(widget, "listIsOpen", nil, &open) != nil || !open {
		return
	}
	if widget.Element.GetEditable() {
		_ = a.call(widget, "leaveField", nil, nil)
	} else if a.call(widget, "renew", nil, &widget.ID) == nil {
		_ = a.click(widget) // a list that covers it stays open
	}
}

// clickOptions brings each option to a state, and returns their labels.
func (a *attempt) clickOptions(widget *target, options []string, chosen bool) (labels []string, err error) {
	for i, text := range options {
		if i > 0 {
			// The list may close after each choice, and the widget be named after that choice.
			a.settle()
			if err := a.call(*widget, "renew", nil, &widget.ID); err != nil {
				return nil, err
			}
			again := func() (tab.Node, error) { return widget.Node, nil }
			if err := a.patiently(true, again, anything, a.openList); err != nil {
				return nil, err
			}
		}
		if err := a.bringOut(*widget, text); err != nil {
			return nil, err
		}
		option := struct {
			ID     int    `json:"id"`
			Label  string `json:"label"`
			Chosen bool   `json:"chosen"`
		}{}
		find := func() (tab.Node, error) {
			err := a.call(*widget, "widgetOption", tab.Args{"text": text}, &option)
			return tab.Node{Document: widget.Document, ID: option.ID}, err
		}
		err := a.patiently(false, find, anything, func(t target) error {
			if option.Chosen == chosen {
				return nil
			}
			return a.click(t)
		})
		if err != nil {
			return nil, err
		}
		labels = append(labels, option.Label)
	}
	return labels, nil
}

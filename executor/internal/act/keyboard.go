package act

import (
	"context"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/keys"
	"github.com/saccade-run/saccade/executor/internal/locate"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// typing is what goes to the element that has the focus: strokes, and then text in one piece.
type typing struct {
	strokes []keys.Stroke
	delay   time.Duration
	insert  string
}

// focus gives a field the focus, if a person could reach it. caret is "all", "end" or "keep".
func (a *attempt) focus(t target, caret string) error {
	if _, err := a.aim(t, false); err != nil {
		return err
	}
	if err := a.begin(); err != nil {
		return err
	}
	return a.call(t, "focus", tab.Args{"caret": caret}, nil)
}

// send sends keys to an element that has the focus. A key that would go elsewhere is held back.
func (a *attempt) send(t target, what typing) error {
	downs := 0
	for _, stroke := range what.strokes {
		downs += stroke.Downs()
	}
	plan := tab.Args{"kind": "keys", "keys": downs, "inserts": what.insert != ""}
	seen, err := a.gesture(t, plan, func(decided func() bool) error {
		for i, stroke := range what.strokes {
			if i > 0 && what.delay > 0 {
				select {
				case <-time.After(what.delay):
				case <-a.ctx.Done():
				}
			}
			if decided() || a.ctx.Err() != nil {
				return a.ctx.Err()
			}
			var replies []devtools.Reply[cdp.Empty]
			for _, event := range stroke.Events() {
				replies = append(replies, devtools.Send(a.tab.Session(), input.DispatchKeyEvent, event))
			}
			if err := a.acknowledged(replies...); err != nil {
				return err
			}
		}
		if what.insert == "" || decided() {
			return nil
		}
		return a.acknowledged(devtools.Send(a.tab.Session(), input.InsertText, input.InsertTextParams{Text: what.insert}))
	})
	if err == nil && !seen.Complete {
		return cutShort(seen)
	}
	return err
}

func (a *attempt) press(action *saccadev1.Press) error {
	stroke, err := keys.Parse(action.GetKey())
	if err != nil {
		return err
	}
	press := func(t target) error {
		if err := a.allow(t, stroke.Activates()); err != nil {
			return err
		}
		if action.GetTarget() != "" {
			if err := a.focus(t, "keep"); err != nil {
				return err
			}
		}
		return a.send(t, typing{strokes: []keys.Stroke{stroke}})
	}
	if action.GetTarget() != "" {
		return a.guarded(action.GetTarget(), anything, press)
	}
	err = a.patiently(true, a.focused, anything, press)
	if a.receipt.GetTarget().GetRole() == "document" {
		a.receipt.Target = nil
	}
	return err
}

// focused returns the element that has the focus, in whichever frame; the body if none has.
func (a *attempt) focused() (tab.Node, error) {
	for d := a.tab.Main(); ; {
		var found struct {
			Frame   cdp.FrameID        `json:"frame"`
			Element *saccadev1.Element `json:"element"`
		}
		if err := d.AdoptFrames(a.ctx); err != nil {
			return tab.Node{}, err
		}
		if err := d.Call(a.ctx, "focused", nil, &found); err != nil {
			return tab.Node{}, err
		}
		inner := a.tab.Document(found.Frame)
		if inner == nil {
			return locate.Named(d, found.Element).Node, nil
		}
		d = inner
	}
}

func (a *attempt) typeText(action *saccadev1.Type) error {
	text := strings.ReplaceAll(action.GetText(), "\r\n", "\n")
	sends := strings.ContainsAny(text, "\r\n")
	what := typing{delay: action.GetDelay().AsDuration()}
	for _, r := range text {
		what.strokes = append(what.strokes, keys.Character(r))
	}
	return a.guarded(action.GetTarget(), textField, func(t target) error {
		if t.Element.GetReadOnly() {
			return &tab.Refusal{Reason: "read_only", Detail: "it is read-only", Passing: true}
		}
		if sends {
			if err := a.allow(t, "Enter"); err != nil {
				return err
			}
		}
		if err := a.focus(t, "end"); err != nil {
			return err
		}
		a.verify = func(ctx context.Context) error {
			read, err := a.readBack(ctx, t, "")
			if err == nil && !sends && !a.receipt.GetEffects().GetContentChanged() && read.Value != nil && *read.Value == t.Element.GetValue() {
				a.fail("The field may take only certain characters, or be full.", "it received the keys, but its value did not change")
			}
			return err
		}
		return a.send(t, what)
	})
}

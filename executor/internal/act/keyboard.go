package act

import (
	"context"
	"strings"
	"time"
	"unicode"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/keys"
	"github.com/saccade-run/saccade/executor/internal/locate"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// typing is what goes to the element that has the focus: strokes, and then text in one piece.
type typing struct {
	strokes []keys.Stroke
	delay   time.Duration
	insert  string
}

// focus gives a field the focus, if a person could reach it, and returns it or the field that the page
// has swapped in for it. caret is "all", "end" or "keep".
func (a *attempt) focus(t target, caret string) (target, error) {
	if _, err := a.aim(t, false); err != nil {
		return t, err
	}
	if err := a.begin(); err != nil {
		return t, err
	}
	writes := a.Action.GetFill() != nil || a.Action.GetType() != nil
	err := a.call(t, "focus", tab.Args{"caret": caret, "writes": writes}, &t.ID)
	return t, err
}

// send sends keys to an element that has the focus. A key that would go elsewhere is held back.
func (a *attempt) send(t target, what typing) error {
	downs := 0
	for _, stroke := range what.strokes {
		downs += stroke.Downs()
	}
	plan := tab.Args{"kind": "keys", "keys": downs, "inserts": what.insert != ""}
	sent := 0
	seen, err := a.gesture(t, plan, func(decided func() bool) error {
		for i, stroke := range what.strokes {
			if i > 0 && what.delay > 0 {
				a.pause(what.delay)
			}
			if decided() || a.ctx.Err() != nil {
				return a.ctx.Err()
			}
			sent++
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
		// Many pages act on a text, as by deriving an identifier from it, only when a key comes up.
		return a.acknowledged(
			devtools.Send(a.tab.Session(), input.InsertText, input.InsertTextParams{Text: what.insert}),
			devtools.Send(a.tab.Session(), input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Key: "Unidentified"}))
	})
	if err == nil && !seen.Complete {
		return a.cutShort(seen)
	}
	// A dialog or another page has come between two keys.
	if err == nil && sent < len(what.strokes) {
		a.fail("Look at the page, and then send the rest.", "it received only %d of %d keys before the page interrupted", sent, len(what.strokes))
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
			var err error
			if t, err = a.focus(t, "keep"); err != nil {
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
	what := typing{strokes: keys.Text(text), delay: action.GetDelay().AsDuration()}
	if deadline, _ := a.ctx.Deadline(); what.delay.Seconds()*float64(len(what.strokes)-1) > time.Until(deadline).Seconds() {
		return fault.New(fault.InvalidArgument, "typing %d keys %s apart would outlast the timeout", len(what.strokes), what.delay).
			WithHint("Allow more time with --timeout, or shorten --delay.")
	}
	return a.guarded(action.GetTarget(), textField, func(t target) error {
		if sends {
			if err := a.allow(t, "Enter"); err != nil {
				return err
			}
		}
		t, err := a.focus(t, "end")
		if err != nil {
			return err
		}
		a.verify = func(ctx context.Context) error {
			read, err := a.readBack(ctx, t, text)
			// Keys such as Enter do more than add text, and a field may draw its text elsewhere.
			if err == nil && !read.Holds && !strings.ContainsFunc(text, unicode.IsControl) && (!read.Unchanged || !a.actedOtherwise()) {
				a.failToHold(read)
			}
			return err
		}
		return a.send(t, what)
	})
}

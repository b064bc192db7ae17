package act

import (
	"context"
	"errors"
	"strconv"

	"github.com/saccade-run/saccade/executor/internal/keys"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

var textField = need{"text", "it does not take text"}

// reading is what a control holds.
type reading struct {
	Value   *string `json:"value"`
	Checked *bool   `json:"checked"`
	// Holds is whether it holds the text that was asked about, give or take the page's formatting.
	Holds bool `json:"holds"`
}

// readBack reads a control, and puts what it holds in the receipt.
func (a *attempt) readBack(ctx context.Context, t target, text string) (reading, error) {
	var read reading
	err := t.Document.Call(ctx, "readBack", t.args(tab.Args{"text": text}), &read)
	if err == nil {
		a.receipt.Effects.Value, a.receipt.Effects.Checked = read.Value, read.Checked
	}
	return read, err
}

func (a *attempt) fill(action *saccadev1.Fill) error {
	text := action.GetText()
	return a.guarded(action.GetTarget(), textField, func(t target) error {
		var method string
		if err := a.call(t, "method", tab.Args{"text": text}, &method); err != nil {
			return err
		}
		caret := "keep"
		if method == "insert" || method == "editor" {
			caret = "all"
		}
		if err := a.focus(t, caret); err != nil {
			return err
		}
		if err := a.put(t, method, text); err != nil {
			return err
		}
		// A field may hand its text on and empty itself, as one that takes tags does. So it is read at
		// once too, and only the page's putting the old value back counts against that reading.
		first, _ := a.readBack(a.ctx, t, text)
		a.verify = func(ctx context.Context) error {
			read, err := a.readBack(ctx, t, text)
			switch {
			case err != nil || read.Holds:
			case read.Value == nil:
				a.fail("The field may limit what it takes.", "it does not hold the text that was entered")
			case first.Holds && *read.Value != t.Element.GetValue():
			default:
				a.fail("If the field is masked, `saccade type` sends it real keys.", "it holds %s, and not the text that was entered", words.Quote(*read.Value))
			}
			return err
		}
		return nil
	})
}

func (a *attempt) put(t target, method, text string) error {
	what := typing{insert: text}
	switch method {
	case "script":
		return a.byScript(t, "setValue", tab.Args{"text": text}, nil)
	case "arrows":
		return a.slide(t, text)
	case "editor":
		// An editor keeps a selection of its own, and learns of it only from the shortcut.
		what.strokes = append(what.strokes, keys.SelectAll())
	}
	if text == "" {
		what.strokes = append(what.strokes, keys.Character('\b'))
	}
	return a.send(t, what)
}

// byScript has the script guard and change a control in one step.
func (a *attempt) byScript(t target, method string, args tab.Args, result any) error {
	already := a.dispatched
	if err := a.dispatch(); err != nil {
		return err
	}
	err := a.call(t, method, args, result)
	if _, refused := errors.AsType[*tab.Refusal](err); refused {
		a.dispatched = already
	}
	if errors.Is(err, tab.ErrDialog) {
		return nil // a listener of the change has opened it
	}
	return err
}

// slide moves a slider that a script draws, with the arrow keys, until it gets no nearer to a number.
func (a *attempt) slide(t target, text string) error {
	wanted, err := strconv.ParseFloat(text, 64)
	bounds := t.Element.GetRange()
	if err != nil || (bounds.Min != nil && wanted < bounds.GetMin()) || (bounds.Max != nil && wanted > bounds.GetMax()) {
		return &tab.Refusal{Reason: "invalid_value", Detail: "it takes a number on its scale"}
	}
	at, _ := strconv.ParseFloat(t.Element.GetValue(), 64)
	rising, key := wanted > at, "ArrowLeft"
	if rising {
		key = "ArrowRight"
	}
	arrow, _ := keys.Parse(key)
	for at != wanted && rising == (wanted > at) {
		if err := a.send(t, typing{strokes: []keys.Stroke{arrow}}); err != nil {
			return err
		}
		read, err := a.readBack(a.ctx, t, text)
		if err != nil || read.Value == nil {
			return err
		}
		from := at
		if at, _ = strconv.ParseFloat(*read.Value, 64); at == from {
			break
		}
	}
	return nil
}

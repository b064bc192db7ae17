package act

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/saccade-run/saccade/executor/internal/keys"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/words"
)

// longestRetyped bounds, in bytes, what is sent a key at a time to a field that refuses it whole.
const longestRetyped = 100

var textField = need{"text", "it does not take text"}

// reading is what a control holds.
type reading struct {
	Value   *string `json:"value"`
	Checked *bool   `json:"checked"`
	// Holds is whether it holds the text that was asked about, give or take the page's formatting.
	Holds bool `json:"holds"`
	// Unchanged is whether it holds just what it held before; KeepsOld whether that is a part of it.
	Unchanged bool `json:"unchanged"`
	KeepsOld  bool `json:"keepsOld"`
	// Taken is nil unless it held all of the text, and the page has emptied or removed it since.
	Taken *taken `json:"taken"`
}

// readBack reads a control, and puts what it holds in the receipt.
func (a *attempt) readBack(ctx context.Context, t target, text string) (reading, error) {
	var read reading
	err := t.Document.Call(ctx, "readBack", t.args(tab.Args{"text": text, "appended": a.Action.GetType() != nil}), &read)
	if err == nil {
		a.receipt.Effects.Value, a.receipt.Effects.Checked = read.Value, read.Checked
		a.maskReading(read)
	}
	return read, err
}

// failToHold notes that a field does not hold the text that it was given.
func (a *attempt) failToHold(read reading) {
	const hint = "The field may take only certain characters or values, or be full; look for a message."
	if read.Value == nil {
		a.fail(hint, "it does not hold the text that was entered")
		return
	}
	a.fail(hint, "it holds %s, and not the text that was entered", words.Quote(*read.Value))
}

// actedOtherwise reports whether the page has answered the input by changing, and without complaint.
func (a *attempt) actedOtherwise() bool {
	effects := a.receipt.GetEffects()
	return effects.GetContentChanged() && !slices.ContainsFunc(effects.GetMessages(), (*saccadev1.Message).GetError)
}

func (a *attempt) fill(action *saccadev1.Fill) error {
	text, err := a.textOrSecret(action.GetText())
	if err != nil {
		return err
	}
	return a.guarded(action.GetTarget(), textField, func(t target) error {
		if err := a.allowSecretIn(t.Document); err != nil {
			return err
		}
		var method string
		if err := a.call(t, "method", tab.Args{"text": text}, &method); err != nil {
			return err
		}
		a.verify = func(ctx context.Context) error {
			read, err := a.readBack(ctx, t, text)
			if err == nil && !read.Holds && !a.sentItself(read.Taken) {
				a.failToHold(read)
			}
			return err
		}
		if method == "arrows" {
			return a.slide(&t, text)
		}
		if method != "editor" && method != "none" && !effect.Searches(t.Element) && !a.Policy.GetStayInField() {
			a.commit = func() { a.leaveField(t, text) }
		}
		if method == "parts" {
			return a.fillParts(t, text)
		}
		caret := "all"
		if method == "script" {
			caret = "keep"
		}
		if t, err = a.focus(t, caret); err != nil {
			return err
		}
		switch method {
		case "none":
			return nil
		case "script":
			return a.byScript(t, "setValue", tab.Args{"text": text}, nil)
		case "editor":
			return a.fillEditor(t, text)
		}
		return a.fillField(t, text)
	})
}

// fillParts types a code into its boxes, or a date into its segments, waiting each time for the page to pass the focus on.
func (a *attempt) fillParts(whole target, text string) error {
	_, err := a.aim(whole, false)
	if err == nil {
		err = a.begin()
	}
	for part := whole; err == nil; {
		var next struct {
			ID   int    `json:"id"`
			Keys string `json:"keys"`
			Last bool   `json:"last"`
		}
		after := 0
		if a.dispatched {
			after = part.ID
		}
		if err = a.call(whole, "nextPart", tab.Args{"text": text, "after": after}, &next); err != nil || next.ID == 0 {
			break
		}
		strokes := keys.Text(next.Keys)
		if len(strokes) == 0 {
			strokes = keys.Text("\x7f") // Delete, for Backspace also passes the focus back
		}
		part.ID = next.ID
		if err = a.send(part, typing{strokes: strokes}); err == nil && next.Last {
			break
		}
	}
	return err
}

// replacing returns the input that puts text in the place of what is selected.
func replacing(text string) typing {
	if text == "" {
		return typing{strokes: keys.Text("\b")}
	}
	return typing{insert: text}
}

// fillField inserts the text in one piece. If the field keeps its old value, as a mask that listens only
// to keys does, it erases that and types.
func (a *attempt) fillField(t target, text string) error {
	if err := a.send(t, replacing(text)); err != nil {
		return err
	}
	resists := func() (reading, bool) {
		read, err := a.readBack(a.ctx, t, text)
		return read, err == nil && !read.Holds && read.KeepsOld && read.Value != nil && !a.mayHaveSent(read.Taken)
	}
	if _, resisted := resists(); !resisted || len(text) > longestRetyped || strings.ContainsAny(text, "\t\r\n") {
		return nil
	}
	// A page may take the value in its own time.
	a.settle()
	read, resisted := resists()
	if !resisted || len(*read.Value) > longestRetyped {
		return nil
	}
	if t, err := a.focus(t, "end"); err == nil {
		erase := strings.Repeat("\b", utf8.RuneCountInString(*read.Value))
		return a.send(t, typing{strokes: keys.Text(erase + text)})
	}
	return nil // reading it back reports the failure
}

// fillEditor replaces the text of an editor, which keeps a selection and a document of its own.
func (a *attempt) fillEditor(t target, text string) error {
	if err := a.send(t, typing{strokes: []keys.Stroke{keys.SelectAll()}}); err != nil {
		return err
	}
	// It learns of the selection from an event that comes with the next frame.
	if err := t.Document.Call(a.ctx, "nextFrame", nil, nil); err != nil {
		return err
	}
	a.settle() // and may put that off with a timer
	if text != "" {
		var pasted bool
		if err := a.byScript(t, "paste", tab.Args{"text": text}, &pasted); err != nil {
			return err
		}
		// One that forbids pasting cancels the event too.
		if pasted && a.editorTook(t, text) {
			return nil
		}
	}
	return a.send(t, replacing(text))
}

func (a *attempt) editorTook(t target, text string) bool {
	took := func() bool {
		read, err := a.readBack(a.ctx, t, text)
		return err != nil || read.Holds || !read.Unchanged
	}
	if took() {
		return true
	}
	a.settle()
	return took()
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

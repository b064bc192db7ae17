package act

import (
	"errors"
	"math"
	"strconv"

	"github.com/saccade-run/saccade/executor/internal/keys"
	"github.com/saccade-run/saccade/executor/internal/tab"
)

// farOnScale is the distance from which a slider's large steps are worth trying.
const farOnScale = 100

// slideKeys holds the keys that may raise and lower a slider: the large steps, the two axes, and a
// scale that runs from right to left.
var slideKeys = [][2]string{{"PageUp", "PageDown"}, {"ArrowRight", "ArrowLeft"}, {"ArrowUp", "ArrowDown"}, {"ArrowLeft", "ArrowRight"}}

// slide moves a slider that a script draws to a number: with keys, or with the pointer if it takes none.
func (a *attempt) slide(t *target, text string) error {
	wanted, err := strconv.ParseFloat(text, 64)
	bounds := t.Element.GetRange()
	if err != nil || math.IsNaN(wanted) || (bounds != nil && ((bounds.Min != nil && wanted < bounds.GetMin()) || (bounds.Max != nil && wanted > bounds.GetMax()))) {
		return &tab.Refusal{Reason: "invalid_value", Detail: "it takes a number on its scale"}
	}
	if _, err := a.aim(*t, false); err != nil {
		return err
	}
	start, err := a.position(t)
	if err != nil || start == wanted {
		return err
	}
	moved, slides := false, t.Element.GetRole() == "slider" // a spin button has no track
	focused, err := a.focus(*t, "keep")
	if refusal, ok := errors.AsType[*tab.Refusal](err); ok && refusal.Reason == "focus_lost" && slides {
		err = nil
	} else if err == nil {
		*t = focused
		moved, err = a.slideByKeys(t, start, wanted)
	}
	if err != nil || moved || !slides {
		return err
	}
	keyed := a.dispatched
	err = a.slideByPointer(t, wanted)
	if _, refused := errors.AsType[*tab.Refusal](err); refused && keyed {
		return nil // reading it back reports the failure
	}
	return err
}

// slideByKeys presses keys until a slider gets no nearer to a number, and reports whether any moved it.
func (a *attempt) slideByKeys(t *target, at, wanted float64) (moved bool, err error) {
	for i, pair := range slideKeys {
		for err == nil && at != wanted && (i > 0 || math.Abs(wanted-at) > farOnScale) {
			from, key := at, pair[0]
			if wanted < at {
				key = pair[1]
			}
			at, err = a.nudge(t, key, from)
			if moved = moved || at != from; math.Abs(wanted-at) >= math.Abs(wanted-from) {
				break
			}
		}
	}
	return moved, err
}

// nudge presses a key on a slider, and returns where the slider then stands.
func (a *attempt) nudge(t *target, key string, from float64) (float64, error) {
	stroke, err := keys.Parse(key)
	if err == nil {
		// Its name or its row may show its value.
		err = a.call(*t, "renew", nil, &t.ID)
	}
	if err == nil {
		err = a.send(*t, typing{strokes: []keys.Stroke{stroke}})
	}
	if err != nil {
		return from, err
	}
	return a.positionAfter(t, from)
}

// positionAfter returns where a slider stands after input, which it may take a frame to show.
func (a *attempt) positionAfter(t *target, from float64) (float64, error) {
	if at, err := a.position(t); err != nil || at != from {
		return at, err
	}
	if err := t.Document.Call(a.ctx, "nextFrame", nil, nil); err != nil {
		return from, err
	}
	return a.position(t)
}

func (a *attempt) position(t *target) (float64, error) {
	_, err := a.readBack(a.ctx, *t, "")
	at, _ := strconv.ParseFloat(a.receipt.GetEffects().GetValue(), 64) // one that states none starts from 0
	return at, err
}

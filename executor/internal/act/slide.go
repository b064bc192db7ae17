package act

import (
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

// slide moves a slider that a script draws, with keys, until it gets no nearer to a number.
func (a *attempt) slide(t *target, text string) error {
	wanted, err := strconv.ParseFloat(text, 64)
	bounds := t.Element.GetRange()
	if err != nil || math.IsNaN(wanted) || (bounds != nil && ((bounds.Min != nil && wanted < bounds.GetMin()) || (bounds.Max != nil && wanted > bounds.GetMax()))) {
		return &tab.Refusal{Reason: "invalid_value", Detail: "it takes a number on its scale"}
	}
	at, err := a.position(t)
	for i, pair := range slideKeys {
		for err == nil && at != wanted && (i > 0 || math.Abs(wanted-at) > farOnScale) {
			from, key := at, pair[0]
			if wanted < at {
				key = pair[1]
			}
			at, err = a.nudge(t, key, from)
			if math.Abs(wanted-at) >= math.Abs(wanted-from) {
				break
			}
		}
	}
	return err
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

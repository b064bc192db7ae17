// Package replay remembers runs that succeeded, and answers for the deciders while the page still fits
// what it remembers. It acts on nothing: its answers are decisions, which the loop treats like any other.
package replay

import (
	"encoding/json"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Source is how results spell this rung of the ladder.
const Source = "replay"

// builtIn is the source whose every step follows from words of the goal.
const builtIn = "local"

// format is part of every key, so that a change in a script's meaning starts a new set of entries.
const format = 1

// Move is what came of one decision to act.
type Move struct {
	// Page is the page that it was made on.
	Page *saccadev1.Observation
	// Steps are the actions tried, with their receipts.
	Steps []*saccadev1.Step
	// Awaited says that the run had waited for that page.
	Awaited bool
}

// script is a run as it is stored. Its texts have slots in place of the caller's values.
type script struct {
	Moves []move `json:"moves"`
	// Whole says that every part of the goal had a step, or a premise. Of an entry without it, that is not known.
	Whole bool `json:"whole,omitempty"`
	// End is the page on which a decider found the goal done. A run that its check ended has none.
	End *lastPage `json:"end,omitempty"`
}

// move is the actions of one decision, and their effect.
type move struct {
	Origin   string   `json:"origin"`
	Steps    []step   `json:"steps"`
	Effect   effect   `json:"effect"`
	Awaited  bool     `json:"awaited,omitempty"`
	Premises premises `json:"premises,omitempty"`
	// Afresh says why the move is the deciders' to make each time, if it is.
	Afresh string `json:"afresh,omitempty"`
}

type step struct {
	// Action has no refs. It is absent from a step that is decided afresh.
	Action    json.RawMessage `json:"action,omitempty"`
	Operation string          `json:"operation"`
	Target    *description    `json:"target,omitempty"`
	// Destination is where a drag ends, and Dialog what the dialog that is answered says.
	Destination *description `json:"destination,omitempty"`
	Dialog      string       `json:"dialog,omitempty"`
	Source      string       `json:"source"`
	Intent      string       `json:"intent,omitempty"`
}

// dispatched returns the steps whose action reached the page, or may have.
func (m Move) dispatched() []*saccadev1.Step {
	var steps []*saccadev1.Step
	for _, s := range m.Steps {
		if s.GetReceipt().GetOutcome() != saccadev1.Outcome_OUTCOME_REFUSED {
			steps = append(steps, s)
		}
	}
	return steps
}

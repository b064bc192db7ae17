package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/seek"
	"github.com/saccade-run/saccade/services/words"
)

// resends reports whether a repair's move is a write that the server has accepted from the plan that it mends.
func (d *decision) resends(m interpreter.Move) bool {
	mended := d.request.GetHistory()[:d.GetCommission().GetMendedAt()]
	for at, t := range d.Trail {
		if m.Stage != interpreter.Look && sends(t) && slices.Contains(mended, t.Step) && d.repeats(at, m) {
			return true
		}
	}
	return false
}

// sends reports whether an action is a command that the server has accepted. Some applications write at every click,
// also at one that only opens something.
func sends(t interpreter.Taken) bool {
	if !t.Wrote() || t.Entered() || len(t.Effects().GetWrites()) == 0 {
		return false
	}
	e := t.GetTarget()
	inRow := ground.IsButton(e) && e.GetRow() != "" && e.Expanded == nil && e.Checked == nil && e.GetName() != "" && !e.GetRecord().GetTitle()
	return t.Stage == interpreter.Send || !opened(t) && (interpreter.Commits(e) || seek.Commanding(e) || inRow)
}

// repeats reports whether a move is an action of the trail once more: the same control of the same record, with no
// other value entered and no other row chosen.
func (d *decision) repeats(at int, m interpreter.Move) bool {
	write := d.Trail[at]
	was := write.GetTarget()
	if write.String() != words.Action(m.Action, m.Element) || was.GetRow() != m.Element.GetRow() || write.GetUrl() != d.Page.GetUrl() {
		return false
	}
	return !d.Trail[at+1:].Has(func(later interpreter.Taken) bool {
		chooses := was.GetRow() == "" && later.GetTarget().GetRow() != "" && later.GetUrl() == write.GetUrl()
		return (later.Entered() || chooses) && !d.Trail[:at].Has(func(earlier interpreter.Taken) bool {
			return earlier.String() == later.String() && earlier.GetTarget().GetRow() == later.GetTarget().GetRow()
		})
	})
}

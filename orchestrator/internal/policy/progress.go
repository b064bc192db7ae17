package policy

import (
	"fmt"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

const (
	// maxIdle actions in a row may change nothing.
	maxIdle = 5
	// maxRepeats is how often one move may be made to no effect, or to the same effect.
	maxRepeats = 3
)

// Stall is why a run should not act again.
type Stall struct {
	Reason saccadev1.Reason
	Detail string
}

// Progress watches a run's moves for signs that it is getting nowhere. The zero value is ready to use.
type Progress struct {
	idle    int
	futile  map[string]int
	taken   map[passage]int
	lastWay passage
}

// passage is a move that took the page from one state to another.
type passage struct{ from, move, to string }

// Record takes the steps of one decision, with the page before and after them. It returns nil while the
// run may go on.
func (p *Progress) Record(steps []*saccadev1.Step, before, after *saccadev1.Observation) *Stall {
	way := passage{from: before.GetFingerprint(), to: after.GetFingerprint()}
	var names []string
	downloaded, redrawn := false, false
	for _, step := range steps {
		way.move += Signature(step.GetAction(), step.GetTarget()) + "\n"
		names = append(names, words.Action(step.GetAction(), step.GetTarget()))
		downloaded = downloaded || len(step.GetReceipt().GetEffects().GetDownloads()) > 0
		redrawn = redrawn || step.GetReceipt().GetEffects().GetRedrawn()
		if step.GetAction().GetScroll() != nil { // any action may scroll, but only this one is meant to
			way.from += before.GetViewFingerprint()
			way.to += after.GetViewFingerprint()
		}
	}
	name := strings.Join(names, ", then ")
	if way.from == way.to && redrawn { // a drawing has states that no fingerprint tells apart
		p.idle, p.futile = 0, nil
		return nil
	}
	if way.from == way.to && !downloaded {
		return p.recordIdle(way.move, name)
	}
	return p.recordPassage(way, name)
}

func (p *Progress) recordIdle(move, name string) *Stall {
	if p.futile == nil {
		p.futile = map[string]int{}
	}
	p.idle++
	p.futile[move]++
	switch {
	case p.idle >= maxIdle:
		return &Stall{saccadev1.Reason_REASON_NO_PROGRESS, fmt.Sprintf("%d actions in a row changed nothing; the last was: %s", p.idle, name)}
	case p.futile[move] >= maxRepeats:
		return &Stall{saccadev1.Reason_REASON_STUCK, fmt.Sprintf("the same action had no effect %d times: %s", p.futile[move], name)}
	}
	return nil
}

func (p *Progress) recordPassage(way passage, name string) *Stall {
	if p.taken == nil {
		p.taken = map[passage]int{}
	}
	previous := p.lastWay
	p.idle, p.futile, p.lastWay = 0, nil, way
	p.taken[way]++
	switch {
	case way.from != way.to && way.from == previous.to && way.to == previous.from && p.taken[way] > 1 && p.taken[previous] > 1:
		return &Stall{saccadev1.Reason_REASON_STUCK, "the page goes back and forth between two states; the last action was: " + name}
	case p.taken[way] >= maxRepeats:
		return &Stall{saccadev1.Reason_REASON_STUCK, "the run keeps coming back to the same page and the same action: " + name}
	}
	return nil
}

// Signature is equal for the same action on the same control, even after a reload has changed its ref.
func Signature(action *saccadev1.Action, target *saccadev1.Element) string {
	return words.Action(action, target) + "\x00" + identity(target)
}

// identity names a control without its ref.
func identity(e *saccadev1.Element) string {
	return fmt.Sprint(words.Element(e), "\x00", e.GetSection(), "\x00", e.GetRow(), "\x00", e.GetHref())
}

// Unmended returns the first step that failed, unless a later one set that control right.
func Unmended(history []*saccadev1.Step) *saccadev1.Step {
	for i, step := range history {
		if step.GetReceipt().GetFailed() && !mended(step, history[i+1:]) {
			return step
		}
	}
	return nil
}

func mended(failed *saccadev1.Step, later []*saccadev1.Step) bool {
	for _, step := range later {
		receipt, action := step.GetReceipt(), step.GetAction()
		if receipt.GetOutcome() != saccadev1.Outcome_OUTCOME_DELIVERED || receipt.GetFailed() || !sameControl(failed.GetTarget(), step.GetTarget()) {
			continue
		}
		// These are read back. A click mends only a tick, and only if it left the one that was wanted.
		if action.GetFill() != nil || action.GetType() != nil || action.GetSelect() != nil || action.GetCheck() != nil {
			return true
		}
		wanted, effects := failed.GetAction().GetCheck(), receipt.GetEffects()
		if wanted != nil && effects != nil && effects.Checked != nil && effects.GetChecked() == wanted.GetChecked() {
			return true
		}
	}
	return false
}

// sameControl allows for a new ref, which a field gets when the page draws it again.
func sameControl(a, b *saccadev1.Element) bool {
	return a.GetRef() == b.GetRef() || a.GetName() != "" && identity(a) == identity(b)
}

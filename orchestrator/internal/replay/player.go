package replay

import (
	"cmp"
	"fmt"
	"slices"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// Player is one run's dealings with the cache: it offers the remembered moves in turn, watches what the
// run does, and settles the entry at the end.
type Player struct {
	cache *Cache
	terms Terms
	in    inputs
	// id is that of the entry found, and problem why the store could not be asked.
	id      string
	script  script
	problem error

	// moves is all that the run has done, and at the script's next move.
	moves []Move
	at    int
	// unchecked is set while the last move's effect is still to be seen.
	unchecked bool
	// lost is set once the run has left the script for good, and strayed says why it first had to.
	lost    bool
	strayed string
	// doubt says why the deciders were asked after the last move.
	doubt string
	// forgone says why the run is not to be remembered, if it is not.
	forgone string
	// replayed and decided count the moves that came from the script, and from the deciders.
	replayed, decided int
}

// Miss is why the deciders have to be asked.
type Miss struct {
	Reason saccadev1.Reason
	// Detail is empty if there is nothing new to tell.
	Detail string
	// Early says that the page may only be late, and Awaited that it was when the run was recorded.
	Early, Awaited bool
}

// Verify returns nil unless the last move was replayed and the page lacks its recorded effect.
func (p *Player) Verify(page *saccadev1.Observation) *Mismatch {
	if !p.unchecked {
		return nil
	}
	last := p.moves[len(p.moves)-1]
	mismatch := p.in.verify(p.script.Moves[p.at-1].Effect, last, page)
	if mismatch != nil && !replayed(last) { // the deciders have taken another way, and it is theirs to judge
		p.lost, mismatch = true, nil
	}
	p.unchecked = mismatch != nil
	return mismatch
}

// Accept takes the last move's effect as seen.
func (p *Player) Accept() { p.unchecked = false }

// Forgo keeps the run from being remembered.
func (p *Player) Forgo(because string) { p.forgone = cmp.Or(p.forgone, because) }

// Finished reports whether the whole script has been replayed, with no help.
func (p *Player) Finished() bool { return p.AtEnd() && p.decided == 0 }

// AtEnd reports whether the run has kept to the script up to its last move.
func (p *Player) AtEnd() bool { return p.id != "" && !p.lost && p.at == len(p.script.Moves) }

// Open reports whether the script leaves it to a decider to say that the goal is done.
func (p *Player) Open() bool { return p.script.End == nil }

// Next returns the next remembered decision, aimed at this page, or else why there is none. After the
// last move it is "done", if the page is like the one on which a decider said so.
func (p *Player) Next(page *saccadev1.Observation) (*deciderv1.DecideResponse, Miss) {
	switch {
	case p.Finished():
		return p.conclusion(page)
	case p.lost && p.decided == 0: // it was refused, which the deciders have yet to hear
		return nil, Miss{Reason: saccadev1.Reason_REASON_GUARD_REJECTED, Detail: p.strayed}
	case p.lost || p.at == len(p.script.Moves):
		return nil, Miss{}
	}
	m := p.script.Moves[p.at]
	if m.Afresh != "" {
		return nil, Miss{Reason: saccadev1.Reason_REASON_ABSTAINED, Detail: "this step is decided each time: " + m.Afresh}
	}
	missing := Miss{Reason: saccadev1.Reason_REASON_TARGET_MISSING, Early: true, Awaited: m.Awaited}
	if at := origin(page.GetUrl()); at != m.Origin {
		missing.Detail = fmt.Sprintf("the step was recorded on %s, and this page is on %s", m.Origin, at)
		return nil, missing
	}
	if control := m.Premises.brokenOn(page); control != nil {
		missing.Detail, missing.Early = words.Element(control)+" is not as it was when the remembered run left it alone", false
		return nil, missing
	}
	act := new(deciderv1.Act)
	for _, s := range m.Steps {
		action, problem := p.in.resolve(s, page)
		if action == nil {
			missing.Detail = problem
			return nil, missing
		}
		act.Actions = append(act.Actions, action)
	}
	first := m.Steps[0]
	return &deciderv1.DecideResponse{
		Verdict:   &deciderv1.DecideResponse_Act{Act: act},
		Rationale: &saccadev1.Rationale{Source: Source, FirstSource: first.Source, Intent: p.in.all().expand(first.Intent), Planned: true},
	}, Miss{}
}

func (p *Player) conclusion(page *saccadev1.Observation) (*deciderv1.DecideResponse, Miss) {
	end, miss := p.script.End, Miss{Reason: saccadev1.Reason_REASON_ABSTAINED}
	switch {
	case end == nil:
		miss.Detail = "the remembered run was ended by its check, perhaps before the whole goal was done"
	case page.GetChanging() && !end.Changing && len(end.Signs) == 0: // so nothing shows that it has its answer
		miss.Detail, miss.Early = "the last page is still at work", true
	case !p.in.resembles(end, p.moves[len(p.moves)-1], page):
		miss.Detail, miss.Early, miss.Awaited = "the last page does not show what the remembered one did", true, end.Awaited
	default:
		done := &deciderv1.Done{Detail: "Every remembered step was replayed, each with its recorded effect."}
		return &deciderv1.DecideResponse{Verdict: &deciderv1.DecideResponse_Done{Done: done}, Rationale: &saccadev1.Rationale{Source: Source, Planned: true}}, Miss{}
	}
	return nil, miss
}

// Missed notes that the deciders are asked, and why.
func (p *Player) Missed(miss Miss) {
	if p.Finished() {
		p.doubt = miss.Detail
	}
	if miss.Reason == saccadev1.Reason_REASON_TARGET_MISSING && p.strayed == "" {
		p.strayed = miss.Detail
	}
}

// Saw takes note of a move, whoever chose it.
func (p *Player) Saw(m Move) {
	if len(m.Steps) == 0 {
		return
	}
	p.moves = append(p.moves, m)
	done := m.dispatched()
	switch {
	case replayed(m):
		p.replayed += min(len(done), 1)
		if len(done) == len(p.script.Moves[p.at].Steps) {
			p.at, p.unchecked = p.at+1, true
		} else if refusal := m.Steps[len(m.Steps)-1].GetReceipt().GetRefusal(); len(done) > 0 || refusal != saccadev1.Refusal_REFUSAL_STALE || p.strayed != "" {
			p.lost, p.strayed = true, "a remembered action was refused, or its batch cut short"
		} else {
			p.strayed = "a target changed just before its action" // and is looked for once more
		}
	case len(done) > 0:
		p.decided++
		if p.lost = p.lost || !p.standsIn(m); !p.lost {
			p.at, p.unchecked = p.at+1, true
		}
	}
}

// standsIn reports whether a decider's move takes the place of the script's next, so that replay can go
// on after it. In doubt it does not, for then a step could be made twice.
func (p *Player) standsIn(m Move) bool {
	if p.at == len(p.script.Moves) {
		return false
	}
	due := p.script.Moves[p.at]
	return slices.EqualFunc(due.Steps, m.dispatched(), func(stored step, taken *saccadev1.Step) bool {
		if stored.Operation != operation(taken.GetAction()) || stored.Target == nil {
			return false
		}
		if due.Afresh == "" { // a renamed control, known by where it leads
			return len(due.Effect.Addresses) > 0 && len(due.Steps) == 1
		}
		found, _ := p.in.find(stored.Target, m.Page)
		return found != nil && found.GetRef() == taken.GetTarget().GetRef()
	})
}

func replayed(m Move) bool { return m.Steps[0].GetRationale().GetSource() == Source }

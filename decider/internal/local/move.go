package local

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/words"
)

// move is what one reading of a clause comes to on the page. With no fit, the reading does not apply.
// With a fit, but neither action nor stop, the page is already as the clause wants it.
type move struct {
	fit     ground.Fit
	action  *saccadev1.Action
	element *saccadev1.Element
	stage   stage
	stop    *verdict.Answer
	// missing explains a lack of fit. It is put off, because most readings that do not fit are never reported.
	missing func() *verdict.Answer
	extra   int
	// match is how the element was found, if a description found it.
	match ground.Match
	// unwritten is a field whose text is still to be written, which is put off for the same reason.
	unwritten *saccadev1.Element
}

func (m move) lacksOption() bool { return m.stop != nil && len(m.element.GetOptions()) > 0 }

// certain is a move that needs no element.
func certain(action *saccadev1.Action) move { return move{fit: ground.Exact, action: action} }

// stop gives up on the clause in hand.
func (p *planner) stop(reason saccadev1.Reason, format string, args ...any) *verdict.Answer {
	return verdict.Stop(reason, "For %s: %s", words.Quote(p.clauses[p.at].Text), fmt.Sprintf(format, args...))
}

// absent is the move of a reading whose element is not on the page.
func (p *planner) absent(what string, kind ground.Kind) move {
	return move{missing: func() *verdict.Answer {
		nearest := ""
		if names := p.page.Nearest(what, kind); len(names) > 0 {
			nearest = " The nearest: " + strings.Join(names, ", ") + "."
		}
		stop := p.stop(saccadev1.Reason_REASON_TARGET_MISSING, "nothing on the page fits %s.%s", words.Quote(what), nearest)
		stop.Rationale.Intent = intent{first: p.at, last: p.at}.describe(p.clauses) // a drawing may hold it
		return stop
	}}
}

// on makes a move on what was found: nothing if it is ambiguous, and first the revealing of it if it is hidden.
func (p *planner) on(found ground.Match, plan func(*saccadev1.Element) move) move {
	if found.Element == nil {
		found.Element = cmp.Or(innermost(found.Tied), firstBlank(found.Tied))
	}
	if found.Element == nil {
		return move{fit: found.Fit, stop: p.ambiguous(found.Tied)}
	}
	m := plan(found.Element)
	if m.element == nil {
		m.element = found.Element
	}
	if m.element == found.Element {
		m.match = found
	}
	if m.action != nil && m.element.GetHidden() {
		m = p.reveal(m.element)
	}
	if m.missing == nil {
		m.fit = found.Fit
	}
	return m
}

// innermost settles a tie between a control and one of the same name around it; nil for any other tie.
func innermost(tied []*saccadev1.Element) *saccadev1.Element {
	if len(tied) != 2 || tied[0].GetName() != tied[1].GetName() || tied[0].GetHidden() || tied[1].GetHidden() || tied[0].GetRole() == tied[1].GetRole() ||
		!encloses(tied[0], tied[1]) {
		return nil
	}
	return tied[1]
}

func (p *planner) ambiguous(tied []*saccadev1.Element) *verdict.Answer {
	return p.stop(abstained, "%d elements fit equally, such as %s. Name the row or the section, or say which (the first, the second).", len(tied), labels(tied))
}

func (p *planner) reveal(hidden *saccadev1.Element) move {
	chain := p.page.Revealers(hidden)
	if len(chain) == 0 || chain[len(chain)-1].GetHidden() {
		return move{stop: p.stop(saccadev1.Reason_REASON_TARGET_MISSING, "%s is hidden, and nothing on the page reveals it.", words.Element(hidden))}
	}
	return p.open(chain[len(chain)-1])
}

// open works a control that should show what the clause needs. Pointing is tried first where it may be
// enough, since a click may also choose. A second click would only close the control again.
func (p *planner) open(control *saccadev1.Element) move {
	var ways []*saccadev1.Action
	if opensByPointing(control) {
		ways = append(ways, verdict.Hover(control))
	}
	if len(ways) == 0 || control.GetRole() == "menuitem" && !effect.LeadsAway(control) || isClosed(control) && !effect.LeadsAway(control) {
		ways = append(ways, verdict.Click(control))
	}
	if tries := p.worked(control, revealing); tries < len(ways) {
		return move{action: ways[tries], element: control, stage: revealing}
	}
	return move{element: control, stop: p.stop(saccadev1.Reason_REASON_TARGET_MISSING, "opening %s did not show it.", words.Element(control))}
}

func opensByPointing(control *saccadev1.Element) bool {
	return control.GetOpensOnHover() || control.GetRole() == "menuitem" && control.Expanded == nil
}

func (p *planner) hasOpened(control *saccadev1.Element) bool { return p.hasWorked(control, revealing) }

func (p *planner) hasWorked(control *saccadev1.Element, at stage) bool {
	return p.worked(control, at) > 0
}

// worked counts the steps of a stage that the clause in hand has taken on a control.
func (p *planner) worked(control *saccadev1.Element, at stage) int {
	return p.history.since(step.completes).count(func(s step) bool {
		same := s.GetTarget().GetRef() == control.GetRef() || effect.LeadsAway(control) && s.GetTarget().GetHref() == control.GetHref()
		return s.first == p.at && s.stage == at && s.took() && same
	})
}

// tried counts the steps of a stage that the clause in hand has taken.
func (p *planner) tried(at stage) int {
	return p.history.count(func(s step) bool { return s.first == p.at && s.stage == at && s.took() })
}

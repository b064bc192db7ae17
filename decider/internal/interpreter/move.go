package interpreter

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/words"
)

const (
	abstained     = saccadev1.Reason_REASON_ABSTAINED
	actionFailed  = saccadev1.Reason_REASON_ACTION_FAILED
	targetMissing = saccadev1.Reason_REASON_TARGET_MISSING
	noText        = saccadev1.Reason_REASON_NO_TEXT_SOURCE

	// maxTries is how often an action is tried that is refused, or a fill that does not take.
	maxTries = 3
)

// Move is what a step comes to on the page. With no fit, the page lacks what it names. With a fit, but neither
// action nor stop, the page is already as the step wants it.
type Move struct {
	Fit    ground.Fit
	Action *saccadev1.Action
	Stage  deciderv1.Stage
	// Element is what the action works on, and Match how the step's own element was found.
	Element *saccadev1.Element
	Match   ground.Match
	// Stop is an answer to give in place of an action: a stop, or a wait.
	Stop *verdict.Answer
	// Lacks is the words for what is missing, and Kind what it would be.
	Lacks string
	Kind  ground.Kind
	// Unwritten says that the action's text is yet to be written.
	Unwritten bool
	// Value is what a `read` step has read.
	Value string
}

// Plain reports whether a move gives a control its value at one stroke.
func (m Move) Plain() bool { return m.Stop == nil && m.Stage == Do && !m.Unwritten && enters(m.Action) }

// Missing says what the page lacks, and what it has instead.
func (m Move) Missing(page *ground.Page) string {
	said := "nothing on the page fits " + words.Quote(m.Lacks) + "."
	if names := page.Nearest(m.Lacks, m.Kind); len(names) > 0 {
		said += " The nearest: " + strings.Join(names, ", ") + "."
	}
	return said
}

var done = Move{Fit: ground.Exact}

// certain is a move that needs no element.
func certain(action *saccadev1.Action) Move { return Move{Fit: ground.Exact, Action: action} }

func absent(what string, kind ground.Kind) Move { return Move{Lacks: what, Kind: kind} }

func stop(reason saccadev1.Reason, format string, args ...any) Move {
	return Move{Fit: ground.Unnamed, Stop: verdict.Stop(reason, format, args...)}
}

// ambiguous is the stop for elements that fit equally.
func ambiguous(tied []*saccadev1.Element) *verdict.Answer {
	return verdict.Stop(abstained, "%d elements fit equally, such as %s. Name the row or the section, or say which (the first, the second).", len(tied), labels(tied))
}

// labels names the first few elements, for a person.
func labels(elements []*saccadev1.Element) string {
	var names []string
	for _, element := range elements[:min(len(elements), 4)] {
		names = append(names, ground.Label(element))
	}
	return cmp.Or(strings.Join(names, ", "), "nothing")
}

// on makes a move on what was found: none if that is nothing or ambiguous, and first the revealing of what is hidden.
func (r *Run) on(found ground.Match, lacking Move, work func(*saccadev1.Element) Move) Move {
	if found.Fit == ground.NoFit {
		return lacking
	}
	if found.Element == nil {
		found.Element = cmp.Or(innermost(found.Tied), firstBlank(found.Tied), r.Settled(found.Tied))
	}
	if found.Element == nil {
		return Move{Fit: found.Fit, Stop: r.Tied(found.Tied)}
	}
	m := work(found.Element)
	if m.Element = cmp.Or(m.Element, found.Element); m.Action != nil && m.Element.GetHidden() {
		m = r.reveal(m.Element)
	}
	if m.Match = found; m.Lacks == "" {
		m.Fit = found.Fit
	}
	return m
}

// innermost settles a tie between a control and one of the same name around it; nil for any other tie.
func innermost(tied []*saccadev1.Element) *saccadev1.Element {
	if len(tied) != 2 || tied[0].GetName() != tied[1].GetName() || tied[0].GetHidden() || tied[1].GetHidden() {
		return nil
	}
	a, b := tied[0].GetBox(), tied[1].GetBox()
	if x, y := b.GetX()+b.GetWidth()/2-a.GetX(), b.GetY()+b.GetHeight()/2-a.GetY(); 0 < x && x < a.GetWidth() && 0 < y && y < a.GetHeight() {
		return tied[1]
	}
	return nil
}

// wrapsTwin reports whether an element is only a frame around another of its name.
func (r *Run) wrapsTwin(frame *saccadev1.Element) bool {
	return slices.ContainsFunc(r.Page.GetElements(), func(e *saccadev1.Element) bool {
		return e != frame && innermost([]*saccadev1.Element{frame, e}) != nil
	})
}

// firstBlank picks the first of fields that nothing tells apart, where a form offers to take several records at once.
func firstBlank(tied []*saccadev1.Element) *saccadev1.Element {
	if len(tied) == 0 || slices.ContainsFunc(tied, func(e *saccadev1.Element) bool {
		first := tied[0]
		return !e.GetEditable() || e.GetFilled() || e.GetRow() == "" || e.GetForm() == 0 || e != first && ground.Level(e, first) ||
			e.GetName() != first.GetName() || e.GetRow() != first.GetRow() || e.GetSection() != first.GetSection() || e.GetForm() != first.GetForm()
	}) {
		return nil
	}
	return tied[0]
}

func (r *Run) reveal(hidden *saccadev1.Element) Move {
	chain := r.Page.Revealers(hidden)
	if len(chain) == 0 || chain[len(chain)-1].GetHidden() {
		return stop(targetMissing, "%s is hidden, and nothing on the page reveals it.", words.Element(hidden))
	}
	return r.open(chain[len(chain)-1])
}

// open works a control that should show what the step needs. Pointing is tried first where it may be
// enough, since a click may also choose. A second click would only close the control again.
func (r *Run) open(control *saccadev1.Element) Move {
	var ways []*saccadev1.Action
	if opensByPointing(control) {
		ways = append(ways, verdict.Hover(control))
	}
	if len(ways) == 0 || (control.GetRole() == "menuitem" || ground.IsClosed(control)) && !effect.LeadsAway(control) {
		ways = append(ways, verdict.Click(control))
	}
	if tries := len(r.tried(reveal, control)); tries < len(ways) {
		return Move{Fit: ground.Exact, Action: ways[tries], Element: control, Stage: reveal}
	}
	return stop(targetMissing, "opening %s did not show it.", words.Element(control))
}

func opensByPointing(control *saccadev1.Element) bool {
	return control.GetOpensOnHover() || control.GetRole() == "menuitem" && control.Expanded == nil
}

// hangsFrom reports whether an element lies where a list that the control opens would: above or below it.
func hangsFrom(control, e *saccadev1.Element) bool {
	const slack, reach = 40, 450
	a, b := control.GetBox(), e.GetBox()
	return e.GetRef() != control.GetRef() && b.GetX() < a.GetX()+a.GetWidth()+slack && b.GetX()+b.GetWidth() > a.GetX()-slack &&
		max(a.GetY()-b.GetY(), b.GetY()-a.GetY()) < reach
}
